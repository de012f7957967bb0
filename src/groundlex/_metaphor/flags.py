"""Finding the implausible and the figurative pairs in sentences. ``check`` and spaCy share this."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, values_at
from groundlex._corpus.grammar.extraction import relations
from groundlex._corpus.grammar.sentences import Sentences
from groundlex._languages.generic import Language
from groundlex._metaphor.metaphoricity import metaphoricity, physicality
from groundlex._metaphor.paraphrasing import Use, suggest
from groundlex._preferences.parts import MODEL, Stored
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import DIGITS
from groundlex._preferences.wholes import leaning_blend
from groundlex._relations.relation import OBJ, SUBJ, Relation, named
from groundlex._store import open_folder

# These numbers are chosen, not fitted: there is no tuning set of flags. They aim at few false
# alarms in running text, where most pairs are sound and literal.
# An unseen pair that scores less than this is implausible. Parsers often mistake a subject.
IMPLAUSIBLE = {OBJ: 0.24, SUBJ: 0.11}
_FAMILIAR = 20  # A word that the model has met less often in a relation is merely unknown there.
# A figurative pair must show three signs: this metaphoricity, a physical verb, an abstract noun.
FIGURATIVE = {OBJ: 0.69, SUBJ: 0.8}
_PHYSICAL_VERB, _ABSTRACT_NOUN = 0.6, 0.33
# The commonest verbs have worn most of their physical sense off: so much a step of Zipf frequency.
_COMMON, _WEAR = 4.5, 0.16
_SUGGESTIONS = 3
_TAGS = {"VVD": "VBD", "VVG": "VBG", "VVN": "VBN", "VVZ": "VBZ"}


def arguments(sentences: Sentences) -> pl.DataFrame:
    """Return each verb with a subject or object: lemmas, forms, places and the sentence."""
    checked = [relation.name for relation in IMPLAUSIBLE]
    pairs = relations(sentences).filter(pl.col("relation").is_in(checked))
    wholes = sentences.wholes.select(dependent_token="token", whole="lemma")
    pairs = pairs.drop("head_pos").join(wholes, on="dependent_token", how="left")
    pairs = pairs.sort("head_token", "dependent_token", "relation")
    width = pl.col("form").str.len_chars() + pl.col("space")
    tokens = sentences.tokens.with_columns(offset=(width.cum_sum() - width).over("sentence"))
    verbs, nouns = tokens[pairs["head_token"]], tokens[pairs["dependent_token"]]
    pairs = pairs.with_columns(
        *verbs.select("sentence", "tag", "line", "chunk"),
        head_token=verbs["place"],
        dependent_token=nouns["place"],
        verb=verbs["written"],
        noun=nouns["written"],
        verb_start=verbs["offset"],
        noun_start=nouns["offset"],
    )
    texts = sentences.texts(pairs["sentence"]).select("sentence", "text")
    return (
        pairs.join(texts, on="sentence", how="left", maintain_order="left")
        .drop("sentence")
        .rename({"text": "sentence"})
    )


def judged(model: Preferences, pairs: pl.DataFrame) -> pl.DataFrame:
    """Add ``score``, ``metaphoricity`` and ``flag`` to the pairs whose words the model knows."""
    verbs = model.vocabulary.spelled(pairs["head"], "v")
    heads, wholes = (model.vocabulary.spelled(pairs[name], "n") for name in ("dependent", "whole"))
    # A hot dog is no dog. A whole that the model has hardly met is judged by its head.
    is_familiar = values_at(model.vocabulary.frequency, wholes) >= _FAMILIAR
    nouns = np.where(is_familiar, wholes, heads)
    dependent = pairs["whole"].zip_with(pl.Series(is_familiar), pairs["dependent"])
    pairs = pairs.with_columns(dependent=dependent).drop("whole")
    score, metaphor_score = np.full((2, len(verbs)), np.nan)
    is_implausible, is_figurative = np.zeros((2, len(verbs)), bool)
    for relation in IMPLAUSIBLE.keys() & model.relations:
        in_relation = (pairs["relation"] == relation.name).to_numpy()
        rows = np.flatnonzero(in_relation & (verbs >= 0) & (nouns >= 0))
        verb, noun = verbs[rows], nouns[rows]
        score[rows], is_implausible[rows] = _implausible(model, relation, verb, noun)
        # A whole is rarer than its head, so that it lacks many sound pairs.
        is_implausible[rows] &= model.pairs(relation).find(verb, heads[rows]) < 0
        if model.language.has_wordnet:
            metaphor_score[rows], is_figurative[rows] = _figurative(model, relation, verb, noun)
    added = {
        "score": score.round(DIGITS),
        "metaphoricity": metaphor_score.round(DIGITS),
        "verb_number": verbs,
        "noun_number": nouns,
    }
    flag_names = pl.Series([None, "implausible", "figurative"])
    flag = flag_names.gather(np.select([is_implausible, is_figurative], [1, 2]))
    return pairs.with_columns(*pl.DataFrame(added, nan_to_null=True), flag=flag)


def _implausible(
    model: Preferences, relation: Relation, verbs: Array, nouns: Array
) -> tuple[Array, Array]:
    """Return each pair's score, and whether to flag it."""
    blended = leaning_blend(model, relation, verbs, nouns)
    scores, unseen = blended.scores, blended.places < 0
    known_verb = model.pairs(relation).totals().as_predicate[verbs] >= _FAMILIAR
    known_noun = model.vocabulary.frequency[nouns] >= _FAMILIAR
    return scores, known_verb & known_noun & unseen & (scores < IMPLAUSIBLE[relation])


