"""The methods of Shutova, Tandon and de Melo (2015), against their equations."""

import collections
import math

import numpy as np
import pytest
from support import CARS, FOODS, PEOPLE, TEXTS, world_triples

import groundlex

CLASS_OF = {
    noun: at for at, nouns in enumerate((FOODS, TEXTS, CARS)) for noun in nouns
} | dict.fromkeys(PEOPLE, 3)
TEXT = [(verb, noun) for _, verb, noun in world_triples()]
PICTURES = (
    [("eat", "girl"), ("eat", "cake")] * 9
    + [("eat", "man"), ("eat", "car")] * 3
    + [("read", "boy"), ("read", "book")] * 5
)


def shares(pairs, verb=None):
    counts = collections.Counter(CLASS_OF[noun] for own, noun in pairs if verb in (None, own))
    return np.array([counts[at] for at in range(4)]) / counts.total()


def resnik(given, prior):
    terms = [p * math.log(p / q) if p else 0 for p, q in zip(given, prior, strict=True)]
    return [term / sum(terms) if p else -1 for term, p in zip(terms, given, strict=True)]


def test_vsp_is_resniks_association_over_pictures(small):
    expected = resnik(shares(PICTURES, "eat"), shares(PICTURES))
    found = [
        small.score("eat", noun, method="vsp").score for noun in ("soup", "poem", "bus", "nurse")
    ]
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("weight", [0.8, 0.3, "predicate"])
def test_isp_interpolates_within_the_classes_that_text_has(tmp_path, world, photos, weight):
    extra = [("eat", "book")] * 20
    (table := tmp_path / "extra.tsv").write_text("head\tdependent\tcount\neat\tbook\t20\n")
    model = groundlex.train(text=world, counts=table, tags=photos, classes=4)
    text, visual = shares(TEXT + extra, "eat"), shares(PICTURES, "eat")
    visual = visual * (text > 0) / visual[text > 0].sum()
    in_text = sum(verb == "eat" for verb, _ in TEXT + extra) / len(TEXT + extra)
    share = in_text / (in_text + 12 / 17) if weight == "predicate" else weight
    expected = resnik(
        share * text + (1 - share) * visual,
        share * shares(TEXT + extra) + (1 - share) * shares(PICTURES),
    )
    found = [
        model.score("eat", noun, method="isp", weight=weight).score
        for noun in ("soup", "poem", "bus", "nurse")
    ]
    assert found == pytest.approx(expected, abs=1e-5)
    lsp = resnik(text, shares(TEXT + extra))
    assert model.score("eat", "poem", method="lsp").score == pytest.approx(lsp[1], abs=1e-5)


def test_a_verb_unseen_in_pictures_keeps_its_text_distribution(small):
    assert (
        small.score("drive", "bus", method="isp").score
        == small.score("drive", "bus", method="lsp").score
        == 1
    )
    assert small.score("drive", "bus", method="vsp").score is None


def test_an_unseen_class_ranks_last_and_is_marked(small):
    found = small.score("eat", "bus", method="lsp")
    assert (found.score, found.evidence) == (-1, "unknown")
    assert "never seen" in found.reason


def test_either_source_may_be_absent(world, photos):
    with pytest.raises(groundlex.GroundlexError, match="--tags or --captions"):
        groundlex.train(text=world).score("eat", "cake", method="vsp")
    pictures = groundlex.train(tags=photos)
    assert pictures.score("eat", "cake").score > pictures.score("eat", "book").score
    assert pictures.prefs("eat", method="vsp")[0]["members"]
    with pytest.raises(groundlex.GroundlexError, match="--text"):
        pictures.score("eat", "cake", method="lsp")
