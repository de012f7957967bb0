"""A row for each verb and adjective of a text, with its flag. ``check`` and spaCy share this."""

from collections.abc import Callable
from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic, lowest
from groundlex._events import scoring
from groundlex._events.arguments import Arguments, Kind
from groundlex._events.clauses import from_clauses
from groundlex._languages.generic import Language
from groundlex._metaphor import context
from groundlex._metaphor.absurdity import is_absurd
from groundlex._metaphor.candidates import Use
from groundlex._metaphor.context import Words
from groundlex._metaphor.paraphrasing import suggest
from groundlex._metaphor.text import Text
from groundlex._preferences.parts import MODEL, Stored
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import DIGITS
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import AMOD, SUBJ, Relation, named
from groundlex._store import open_folder

_FLAGS = pl.Series([None, "implausible", "figurative"])
_PLAINLY = 1.0  # Chosen: in log odds. Above this, a worn metaphor is paraphrased too.
_SUGGESTIONS = 3
_TAGS = {"VVD": "VBD", "VVG": "VBG", "VVN": "VBN", "VVZ": "VBZ"}


def flags(model: Preferences, text: Text, *, every: bool) -> pl.DataFrame:
    """Return the flagged words, or ``every`` one, each with the noun that says most about it."""
    words, arguments = Words.of(model, text), from_clauses(model, text.pairs)
    events = scoring.judged(model, arguments)
    figures = context.judged(model, text, words, arguments, events.fits.log_odds)
    scores = np.append(logistic(events.log_odds), np.nan)
    # In a clause with one metaphor, the other arguments may be odd for the verb's own sense.
    spared = figures.is_vivid[words.owner] | (arguments.relation == AMOD.name).to_numpy()
    absurd = np.flatnonzero(is_absurd(model, text.pairs, arguments, events, spared))
    shown, flag = np.full(len(words.token), -1), 2 * figures.is_vivid
    weakest = lowest(scores[:-1], words.owner)[1]
    shown[words.owner[weakest]] = weakest
    shown = np.where(figures.telling >= 0, figures.telling, shown)
    shown[words.owner[absurd]], flag[words.owner[absurd]] = absurd, 1
    kept = np.flatnonzero((flag > 0) | every)
    explained = figures.is_vivid | (every & (flag == 0) & (figures.log_odds > _PLAINLY))
    figures_shown = {
        "score": scores[shown[kept]],
        "metaphoricity": logistic(figures.log_odds[kept]),
    }
    return _rows(model, text, words, arguments, kept, shown[kept]).with_columns(
        *pl.DataFrame(figures_shown, nan_to_null=True).select(pl.all().round(DIGITS)),
        flag=_FLAGS.gather(flag[kept]),
        suggestions=_suggestions(model, text, words, arguments, explained)[kept],
    )


def _rows(
    model: Preferences, text: Text, words: Words, arguments: Arguments, kept: Array, shown: Array
) -> pl.DataFrame:
    """Return the kept words as they are written and as they were read, with the ``shown`` noun."""
    at = pl.Series(shown).replace(-1, None)
    own = text.tokens[words.token[kept]].with_columns(start=text.starts(words.token[kept]))
    nouns = text.tokens.select(pl.all().gather(text.pairs["dependent_token"].gather(at)))
    is_noun = pl.Series(arguments.is_known & (arguments.kind == Kind.NOUN))
    lemmas = model.vocabulary.lemmas(arguments.noun).zip_with(is_noun, text.pairs["dependent"])
    word, noun, is_verb = own["word"], lemmas.gather(at), own["kind"].eq_missing("v")
    other_cause = None if model.language.has_wordnet else "metaphors are found in English only"
    causes = pl.Series([other_cause, "it is not in the model"], dtype=pl.String)
    noun_starts = text.starts(text.pairs["dependent_token"].to_numpy()[shown[shown >= 0]])
    noun_starts = noun_starts.extend_constant(None, 1).gather(
        np.where(shown >= 0, np.cumsum(shown >= 0) - 1, -1)
    )
    rows = own.select(
        pl.col("^(file|line|particle)$"),
        verb="written",
        pos=pl.when(is_verb).then(pl.lit("v")).otherwise(pl.lit("a")),
        lemma=word,
        noun=nouns["written"],
        relation=arguments.relation.gather(at),
        head=word.zip_with(is_verb, noun),
        dependent=noun.zip_with(is_verb, word),
        sentence=text.sentences(own["sentence"]),
        verb_start="offset",
        noun_start=nouns["offset"],
        start="start",
        end=pl.col("start") + pl.col("written").str.len_chars(),
        verb_index="place",
        noun_index=nouns["place"],
        reason=causes.gather((words.number[kept] == UNKNOWN).astype(int)),
        noun_line=nouns["line"],
        noun_column=noun_starts,
    )
    return rows.with_columns(phrase=_phrase())


def _phrase() -> pl.Expr:
    """The word with its noun, in the order in which they are spoken."""
    relation, word = (
        pl.col("relation"),
        pl.concat_str("verb", "particle", separator=" ", ignore_nulls=True),
    )
    noun = pl.concat_str(relation.str.extract(":(.+)"), "noun", separator=" ", ignore_nulls=True)
    is_before = (pl.col("pos") == "a") & (pl.col("noun_start") < pl.col("verb_start"))
    return (
        pl.when(relation.is_null())
        .then(word)
        .when((relation == SUBJ.name) | is_before)
        .then(noun + " " + word)
        .otherwise(word + " " + noun)
    )


def _suggestions(
    model: Preferences, text: Text, words: Words, arguments: Arguments, wanted: Array
) -> pl.Series:
    """Return each word's paraphrases in the form that it has, or none if they are not wanted."""
    found = pl.Series([[]], dtype=pl.List(pl.String)).new_from_index(0, len(wanted))
    if not len(places := np.flatnonzero(wanted)):
        return found
    rows = np.flatnonzero(wanted[words.owner] & context.is_evidence(text, arguments))
    nouns: dict[int, tuple[tuple[Relation, int], ...]] = dict.fromkeys(places.tolist(), ())
    for row, relation in zip(rows, arguments.relation[rows], strict=True):
        nouns[words.owner[row]] += ((named(relation), int(arguments.noun[row])),)
    uses = [Use(int(words.number[place]), its, True) for place, its in nouns.items()]
    own = text.tokens[words.token[places]].select(
        "written", pl.when(pl.col("kind") == "v").then(pl.col("tag").replace(_TAGS))
    )
    forms = [
        [_in_place_of(written, lemma, tag or "", model.language) for lemma in lemmas]
        for lemmas, (written, tag) in zip(
            suggest(model, uses, _SUGGESTIONS), own.iter_rows(), strict=True
        )
    ]
    return pl.concat([found[:1], pl.Series(forms, dtype=found.dtype)]).gather(
        wanted.cumsum() * wanted
    )


def _in_place_of(original: str, lemma: str, tag: str, language: Language) -> str:
    form = _inflector(language)(lemma, tag)
    return form.capitalize() if original[:1].isupper() else form


@cache
def _inflector(language: Language) -> Callable[[str, str], str]:
    """A user's corpus may be too small to show the irregular forms; the bundle has them."""
    bundled = language.bundled("model")
    assert bundled
    return language.inflector(Stored(open_folder(bundled, MODEL)).vocabulary.forms)
