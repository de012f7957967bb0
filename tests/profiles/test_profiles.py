import collections
import math

import pytest
from support import FOODS, world_triples

import groundlex


def test_a_profile_lists_attested_words_with_log_dice(small):
    pairs = collections.Counter((verb, noun) for _, verb, noun in world_triples())
    row = small.prefs("eat", "obj")[0]
    either = sum(count for (verb, _), count in pairs.items() if verb == "eat") + sum(
        count for (_, noun), count in pairs.items() if noun == row["word"]
    )
    assert row["count"] == pairs["eat", row["word"]]
    assert row["log_dice"] == pytest.approx(14 + math.log2(2 * row["count"] / either), abs=0.01)
    assert set(row["similar"][:3]) == {"cook", "taste", "bake"}
    assert set(small.prefs("eat", "obj", top=99).frame["word"]) == set(FOODS) - {"salad"}


def test_inferred_words_come_on_request_and_are_marked(small):
    assert (
        small.prefs("eat", "obj", inferred=True).frame.filter(evidence="inferred")["word"][0]
        == "salad"
    )


def test_nouns_and_adjectives_have_profiles(bundled):
    hair = bundled.prefs("hair").frame
    assert {"obj", "subj", "amod", "compound", "obl:with"} <= set(hair["relation"])
    assert "blonde" in bundled.prefs("hair", "amod", top=30).frame["word"]
    assert "dress" in bundled.prefs("red", top=30).frame["word"]
    assert "cut off" in bundled.prefs("cut")[0]["phrasal_forms"]


def test_a_misspelt_word_gets_a_suggestion(bundled):
    with pytest.raises(groundlex.GroundlexError, match="Did you mean believe"):
        bundled.prefs("beleive")


def test_a_pair_leads_to_its_sentences(small, bundled):
    assert all(
        "eat cake" in sentence for sentence in small.examples("eats", "cakes").frame["sentence"]
    )
    assert len(small.examples("eat", "cake")) == 3
    with pytest.raises(groundlex.GroundlexError, match="--examples"):
        bundled.examples("eat", "cake")


def test_compare_sets_words_and_sources_apart(small, bundled):
    rows = small.compare("eat", "read").frame
    assert set(rows.filter(relation="obj", side="first")["word"]) <= set(FOODS)
    assert set(rows.filter(relation="subj")["side"]) == {"shared"}
    sources = bundled.compare("cut", relation="obj").frame
    assert {"cost", "tax"} & set(sources.filter(side="first")["word"])
    assert {"cake", "hair", "grass"} & set(sources.filter(side="second")["word"])


def test_no_reading_that_is_hardly_met_is_taken_to_make_two_words_alike():
    with pytest.raises(groundlex.GroundlexError, match="different kinds of word"):
        groundlex.load(lang="de").compare("kaufen", "Auto")
