"""A metaphor typed as it is spoken: *prices soared*, *bitter dispute*, *stir up trouble*."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import polars as pl

from groundlex._errors import InputError
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import score_rows
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import AMOD, OBJ, SUBJ

_LONGEST = 12  # Words.
_UNSEEN = 0.1  # Chosen: the count that a pair is taken to have if it was never seen.
# Chosen, in log odds: the lead of a verb before its object, and what leaving out a word costs.
_USUAL_ORDER, _PARTIAL = 2.0, 1.5
_KNOWN = 8.0  # Chosen: what a known word gains, so that the mistyped one is named.
_PARTS = ("verb", "noun", "relation", "subject")

type _Reading = tuple[str, str, str, str | None]


def as_pair(model: Preferences, first: str, second: str | None) -> dict[str, str]:
    """Return the likeliest ``verb`` and ``noun``, and any ``subject`` or unusual ``relation``.

    A verb and an object that were ever seen together stay so. One text is cut where that is best.
    """
    words = first.split() if second is None else []
    if len(words) > _LONGEST:
        raise InputError(
            f"A phrase has up to {_LONGEST} words. Give only the verb or adjective and its nouns.",
            "To find the metaphors of a text, use check.",
        )
    copula = next((at for at in range(1, len(words) - 1) if _is_copula(model, words[at])), None)
    if copula:
        if not (words[copula + 1].endswith("ing") and _verb_lemma(model, words[copula + 1])):
            return _predicated(model, words, copula)
        del words[copula]
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    readings: list[_Reading] = [
        (*reading, None)
        for one, other in (cuts if second is None else [(first, second)])
        for reading in ((one, other, OBJ.name), (other, one, SUBJ.name), (other, one, AMOD.name))
    ]
    readings += _clauses(model, words)
    rows = pl.DataFrame(readings, dict.fromkeys(_PARTS, pl.String), orient="row")
    found, read = score_rows(model, rows["verb"], rows["noun"], rows["relation"])
    counts, score = found["count"].fill_null(0).to_numpy(), found["score"].fill_null(0).to_numpy()
    merit = np.log(counts + _UNSEEN) + np.log((score + 1e-9) / (1.01 - score))
    merit += _KNOWN * np.sum([side.numbers != UNKNOWN for side in (read.head, read.dependent)], 0)
    # A noun has words that describe it. What a verb or an adjective leaves out is lost.
    is_modifier = (rows["relation"] == AMOD.name).to_numpy()
    for side, is_noun in ((read.head, is_modifier), (read.dependent, ~is_modifier)):
        left_out = side.typed.str.count_matches(" ").to_numpy()
        merit -= _PARTIAL * side.is_part * np.where(is_noun, 1, 1 + left_out)
    # Of two cuts that read alike, the one wins that leaves a verb its particle.
    particles = model.vocabulary.lemmas(read.head.numbers).str.extract(r" (\S+)$")
    merit += 1e-6 * (rows["verb"].str.extract(r"(\S+)$") == particles).fill_null(False).to_numpy()
    merit += _USUAL_ORDER * (rows["relation"] == OBJ.name).to_numpy()
    best = rows.row(0 if second is not None and counts[0] else int(merit.argmax()), named=True)
    unusual = {"relation": None} if best["relation"] == OBJ.name else {}
    return {part: words for part, words in (best | unusual).items() if words is not None}


def _clauses(model: Preferences, words: list[str]) -> Iterator[_Reading]:
    """Yield the ways in which the words may be a subject, a verb and an object."""
    reader = model.reader
    for start, end in combinations(range(1, len(words)), 2):
        subject, verb = " ".join(words[:start]), " ".join(words[start:end])
        verbs, noun = reader.one(verb, "v"), " ".join(words[end:])
        if not verbs or verbs[0].is_part:
            continue
        if subject not in reader.given_names and reader.one(subject, "n"):
            yield verb, noun, OBJ.name, subject
        elif reader.is_name(subject):
            yield verb, noun, OBJ.name, None


def _verb_lemma(model: Preferences, word: str) -> str | None:
    return next((model.vocabulary.listed[one.number] for one in model.reader.one(word, "v")), None)


def _is_copula(model: Preferences, word: str) -> bool:
    return _verb_lemma(model, word) in model.language.grammar.copulas


def _predicated(model: Preferences, words: list[str], copula: int) -> dict[str, str]:
    """Read "hope was crushed" and "the dispute was bitter", and refuse "time is money"."""
    noun, said = " ".join(words[:copula]), " ".join(words[copula + 1 :])
    at = copula + 1 + (copula + 2 < len(words) and words[copula + 1].endswith("ly"))
    if _verb_lemma(model, word := words[at].lower()) not in (None, word) and word[-1] != "s":
        by, *agent = words[at + 1 :] or [""]
        if not agent or by not in model.language.grammar.agent_prepositions:
            return {"verb": words[at], "noun": noun}
        if model.reader.is_pronoun(noun):
            return {"verb": words[at], "noun": " ".join(agent), "relation": SUBJ.name}
        return {"verb": words[at], "noun": noun, "subject": " ".join(agent)}
    readings = model.reader.one(said, "na")
    if readings and model.vocabulary.pos_of(readings[0].number) == "n":
        raise InputError(
            f'"{" ".join(words)}" calls one thing another, which groundlex cannot paraphrase. '
            'Give a verb or an adjective with its noun, as in "waste time".'
        )
    return {"verb": noun, "noun": said, "relation": AMOD.name}
