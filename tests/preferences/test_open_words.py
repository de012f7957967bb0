"""Words that the counts lack or have seldom seen."""

import numpy as np
import polars as pl
import pytest
from support import CARS, FOODS, PEOPLE, TEXTS, refused, write

import groundlex
from groundlex._preferences.network import Network


@pytest.mark.parametrize(
    ("verb", "relation", "rare", "common"),
    [
        ("eat", "obj", "quinoa", "table"),
        ("download", "obj", "podcast", "bread"),
        ("peel", "obj", "pomegranate", "water"),
        ("cut", "obl:with", "scalpel", "spoon"),
        ("sweep", "obl:with", "broom", "spoon"),
    ],
)
def test_a_rare_noun_that_fits_beats_a_common_one_that_does_not(
    bundled, verb, relation, rare, common
):
    fitting, unfit = (bundled.score(verb, noun, relation).score for noun in (rare, common))
    assert fitting > max(0.5, unfit)


def test_an_established_idiom_is_plausible(bundled):
    idioms = [("kill", "time"), ("swallow", "pride"), ("catch", "cold")]
    found = bundled.score(input=idioms, explain=True).frame
    assert found["score"].min() > 0.7
    log_odds = found.select(pl.sum_horizontal("^from_.*$")).to_series()
    assert (1 / (1 + np.exp(-log_odds))).to_list() == pytest.approx(found["score"], abs=1e-4)


def test_the_bundled_vocabulary_is_open_but_has_no_slips(bundled):
    vocabulary = bundled.preferences.vocabulary
    words = vocabulary.frame.with_columns(placed=bundled.preferences.kin[:, 0] >= 0)
    assert words.filter("placed").height > 100_000
    unseen = words.filter(vocabulary.frequency == 0, pos="n")["word"].sample(200, seed=0)
    found = bundled.score(
        input=pl.DataFrame({"verb": "see", "noun": unseen}), properties=True
    ).frame
    assert set(found["evidence"]) <= {"inferred", "seen"}
    assert found["dependent_frequency"].null_count() > 150
    assert "did you mean" in bundled.score("use", "electicity").reason


def test_a_word_that_was_never_seen_has_an_inferred_profile(bundled):
    vocabulary = bundled.preferences.vocabulary
    word = vocabulary.frame.filter(vocabulary.frequency == 0, pos="v")["word"][0]
    profile = bundled.prefs(f"{{{word}}}", "obj", pos="v")
    assert set(profile.frame["evidence"]) == {"inferred"}
    assert "never seen" in str(profile)


@pytest.fixture
def vectors(tmp_path):
    """Four clusters, with a new word in two of them."""
    rng = np.random.default_rng(0)
    groups = [[*FOODS, "blorp", "blorps"], [*CARS, "zoomster", "zoomsters"], TEXTS, PEOPLE]
    lines = [
        " ".join([word, *map(str, (centre + 0.3 * rng.normal(size=20)).round(3))])
        for group, centre in zip(groups, rng.normal(size=(4, 20)), strict=True)
        for word in group
    ]
    return write(tmp_path / "words.vec", "\n".join(lines))


@pytest.mark.parametrize("which", ["bundled", "small"])
def test_a_users_vectors_place_new_words_and_move_no_others(request, which, vectors):
    model = request.getfixturevalue(which)
    pairs = [
        (verb, noun) for noun in ("blorps", "the zoomster", "cake") for verb in ("eat", "drive")
    ]
    plain, found = (model.score(input=pairs, text_vectors=one).frame for one in (None, vectors))
    assert plain["score"][:4].null_count() == 4
    assert found["evidence"][:4].to_list() == ["inferred"] * 4
    assert found["score"][0] > found["score"][1]
    assert found["score"][3] > found["score"][2]
    assert found[4:].equals(plain[4:])
    for options in ({"verb": "eat", "object": "blorp"}, {"sentence": "Eat the blorp."}):
        assert model.event(**options, text_vectors=vectors).score == found["score"][0]


def test_vectors_of_other_words_are_refused(small, tmp_path):
    with refused("no word in common"):
        small.score("eat", "blorp", text_vectors=write(tmp_path / "v.vec", "ab 1 2\nblorp 2 1"))


def test_training_with_vectors_keeps_their_words(world, vectors):
    model = groundlex.train(text=world, text_vectors=vectors, jobs=1)
    assert model.score("eat", "blorp").score > model.score("drive", "blorp").score
    assert model.score("eat", "blorps").dependent_lemma == "blorp"


def test_an_adapted_model_keeps_the_kin_and_the_tables_of_its_base(world, vectors):
    base = groundlex.train(text=world, text_vectors=vectors, jobs=1)
    adapted = groundlex.train(text=world, base=base, jobs=1)
    assert adapted.score("eat", "blorp").score > adapted.score("drive", "blorp").score
    assert set(adapted.preferences.company) >= set(base.preferences.company)


def test_a_networks_shares_add_up_to_its_value():
    rng = np.random.default_rng(0)
    weights, constant, output = rng.normal(size=(3, 5)), rng.normal(size=5), rng.normal(size=4)
    network, table = Network(list("abc"), weights, constant, output), rng.normal(size=(50, 3))
    table[:5] = 0
    sums = table @ weights + constant
    wanted, features = (
        sums[:, 0] + np.tanh(sums[:, 1:]) @ output,
        dict(zip("abc", table.T, strict=True)),
    )
    assert network(features, 50) == pytest.approx(wanted, abs=1e-4)
    assert sum(network.shares(features, 50).values()) == pytest.approx(wanted, abs=1e-4)