def _figurative(
    model: Preferences, relation: Relation, verbs: Array, nouns: Array
) -> tuple[Array, Array]:
    """Return each pair's metaphoricity, and whether to flag it."""
    scores = metaphoricity(model, relation, verbs, nouns)
    worn = _WEAR * np.maximum(model.zipf[verbs] - _COMMON, 0)
    physical = physicality(model, verbs) - worn >= _PHYSICAL_VERB
    abstract = model.concreteness[nouns] < _ABSTRACT_NOUN
    return scores, physical & abstract & (scores >= FIGURATIVE[relation])


def flags(model: Preferences, pairs: pl.DataFrame) -> pl.DataFrame:
    """Return the flagged pairs, with ``suggestions`` in the form that the verb has."""
    flagged = judged(model, pairs).drop_nulls("flag")
    if model.language.has_wordnet:
        suggestions = _suggestions(model, flagged)
    else:
        suggestions = [[]] * flagged.height
    flagged = flagged.with_columns(suggestions=pl.Series(suggestions, dtype=pl.List(pl.String)))
    return flagged.drop("verb_number", "noun_number", "tag")


def _suggestions(model: Preferences, flagged: pl.DataFrame) -> list[list[str]]:
    numbers = flagged.select("verb_number", "relation", "noun_number").rows()
    uses = [Use(verb, ((named(relation), noun),)) for verb, relation, noun in numbers]
    ranked = suggest(model, uses, "blend", _SUGGESTIONS)
    tags = flagged["tag"].replace(_TAGS)
    return [
        [_in_place_of(verb, lemma, tag, model.language) for lemma in lemmas]
        for lemmas, tag, verb in zip(ranked, tags, flagged["verb"], strict=True)
    ]


def _in_place_of(original: str, lemma: str, tag: str, language: Language) -> str:
    form = _inflector(language)(lemma, tag)
    return form.capitalize() if original[:1].isupper() else form


@cache
def _inflector(language: Language) -> Callable[[str, str], str]:
    """A user's corpus may be too small to show the irregular forms; the bundle has them."""
    bundled = language.bundled("model")
    assert bundled
    return language.inflector(Stored(open_folder(bundled, MODEL)).vocabulary.forms)
