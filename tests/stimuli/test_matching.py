import itertools

import numpy as np
import openpyxl
import polars as pl
import pytest
from support import refused, write

import groundlex

VERBS = """eat drink read write drive build wear sing throw cook open iron plant wash break arrest
    teach sign fill pay""".split()
THREE = ("plausible", "unlikely", "impossible")


def nouns(results, conditions=("plausible", "implausible")):
    return pl.concat(results.frame[one] for one in conditions).drop_nulls()


def test_match_balances_the_conditions_and_uses_no_noun_twice(bundled):
    results = bundled.match([*VERBS, "xqzzy"])
    rows = results.frame.drop_nulls("plausible")
    assert rows.height == 20
    assert results[20]["reason"]
    assert nouns(results).n_unique() == 40
    good, bad = (
        bundled.score(input=rows.select("verb", noun=side), properties=True).frame
        for side in ("plausible", "implausible")
    )
    for name in ("dependent_frequency", "dependent_length", "dependent_concreteness"):
        assert abs(good[name].mean() - bad[name].mean()) < 0.2 * good[name].std()
    assert good["score"].min() > bad["score"].max()
    assert good["score"].to_list() == rows["plausible_score"].to_list()
    assert good["count"].min() > 0 == bad["count"].max()


def test_match_takes_a_column_of_norms(small):
    norms = [
        {"word": word, "AoA": age}
        for word, age in {"cake": 3, "soup": 9, "bus": 3.1, "memo": 14}.items()
    ]
    row = small.match("eat", on="aoa", norms=norms)[0]
    assert (row["plausible"], row["implausible"]) == ("cake", "bus")


def test_three_conditions_fall_in_order(bundled):
    results = bundled.match(VERBS, conditions=3)
    means = results.summary.row(0, named=True)
    assert nouns(results, THREE).n_unique() == 60
    assert means["plausible"] - 0.15 > means["unlikely"] > means["impossible"] + 0.15


def test_a_verb_that_takes_anything_or_nothing_gets_a_reason(bundled):
    imagine, sleep = bundled.match(["imagine", "sleep"], conditions=3)
    assert "impossible" in imagine["reason"]
    assert "subj" in sleep["reason"]
    assert groundlex.load(lang="de").match("helfen")[0]["relation"] == "iobj"


@pytest.mark.parametrize("seed", range(3))
def test_a_tolerance_holds_between_any_two_nouns_of_an_item(bundled, seed):
    rows = bundled.match(
        VERBS, conditions=3, tolerance="length=1,frequency=0,4", seed=seed
    ).frame.drop_nulls("plausible")
    assert rows.height > 12
    for one, other in itertools.combinations(THREE, 2):
        assert (rows[one].str.len_chars().cast(int) - rows[other].str.len_chars()).abs().max() <= 1
        assert (rows[f"{one}_frequency"] - rows[f"{other}_frequency"]).abs().max() <= 0.401


def test_the_seed_decides(bundled):
    first, again, other = (bundled.match(VERBS, seed=seed) for seed in (1, 1, 2))
    assert first.frame.equals(again.frame)
    assert first.lists.frame.equals(again.lists.frame)
    assert not first.frame.equals(other.frame)


def test_no_offensive_noun_comes_unasked(bundled):
    norms = [{"word": word, "x": 1} for word in ("cake", "torture")]
    assert bundled.match("eat", on="x", norms=norms)[0]["implausible"] is None
    assert bundled.match("eat", on="x", norms=norms, offensive=True)[0]["implausible"] == "torture"


def test_pins_stay_bans_go_and_candidates_are_free(bundled):
    first = bundled.match(VERBS)
    offered = nouns(first, ["plausible_others", "implausible_others"]).explode().drop_nulls()
    assert len(offered) > 80
    assert not set(offered) & set(nouns(first))
    banned = [first[0]["plausible"], f"drink:{first[1]['implausible']}"]
    second = bundled.match(VERBS, ban=banned, pin="read:implausible=spoons")
    assert banned[0] not in nouns(second)
    assert second[1]["implausible"] != first[1]["implausible"]
    assert (second[2]["implausible"], second[2]["evidence"]) == ("spoon", "pinned")


def test_a_table_pins_its_filled_cells(bundled, tmp_path):
    table = write(tmp_path / "t.csv", "Verb;Plausible\neat;pomegranate\nread;\n")
    eat, read = bundled.match(input=table, tolerance={"length": 2})
    assert (eat["groundlex_plausible"], eat["Plausible"]) == ("pomegranate", "pomegranate")
    assert abs(eat["implausible_length"] - 11) <= 2
    assert read["groundlex_plausible"]


def test_the_lists_keep_a_users_names_for_the_items(bundled):
    trials = bundled.match(
        input=[{"Item": "A1", "verb": "eat"}, {"Item": "B2", "verb": "read"}]
    ).lists.frame
    assert set(trials.select("your_Item", "verb_lemma").rows()) == {("A1", "eat"), ("B2", "read")}


def test_a_given_subject_chooses_the_noun(bundled):
    rows = bundled.match("cut", per_verb=2, subject=["barber", "butcher"]).frame
    assert rows["plausible"][0] in ("hair", "beard")
    assert bundled.event(rows["plausible_sentence"][1]).score > 0.9


