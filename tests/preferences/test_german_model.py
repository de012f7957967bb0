"""The bundled German model answers every query that does not rest on WordNet."""

import numpy as np
import polars as pl
import pytest
from support import extracted, refused

import groundlex
from groundlex._arrays import Distinct
from groundlex._languages.registry import language_of
from groundlex._preferences.typical import typical_features
from groundlex._relations.relation import OBJ


@pytest.fixture(scope="module")
def german():
    return groundlex.load(lang="de")


@pytest.mark.parametrize(
    ("head", "relation", "fitting", "unfit"),
    [
        ("trinken", "obj", "Tee", "Stuhl"),
        ("liest", "obj", "die alten Bücher", "die Suppe"),
        ("aufessen", "obj", "Kuchen", "Gedanke"),
        ("bellen", "subj", "Hund", "Gesetz"),
        ("schneiden", "obl:mit", "Messer", "Wolke"),
    ],
)
def test_a_fitting_noun_is_well_ahead(german, head, relation, fitting, unfit):
    good, bad = (german.score(head, noun, relation).score for noun in (fitting, unfit))
    assert good > bad + 0.25


def test_an_unknown_compound_is_scored_through_its_head(german):
    found = german.score("trinken", "Holunderblütentee")
    assert (found.dependent_lemma, found.score) == ("Tee", german.score("trinken", "Tee").score)
    assert found.note


def test_an_opaque_compound_is_not_taken_for_its_head(german):
    assert german.score("tragen", "Frauenschuh").dependent_lemma != "Schuh"


def test_words_have_frequencies_and_concreteness(german, bundled):
    rows = german.score(input=[("haben", "Löffel"), ("haben", "Idee")], properties=True).frame
    spoon, idea = rows.select("dependent_frequency", "dependent_concreteness").rows()
    assert spoon[0] < idea[0]
    assert spoon[1] > 0.8 > 0.3 > idea[1]
    assert bundled.compose(["Holztisch"], lang="de", properties=True)[0]["head_concreteness"] > 0.8


def test_events_profiles_and_matches(german):
    assert german.event("Der Bäcker trinkt den Schrank.").weakest == "object"
    assert "Bier" in german.prefs("trinken", "obj").frame["word"]
    assert len(german.compare("trinken", against="bundled")) > 0
    assert german.match(["essen", "lesen"]).frame["implausible"].null_count() == 0


def test_check_flags_the_absurd_sentence(german):
    text = "Das Kind trinkt die Milch. Das Kind trinkt den Schrank."
    assert german.check(text=text).frame["noun"].to_list() == ["Schrank"]


def test_the_command_line_takes_the_language(cli):
    assert cli("score", "--lang", "German", "trinken", "Tee", "--format", "json")[0]["count"] > 0
    assert "English" in cli("senses", "--lang", "de", "Hund", ok=False).stderr


def test_what_cannot_serve_a_language_says_so(german, bundled):
    with refused("English"):
        german.paraphrase("verschlingen", "Buch")
    with refused('for "en", not "de"'):
        groundlex.load(bundled, lang="de")
    with refused("groundlex train"):
        groundlex.load(lang="fr")


def test_evaluate_takes_the_language():
    rows = [("trinken", "Tee", 7), ("trinken", "Suppe", 4), ("trinken", "Gesetz", 1)]
    gold = pl.DataFrame(rows, ["head", "dependent", "rating"], orient="row")
    found = groundlex.evaluate("preferences", gold, lang="de", methods="blend")[0]
    assert (found["coverage"], found["spearman"]) == (1, pytest.approx(1))


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("Tisch", "accusative", "den Tisch"),
        ("Walrosslampe", "dative", "der Walrosslampe"),
        ("Student", "accusative", "den Studenten"),
        ("Käse", "accusative", "den Käse"),
        ("Brot", "accusative das", "Brot"),
        ("Brot", "accusative den", ""),
        ("dunkel", "attribute", "dunkle"),
        ("hoch", "attribute", "hohe"),
        ("leise", "attribute", "leise"),
    ],
)
def test_a_teacher_is_asked_in_right_german(lemma, tag, form):
    assert language_of("de").inflector(pl.DataFrame())(lemma, tag) == form


@pytest.mark.parametrize(
    ("sentence", "verb", "noun"),
    [
        ("Er wäscht sich die Hände.", "waschen", "Hand"),
        ("Lena stand auf und kochte Kaffee.", "kochen", "Kaffee"),
    ],
)
def test_a_reflexive_or_a_mistagged_verb_does_not_cost_the_object(sentence, verb, noun):
    assert f"obj {verb} {noun}" in extracted(sentence, "text", "de")


@pytest.mark.parametrize(
    ("verb", "noun", "lemmas"),
    [
        ("putzt", "sich die Zähne", ("putzen", "Zahn")),
        ("fragen", "Tapeziererinnen", ("fragen", "Tapezierer")),
        ("kaufen", "Walnussöl", ("kaufen", "Öl")),
        ("hinaufschaufeln", "Sand", ("schaufeln", "Sand")),
    ],
)
def test_a_word_that_the_model_lacks_goes_by_the_one_that_it_is_made_from(
    german, verb, noun, lemmas
):
    found = german.score(verb, noun)
    assert (found.head_lemma, found.dependent_lemma) == lemmas


def test_a_dative_verb_is_pointed_out(german):
    assert "iobj" in german.score("helfen", "Kind").note
    assert german.score("geben", "Buch").note is None


def test_the_typical_nouns_speak_where_the_corpus_is_silent(german):
    model = german.preferences
    verb, nouns = model.vocabulary.spelled_one("kneten", "v"), pl.Series(["Teig", "Brei", "Gesetz"])
    asked = Distinct.of(np.full(3, verb)), Distinct.of(model.vocabulary.spelled(nouns, "n"))
    found = typical_features(model, OBJ, *asked)
    assert found["is_typical"].tolist() == [1, 0, 0]
    assert found["nearest_typical"][0] == pytest.approx(1)
    assert found["nearest_typical"][1] > found["nearest_typical"][2]
