"""Expressions as people type them, and words that only look like compounds."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundlex._compose.splitting import split
from groundlex._languages.registry import language_of

FORMS = [
    ("de", "wandern", "Weg", "Wanderweg, Wanderwege, WANDERWEG, wanderweg"),
    ("de", "landen", "Bahn", "Landebahn, Landebahnen"),
    ("de", "Haupt", "Straße", "Hauptstraße, Hauptstrasse, HAUPTSTRASSEN"),
    ("de", "Fluss", "Ufer", "Flussufer, Flußufer"),
    ("de", "glühen", "Birne", "Glühbirne, Gluehbirne, Gluehbirnen"),
    ("de", "Kranke", "Haus", "Krankenhaus, Krankenhäuser, Krankenhaeusern, des Krankenhauses"),
    ("de", "Apfel", "Baum", "Apfelbaum, Apfelbäume, den Apfelbäumen, ein Apfelbaum"),
    ("de", "Haus", "Tür", "Haustür, die Haustür, Haus-Tür, Haustüren"),
    ("de", "groß", "Stadt", "Großstadt, Großstädte, Grossstadt"),
    ("de", "auf", "geben", "aufgeben, aufgegeben, aufzugeben, gab auf, hat aufgegeben, Aufgeben"),
    ("de", "auf", "hören", "aufhören, hört auf, er hoert auf, AUFGEHÖRT"),
    ("de", "auf", "fallen", "auffallen, fällt auf, aufgefallen"),
    ("de", "aus", "ziehen", "ausziehen, zog sich aus, ausgezogen"),
    ("de", "auf", "essen", "aufessen, aß auf, aufgegessen"),
    ("de", "heraus", "geben", "herausgeben, gab heraus, herausgegeben"),
    ("de", "an", "gehören", "angehören, anzugehören"),
    ("de", "auseinander", "setzen", "auseinandersetzen, setzt sich auseinander"),
    ("de", "über", "brücken", "überbrücken, ueberbruecken"),
    ("en", "ice", "cream", "ice cream, ice-cream, icecream, ICE CREAMS, an ice cream"),
    ("en", "couch", "potato", "couch potato, the couch potatoes"),
    ("en", "school", "child", "schoolchild, schoolchildren"),
    ("en", "brain", "wash", "brainwash, brainwashed"),
    ("en", "out", "find", "find out, found out, to find it out"),
    ("en", "kick", "bucket", "kick the bucket, kicked the bucket"),
    ("en", "piece", "cake", "piece of cake, a piece of cake, pieces of cake"),
    ("en", "pull", "leg", "pull someone's leg, pulled my leg"),
    ("en", "mother", "law", "mother-in-law, mothers in law"),
]


@pytest.mark.parametrize(("lang", "modifier", "head", "forms"), FORMS)
def test_each_form_has_the_parts_and_the_score_of_its_base(bundled, lang, modifier, head, forms):
    rows = bundled.compose(forms.split(", "), lang=lang).frame
    score = rows["score"][0]
    assert 0 < score < 1
    assert set(rows.select("modifier", "head", "score").rows()) == {(modifier, head, score)}


@pytest.mark.parametrize(
    "spellings",
    [["colour blind", "color-blind", "colourblind", "colorblind"], ["city centre", "city center"]],
)
def test_british_and_american_spellings_score_alike(bundled, spellings):
    scores = bundled.compose(spellings).frame["score"]
    assert (scores.null_count(), scores.n_unique()) == (0, 1)


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("de", "Insekt, Insekten, Forelle, Transport, Kamerad, Kindern, Freundschaft, der Hund"),
        ("de", "antworten, dauern, dankbar, a b c"),
        ("en", "carpet, the carpets, season, friendship, dog, a b c, of the"),
    ],
)
def test_what_is_no_compound_is_neither_split_nor_scored(bundled, lang, words):
    rows = bundled.compose(words.split(", "), lang=lang).frame
    assert set(rows.select("modifier", "head", "score").rows()) == {(None, None, None)}
    assert rows["reason"].str.contains("not a compound").all()


@pytest.mark.parametrize(
    ("lang", "word", "parts"),
    [
        ("en", "butterfly", ("butter", "fly")),
        ("en", "hogwash", ("hog", "wash")),
        ("de", "Pechvogel", ("Pech", "Vogel")),
        ("de", "Löwenzahn", ("Löwe", "Zahn")),
    ],
)
def test_an_opaque_compound_keeps_its_parts(bundled, lang, word, parts):
    found = bundled.compose(word, lang=lang)
    assert (found.modifier, found.head) == parts
    assert 0 < found.score < 1


def test_the_users_parts_overrule_ours(bundled):
    rows = [
        {"expression": "carpet", "modifier": "car", "head": "pet"},
        {"expression": "carpet", "modifier": None, "head": "pet"},
        {"expression": "carpet", "modifier": None, "head": None},
    ]
    both, one, none = bundled.compose(input=rows).frame["score"]
    assert 0 < both == one < 1
    assert none is None


def test_a_given_head_picks_the_cut():
    words = pl.Series(["Wachstube"] * 2)
    items = split(language_of("de"), words, heads=pl.Series(["Tube", "Stube"]))
    assert [part.lower().startswith("wachs") for part in items["modifier"]] == [True, False]


def test_an_idiom_with_one_content_word_is_rated_on_that(bundled):
    found = bundled.compose("under the weather")
    assert (found.modifier, found.head) == (None, "weather")
    assert 0 < found.score < 1
    assert "head alone" in found.reason


PIECES = "auf ge zu haus tür ß İ ẞ en er up the to a s 's ice man ing - _ 7".split()


@pytest.mark.parametrize("lang", ["de", "en", "qaa"])
@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([*PIECES, " ", " "]), max_size=6).map("".join), max_size=30)
)
def test_any_text_gets_one_row_and_the_same_alone(lang, texts):
    language, typed = language_of(lang), pl.Series(texts, dtype=pl.String)
    together = split(language, typed)
    assert together.height == len(texts)
    assert together.tail(1).equals(split(language, typed.tail(1)))
