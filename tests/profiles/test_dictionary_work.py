"""What a lexicographer takes from a profile: its order, uses, neighbours and examples."""

import openpyxl
import polars as pl
import pytest
from support import write

import groundlex


def test_collocations_come_first_and_each_order_is_its_columns(bundled):
    assert {"cost", "tax"} <= set(bundled.prefs("cut", "obj").frame["word"])
    assert "risk" in bundled.prefs("run", "obj").frame["word"]
    for sort, column in {
        "salience": "salience",
        "count": "count",
        "logDice": "log_dice",
        "plausibility": "score",
    }.items():
        assert bundled.prefs("cut", "obj", sort=sort).frame[column].is_sorted(descending=True)


def test_a_profile_has_its_words_own_prepositions_and_no_noise(bundled):
    talk, hike = bundled.prefs("talk", pos="v").frame, bundled.prefs("hike", "cooc", top=60).frame
    obliques = talk.filter(pl.col("relation").str.starts_with("obl:"))
    assert obliques["label"].unique(maintain_order=True)[:2].sort().to_list() == [
        "talk about …",
        "talk to …",
    ]
    assert talk["count"].min() > 1
    assert not {"obl:s", "obl:en", "obl:pend"} & set(bundled.prefs("be", pos="v").frame["relation"])
    assert "trail" in hike["word"]
    assert not {"california", "utah", "us", "np", "united states", "yosemite"} & set(hike["word"])


def test_uses_are_told_apart_and_marked(bundled):
    uses = (
        bundled.uses("took off")
        .frame.explode("partners")
        .rows_by_key("partners", named=True, unique=True)
    )
    assert uses["plane"]["meaning"] == uses["aircraft"]["meaning"] != uses["shoe"]["meaning"]
    assert (uses["shoe"]["use"], uses["career"]["use"]) == ("pictured", "figurative")
    marks = dict(bundled.prefs("cut", "obj").frame.select("word", "use").rows())
    assert (marks["hair"], marks["tax"]) == ("pictured", "figurative")
    assert len(groundlex.load(lang="de").uses("ziehen")) > 2


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("afraid", "scared", "needy"),
        ("buy", "purchase", "sell"),
        ("doctor", "physician", "hospital"),
        ("quickly", "rapidly", "slowly"),
    ],
)
def test_the_thesaurus_has_synonyms_and_no_mere_associates(bundled, word, near, far):
    words = bundled.similar(word).frame["word"].to_list()
    assert near in words[:3]
    assert far not in words


def test_a_word_of_another_language_or_in_two_pieces_is_recognised(bundled):
    with pytest.raises(groundlex.GroundlexError, match="--lang de"):
        bundled.prefs("Kühlschrank")
    assert bundled.compare("give", "up").frame.equals(bundled.compare("give up").frame)
    assert groundlex.load(lang="de").prefs("zur Verfügung stellen")[0]["lemma"] in (
        "stellen",
        "Verfügung",
    )


def test_a_profiles_workbook_has_its_uses(bundled, tmp_path):
    bundled.prefs("run").write(tmp_path / "run.xlsx")
    assert openpyxl.load_workbook(tmp_path / "run.xlsx").sheetnames == [
        "groundlex",
        "uses",
        "similar",
    ]


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    text = """However, the nurse (aged 41) cut the bandage at 10:45, see p. 3.
The tired nurse carefully cut the long bandage for her patient.
THE SURGEON CUT THE SUTURES.
She doesn’t take her “lucky” gloves off.
The children were eating ice cream near the cream.
"""
    return groundlex.train(
        text=write(tmp_path_factory.mktemp("clinic") / "c.txt", text), examples=True, jobs=1
    )


def test_examples_come_best_first_marked_and_as_written(clinic):
    rows = clinic.examples("cuts").frame
    assert rows["sentence"][0].startswith("The tired nurse")
    assert rows["sentence"].n_unique() == rows.height == 3
    assert clinic.examples("cut", "suture")[0]["marked"] == "THE SURGEON **CUT** THE **SUTURES**."
    assert (
        clinic.examples("take off", "glove")[0]["marked"]
        == "She doesn’t **take** her “lucky” **gloves** **off**."
    )
    row = clinic.examples("ice cream", "eat")[0]
    assert [
        row["sentence"][start:end] for start, end in zip(row["starts"], row["ends"], strict=True)
    ] == ["eating", "ice cream"]
    assert len(clinic.examples("cut", "xqzzy")) == 0
