"""Finding the implausible and the figurative pairs in sentences. ``check`` and spaCy share this."""

from collections.abc import Callable
from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic
from groundlex._corpus.grammar.participants import participants
from groundlex._corpus.grammar.sentences import Sentences
from groundlex._events import scoring
from groundlex._events.arguments import Kind
from groundlex._events.clauses import from_clauses
from groundlex._languages.generic import Language
from groundlex._metaphor.absurdity import is_absurd
from groundlex._metaphor.metaphoricity import metaphoricity, physicality
from groundlex._metaphor.paraphrasing import Use, suggest
from groundlex._preferences.parts import MODEL, Stored
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import DIGITS
from groundlex._relations.relation import OBJ, PRED, SUBJ, Relation, named
from groundlex._store import open_folder

# These numbers are chosen, not fitted. They aim at few false alarms in running text.
# A figurative pair must show three signs: this metaphoricity, a physical verb, an abstract noun.
FIGURATIVE = {OBJ: 0.69, SUBJ: 0.8}
_PHYSICAL_VERB, _ABSTRACT_NOUN = 0.6, 0.33
# The commonest verbs have worn most of their physical sense off: so much a step of Zipf frequency.
_COMMON, _WEAR = 4.5, 0.16
_SUGGESTIONS = 3
_OF_THE_PARSE = "whole content host loose form is_name is_pronoun is_direct distance event".split()
_TAGS = {"VVD": "VBD", "VVG": "VBG", "VVN": "VBN", "VVZ": "VBZ"}


def arguments(sentences: Sentences) -> pl.DataFrame:
    """Return each verb's arguments: lemmas, forms, places and the sentence."""
    pairs = participants(sentences).filter(pl.col("relation") != PRED.name)
    width = pl.col("form").str.len_chars() + pl.col("space")
    tokens = sentences.tokens.with_columns(offset=(width.cum_sum() - width).over("sentence"))
    verbs, nouns = tokens[pairs["head_token"]], tokens[pairs["dependent_token"]]
    pairs = pairs.with_columns(
        *verbs.select("sentence", "tag", "line", "chunk"),
        event=pairs["head_token"].rle_id().cast(pl.Int64),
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
    """Add ``score``, ``metaphoricity`` and ``flag`` to the ``arguments`` that can be judged."""
    words = from_clauses(model, pairs)
    events, verbs, nouns = scoring.judged(model, words), words.verb, words.noun
    metaphor_score, is_figurative = np.full(len(verbs), np.nan), np.zeros(len(verbs), bool)
    is_noun = words.is_known & (words.kind == Kind.NOUN)
    for relation in FIGURATIVE.keys() & model.relations if model.language.has_wordnet else ():
        rows = np.flatnonzero((words.relation == relation.name).to_numpy() & is_noun)
        found = _figurative(model, relation, verbs[rows], nouns[rows])
        metaphor_score[rows], is_figurative[rows] = found
    # In a clause with one metaphor, the other arguments may be odd for the verb's own sense.
    spared = np.isin(words.event, words.event[is_figurative])
    is_implausible = is_absurd(model, pairs, words, events, spared)
    lemmas = model.vocabulary.lemmas(nouns).zip_with(pl.Series(is_noun), pairs["dependent"])
    pairs = pairs.with_columns(dependent=lemmas).drop(_OF_THE_PARSE)
    added = {
        "score": logistic(events.log_odds).round(DIGITS),
        "metaphoricity": metaphor_score.round(DIGITS),
        "verb_number": verbs,
        "noun_number": nouns,
    }
    flag_names = pl.Series([None, "implausible", "figurative"])
    flag = flag_names.gather(np.select([is_implausible, is_figurative], [1, 2]))
    return pairs.with_columns(*pl.DataFrame(added, nan_to_null=True), flag=flag)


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
    is_rated = flagged["metaphoricity"].is_not_null()
    found = iter(_suggestions(model, flagged.filter(is_rated)) if is_rated.any() else ())
    suggestions = [next(found) if one else [] for one in is_rated]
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
