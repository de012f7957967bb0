"""Scores for any expression whose parts are known, with their evidence and their intervals."""

import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LinearRegression

from groundlex._compose import blend
from groundlex._compose.families import part_features
from groundlex._compose.scorer import Scorer
from groundlex._compose.splitting import split
from groundlex._images.embedding import picture_vectors
from groundlex._languages.registry import language_of
from groundlex._vectors.reading import bundled_vectors


@pytest.mark.parametrize(
    ("lang", "clear", "opaque"),
    [
        ("en", "stand up", "give up"),
        ("en", "stand up", "pass away"),
        ("en", "apple juice", "eggplant"),
        ("en", "kick the ball", "kick the bucket"),
        ("de", "Holztisch", "Pechvogel"),
        ("de", "Holztisch", "Frauenschuh"),
        ("de", "aufessen", "anfangen"),
        ("de", "den Schlüssel verlieren", "ins Gras beißen"),
    ],
)
def test_transparent_expressions_are_far_ahead(bundled, lang, clear, opaque):
    first, second = bundled.compose([clear, opaque], lang=lang).frame["score"]
    assert first > second + 0.25


@pytest.mark.parametrize(
    ("lang", "met", "new"),
    [("en", "teaspoon", "walrus spoon"), ("de", "Teelöffel", "Walrosslöffel")],
)
def test_a_guess_is_marked_and_less_sure(bundled, lang, met, new):
    seen, guess = (bundled.compose(word, lang=lang) for word in (met, new))
    assert (seen.evidence, guess.evidence, guess.signals) == ("seen", "inferred", ["parts"])
    assert guess.score - guess.score_low > seen.score - seen.score_low > 0


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_whole_lies_between_its_parts_and_each_score_in_its_interval(bundled, lang):
    words = bundled_vectors(language_of(lang)).words.sample(600, seed=0)
    rows = bundled.compose(words.to_list(), lang=lang).frame.drop_nulls(blend.TARGETS)
    parts = pl.col("modifier_score", "head_score")
    checks = [pl.col("score").is_between(pl.min_horizontal(parts), pl.max_horizontal(parts))]
    checks += [pl.col(name).is_between(f"{name}_low", f"{name}_high") for name in blend.TARGETS]
    assert rows.height > 50
    assert rows.filter(checks).height == rows.height


def test_an_unknown_part_leaves_the_whole_without_a_score(bundled):
    found = bundled.compose("xqzzy spoon")
    assert (found.score, found.modifier_score, found.evidence) == (None, None, "inferred")
    assert "modifier" in found.reason


def test_a_cosine_has_no_interval(bundled):
    found = bundled.compose("teaspoon", method="text")
    assert (found.evidence, found.score_low, found.score_high) == ("seen", None, None)


@pytest.mark.parametrize("kept", [[0, 1, 2], [0, 2], [1]])
def test_any_subset_of_signals_gets_its_least_squares_fit(kept):
    rng = np.random.default_rng(0)
    table = rng.uniform(size=(500, 6)) @ rng.normal(size=(6, 6))
    fit = {
        "features": list("abc"),
        "ridge": 0,
        "mean": table.mean(axis=0),
        "deviation": table.std(axis=0),
        "covariance": np.corrcoef(table.T),
    }
    shown = {name: table[:, at] + (0 if at in kept else np.nan) for at, name in enumerate("abc")}
    expected = LinearRegression().fit(table[:, kept], table[:, 3:]).predict(table[:, kept])
    found = blend.estimate(shown, fit)
    assert found.expected == pytest.approx(expected.T)
    assert found.error[:, 0] == pytest.approx((table[:, 3:] - expected).std(axis=0))


def test_an_expression_is_no_member_of_its_own_family():
    language = language_of("de")
    items = split(language, pl.Series(["Pechvogel", "Walrossvogel"]))
    birds = language.entries.frame.filter(head="Vogel").height
    sizes = np.expm1(part_features(items, language)["head_family_size"])
    assert sizes == pytest.approx([birds - 1, birds])


def test_the_dictionary_does_not_rate_parts_that_are_not_its_own(bundled):
    parts = [{"expression": "Nachteile", "modifier": "Nacht", "head": "Eile"}]
    assert "dictionary" in bundled.compose("Nachteile", lang="de").signals
    assert "dictionary" not in bundled.compose(input=parts, lang="de")[0]["signals"]


def test_pairs_that_a_filter_sends_back_to_text_stay_on_the_scale_of_the_others():
    """Words with alike pictures are also like each other here, as concrete ones tend to be."""
    language, rng = language_of("en"), np.random.default_rng(0)
    text = bundled_vectors(language)
    items = split(language, text.words.sample(6000, seed=0)).drop_nulls("head")
    words = pl.concat([items[name] for name in ("lemma", "modifier_lemma", "head_lemma")])
    words = words.unique().sort()
    is_alike = rng.random(len(words)) < 0.5
    centres = text.units(text.find(words)) + 0.05 * rng.normal(size=(len(words), 300))
    centres += 0.1 * is_alike[:, None]
    noise = rng.normal(size=(len(words), 3, 300)) * np.where(is_alike, 0.01, 0.1)[:, None, None]
    files = pl.DataFrame({"word": np.repeat(words, 3), "file": "x.png"})
    pictures = (centres[:, None] + noise).reshape(-1, 300).astype(np.float32)
    visual = picture_vectors(files, pictures, {"signal": "visual"})
    scorer = Scorer.of(language, "late", None, visual, "dispersion", None, None, None)
    scores, signals, _ = scorer.score(items)
    is_fused = np.isfinite(signals["visual"][1])
    assert 50 < is_fused.sum() < items.height / 2
    assert np.nanmean(scores[2, is_fused]) == pytest.approx(
        np.nanmean(scores[2, ~is_fused]), abs=0.05
    )


def test_a_simple_word_that_the_user_cuts_is_opaque(bundled):
    assert bundled.compose(input=[("carpet", "car", "pet")])[0]["score"] < 0.35


def test_a_derived_word_has_the_entry_of_its_compound(bundled):
    assert "dictionary" in bundled.compose("gaslighting").signals


@pytest.mark.parametrize(("lang", "word"), [("en", "doomscrolling"), ("de", "Z-Bahn")])
def test_a_part_may_be_a_form_or_a_letter(bundled, lang, word):
    found = bundled.compose(word, lang=lang)
    assert (found.evidence, found.reason) == ("inferred", None)


def test_a_terminal_shows_each_interval_beside_its_score(bundled):
    found = bundled.compose("teaspoon")
    assert f"{found.score:.2f} ({found.score_low:.2f}–{found.score_high:.2f})" in str(found.results)
