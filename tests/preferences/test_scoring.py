import math

import polars as pl
import pytest
from support import HELD_OUT, write

import groundlex


def test_the_bundled_model_knows_what_goes_together(bundled):
    triples = [
        ("cut", "hair", "democracy", "obj"),
        ("bark", "dog", "spoon", "subj"),
        ("cut", "knife", "opinion", "obl:with"),
    ]
    for verb, good, bad, relation in triples:
        assert (
            0
            < bundled.score(verb, bad, relation).score
            < bundled.score(verb, good, relation).score
            < 1
        )
    assert (
        bundled.score("car", "red", "amod").score > bundled.score("car", "pregnant", "amod").score
    )


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        (("Cutting", "knives"), ("cut", "knife")),
        (("spent", " MONEY "), ("spend", "money")),
        (("found", "eyes"), ("find", "eye")),
        (("lay", "the eggs"), ("lay", "egg")),
        (("cuts off", "heads"), ("cut off", "head")),
    ],
)
def test_words_are_taken_as_people_type_them(bundled, typed, lemmas):
    found = bundled.score(*typed)
    assert (found.head_lemma, found.dependent_lemma) == lemmas


def test_what_is_unknown_is_null_with_a_reason(bundled):
    rows = bundled.score(
        input=[("cut", "xqzzy", "obj"), (None, "hair", "obj"), ("cut", "hair", "obl:zorg")]
    ).frame
    assert rows["score"].to_list() == [None] * 3
    assert rows["evidence"].to_list() == ["unknown"] * 3
    assert rows["reason"].to_list() == [
        'the noun "xqzzy" is not in the model',
        "the verb is missing",
        "the model has never seen the relation obl:zorg",
    ]


@pytest.mark.parametrize("method", ["blend", "lsp", "vsp", "isp", "count"])
def test_a_row_scores_the_same_alone(bundled, method):
    rows = [
        ("eat", "cake", "obj"),
        ("dog", "old", "amod"),
        ("eat", "dog", "subj"),
        ("read", "soup", "obj"),
    ]
    together = bundled.score(input=rows, method=method).frame["score"].to_list()
    assert together == [bundled.score(*row, method=method).score for row in rows]


def test_the_parts_of_explain_add_up(bundled):
    row = bundled.score("cut", "hair", explain=True).results[0]
    log_odds = sum(value for name, value in row.items() if name.startswith("from_"))
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(row["score"], abs=1e-4)
    assert row["text_count"] + row["picture_count"] == row["count"]


def test_the_users_columns_come_back_unchanged(bundled, tmp_path, capsys):
    file = write(tmp_path / "s.csv", "id,Verb,noun,score\n007,Cut, hair,NA\n008,eat,null,true\n")
    frame = bundled.score(input=file, properties=True).frame
    assert frame[:, :4].rows() == [("007", "Cut", " hair", "NA"), ("008", "eat", "null", "true")]
    assert frame["groundlex_score"][0] > 0.5
    assert frame["dependent_length"].to_list() == [4, 4]
    assert "groundlex_score" in capsys.readouterr().err


def test_norms_are_joined_by_word_or_lemma(bundled):
    norms = pl.DataFrame({"Word": ["hair", "cut"], "AoA": [3.1, 4.2]})
    row = bundled.score("cutting", "hair", norms=norms).results[0]
    assert (row["head_AoA"], row["dependent_AoA"]) == (4.2, 3.1)


def test_concreteness_orders_things_above_ideas(bundled):
    rows = bundled.score(input=[("kick", "spoon"), ("believe", "justice")], properties=True).frame
    assert rows["head_concreteness"][0] > rows["head_concreteness"][1]
    assert rows["dependent_concreteness"][0] > 0.5 > rows["dependent_concreteness"][1]


def test_an_unknown_relation_names_its_line(bundled, tmp_path):
    with pytest.raises(groundlex.GroundlexError, match='line 3: relation "objekt" is unknown'):
        bundled.score(
            input=write(tmp_path / "s.csv", "verb,noun,relation\ncut,hair,obj\ncut,hair,objekt\n")
        )


def test_the_latent_model_reaches_an_unseen_pair(small):
    found = small.score(*HELD_OUT)
    assert (found.count, found.evidence) == (0, "inferred")
    assert found.score > small.score("eat", "memo").score + 0.1