@pytest.mark.parametrize("options", [{}, {"per_verb": 2, "conditions": "plausible,unlikely"}])
def test_in_a_crossed_design_each_noun_serves_in_each_condition_but_once_a_list(bundled, options):
    results = bundled.match(VERBS, design="crossed", **options)
    trials = results.lists.frame
    assert trials.height >= 36
    assert trials.group_by("noun").agg(pl.col("condition").n_unique())["condition"].min() == 2
    assert not trials.select("list", "noun").is_duplicated().any()
    assert results.summary.filter(property="event_score")["standardised_difference"][0] > 1


def test_a_reversal_exchanges_subject_and_object(bundled):
    row = bundled.match("arrest", design="reversed", conditions="plausible,unlikely")[0]
    doer, other = row["subject_lemma"], row["plausible"]
    assert row["plausible_sentence"] == f"The {doer} arrested the {other}."
    assert row["unlikely_sentence"] == f"The {other} arrested the {doer}."
    assert (
        bundled.match("peel", design="reversed", conditions="impossible")[0][
            "impossible_event_score"
        ]
        < 0.3
    )


def test_instruments_and_places_come_in_whole_events(bundled):
    assert (
        " bread with the "
        in bundled.match("cut", "instrument", object="bread")[0]["plausible_sentence"]
    )
    assert " swam in the " in bundled.match("swim", "place", conditions=3)[0]["unlikely_sentence"]


@pytest.mark.parametrize("size", [1, 4, 20])
def test_the_lists_are_a_latin_square(bundled, size):
    trials = bundled.match(VERBS[:size], conditions=3).lists.frame
    assert trials.select("item", "condition").n_unique() == trials.height == 3 * size
    for _, rows in trials.group_by("list"):
        assert sorted(rows["item"]) == rows["position"].to_list() == list(range(1, size + 1))
        assert np.ptp([(rows["condition"] == one).sum() for one in THREE]) <= 1
        assert rows["condition"].rle().struct["len"].max() <= 3


def test_the_workbook_has_everything(cli, tmp_path):
    cli(
        "match",
        "--lang",
        "de",
        "essen",
        "lesen",
        "trinken",
        "--seed",
        7,
        "-o",
        "set.xlsx",
        "--lists",
        "l.csv",
    )
    book = openpyxl.load_workbook(tmp_path / "set.xlsx")
    assert book.sheetnames == ["groundlex", "lists", "balance", "methods"]
    assert book["lists"].max_row - 1 == pl.read_csv(tmp_path / "l.csv").height == 6
    assert len(book["balance"]._images) == 1
    for fact in (
        groundlex.__version__,
        "seed was 7",
        "German",
        "klexikon",
        "gbert-base",
        "3 items",
    ):
        assert fact in book["methods"]["A2"].value
    assert len(cli("balance", "set.xlsx", "--lang", "de", "--format", "json")) == 3


def test_balance_reads_a_set_either_way_round(bundled, tmp_path):
    high, low = ["apples", "soup", "cake"], ["democracy", "hammer", "cloud"]
    wide = bundled.balance(
        pl.DataFrame({"verb": "eat", "high": high, "low": low}), conditions="high,low"
    )
    rows = "".join(
        f"eat;the {noun};{name}\n" for name, some in (("high", high), ("low", low)) for noun in some
    )
    long = bundled.balance(write(tmp_path / "t.csv", f"My set\n\nVerb;Noun;Condition\n{rows}"))
    assert wide.summary.equals(long.summary)
    lengths = np.array([list(map(len, some)) for some in (high, low)])
    expected = -np.diff(lengths.mean(axis=1))[0] / np.sqrt(lengths.var(axis=1, ddof=1).mean())
    assert long.summary.filter(property="length")["standardised_difference"][0] == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"conditions": 4}, "condition"),
        ({"conditions": 3, "design": "crossed"}, "two conditions"),
        ({"tolerance": "0.2"}, "property and a number"),
        ({"pin": "read:plausible=book"}, "not among the verbs"),
        ({"frame": "The {subject} {verb}."}, "no place for the noun"),
        ({"frame": "The {chef} ate the {noun}."}, "{chef}"),
        ({"frame": "They {verb:future} the {noun}."}, "future"),
    ],
)
def test_a_request_that_cannot_be_met_names_its_cause(bundled, options, message):
    with refused(message):
        bundled.match("eat", **options)


@pytest.mark.parametrize(
    ("typed", "verbs"),
    [
        ("peel park knit", ["peel", "park", "knit"]),
        ("cut off peel look after", ["cut off", "peel", "look after"]),
        ("peel prak knit", ["peel", "prak", "knit"]),
        ("1. fry, 2) wash", ["fry", "wash"]),
        ("peel potatoes", ["peel potatoes"]),
        ("peel the potatoes", ["peel the potatoes"]),
        ("has been eaten", ["has been eaten"]),
    ],
)
def test_spaces_part_verbs_but_not_a_phrase(bundled, typed, verbs):
    assert bundled.match(typed).frame["verb"].to_list() == verbs
