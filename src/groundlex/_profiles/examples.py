"""``examples``: a model's sentences for a word or a pair, best for a dictionary first."""

import re
from itertools import product

import numpy as np
import polars as pl

from groundlex._errors import InputError
from groundlex._languages.sentence_faults import faults
from groundlex._preferences.preferences import Preferences
from groundlex._profiles.slots import Slot
from groundlex._relations.relation import ROLES

type Span = tuple[int, int]

_WORD = re.compile(r"[^\W\d_]+(?:[-\u00ad:*_·][^\W\d_]+)*")
_COLUMNS = ("head", "dependent", "relation", "sentence", "source", "file", "line")
# These are chosen, in the points of sentence_faults.py.
_RARE, _RARE_WORD = 3.0, 0.7  # A Zipf frequency, and what each rarer or unknown word costs.
_SAME_PARTNER = 4  # What a sentence loses for each better one of the same pair.
_READ = 5  # Sentences whose words are looked up, for each that is asked for.


def sentences_of(model: Preferences) -> pl.LazyFrame:
    if (sentences := model.examples) is None:
        raise InputError(
            "This model holds no sentences.",
            "Train one on your corpus with: groundlex train --text CORPUS --examples -o MODEL",
        )
    return sentences


def examples(
    model: Preferences, slots: list[Slot], partners: list[int] | None, top: int
) -> pl.DataFrame:
    """Return a word's sentences in these slots: with these partners, or with its most salient."""
    rows = _of_word(model, slots, partners, top)
    pair = "relation", "word", "partner"
    rows = rows.with_columns(
        cost=faults(pl.col("sentence"), model.language) - pl.col("salience")
    ).sort("cost", "sentence", *pair)
    rows = rows.unique("sentence", keep="first", maintain_order=True)
    rows = rows.with_columns(pl.col("cost") + _SAME_PARTNER * pl.int_range(pl.len()).over(pair))
    rows = rows.sort("cost", maintain_order=True).head(_READ * top)
    rare = pl.Series([_rare_words(model, text) for text in rows["sentence"]], dtype=pl.Float64)
    rows = rows.sort(pl.col("cost") + _RARE_WORD * rare, maintain_order=True).head(top)
    spans = [_spans(model, *row) for row in rows.select("sentence", "word", "partner").iter_rows()]
    return rows.select(*_COLUMNS).with_columns(
        marked=pl.Series(map(_marked, rows["sentence"], spans, strict=True), dtype=pl.String),
        starts=pl.Series([[start for start, _ in one] for one in spans], dtype=pl.List(pl.Int64)),
        ends=pl.Series([[end for _, end in one] for one in spans], dtype=pl.List(pl.Int64)),
    )


def _of_word(
    model: Preferences, slots: list[Slot], wanted: list[int] | None, top: int
) -> pl.DataFrame:
    """Return sentences with the numbers of their ``word`` and ``partner``, and the ``salience``."""
    sentences, vocabulary = sentences_of(model), model.vocabulary
    # Sentences are kept under their own spellings.
    lemmas = (
        pl.concat([sentences.select(pl.col(role).unique().alias("lemma")) for role in ROLES])
        .unique()
        .collect()
        .to_series()
    )
    spellings = {
        slot.word.number: vocabulary.spellings_of(slot.word.number, lemmas)
        for slot in {slot.word.number: slot for slot in slots}.values()
    }
    every = [one for some in spellings.values() for one in some]
    rows = sentences.filter(
        pl.col("head").is_in(every) | pl.col("dependent").is_in(every)
    ).collect()
    found = [
        rows.clear().with_columns(
            word=pl.lit(0, pl.Int64), partner=pl.lit(0, pl.Int64), salience=0.0
        )
    ]
    for slot in slots:
        partners, places = slot.attested if wanted else slot.salient(_READ * top)
        kept = np.isin(partners, wanted) if wanted else np.ones(len(places), bool)
        if not kept.any():
            continue
        known = pl.DataFrame(
            {
                "word": slot.word.number,
                "partner": partners[kept],
                "salience": slot.salience(places[kept]),
            }
        ).cast({"word": pl.Int64})
        for role in ROLES if slot.relation.is_symmetric else [slot.role]:
            own = pl.col("head" if role == "dependent" else "dependent").is_in(
                spellings[slot.word.number]
            )
            some = rows.filter(own, relation=slot.relation.name)
            for pos in {vocabulary.pos_of(one) for one in partners[kept].tolist()}:
                numbered = some.with_columns(partner=pl.Series(vocabulary.spelled(some[role], pos)))
                found.append(numbered.join(known, on="partner").select(found[0].columns))
    return pl.concat(found)


def _rare_words(model: Preferences, text: str) -> int:
    """Names and words of the grammar are in no vocabulary. The latter are short."""
    readings = (model.reader.one(word, "nvar") for word in _WORD.findall(text) if len(word) > 6)
    return sum(not one or not model.zipf[one[0].number] >= _RARE for one in readings)


def _spans(model: Preferences, text: str, *words: int) -> list[Span]:
    """Of several mentions, those that lie closest together are the pair."""
    tokens = list(_WORD.finditer(text))
    mentions = [found for word in words if (found := _mentions(model, tokens, word))]

    def width(some: tuple[list[Span], ...]) -> float:
        spans = [span for one in some for span in one]
        return (
            np.inf
            if len(set(spans)) < len(spans)
            else max(spans, default=(0, 0))[1] - min(spans, default=(0, 0))[0]
        )

    return sorted({span for one in min(product(*mentions), key=width) for span in one})


def _mentions(model: Preferences, tokens: list[re.Match[str]], word: int) -> list[list[Span]]:
    """Return the places of each mention. A particle may stand anywhere after its verb."""
    lemma, pos = model.vocabulary.listed[word], model.vocabulary.pos_of(word)

    def is_word(*some: re.Match[str]) -> bool:
        typed = " ".join(one[0] for one in some)
        readings = model.reader.one(typed, pos)
        return typed.lower() == lemma.lower() or any(
            one.number == word and not one.is_part for one in readings
        )

    size = len(lemma.split()) if pos != "v" else 1
    runs = (tokens[start : start + size] for start in range(len(tokens) - size + 1))
    found = [[(run[0].start(), run[-1].end())] for run in runs if is_word(*run)]
    particles = (
        {lemma.replace(base, "", 1).strip() for base in model.language.base_verbs(lemma)}
        if pos == "v"
        else ()
    )
    for place, particle in enumerate(tokens):
        if particle[0].lower() in particles:
            found += [
                [verb.span(), particle.span()] for verb in tokens[:place] if is_word(verb, particle)
            ]
    return found


def _marked(text: str, spans: list[Span]) -> str:
    for start, end in reversed(spans):
        text = f"{text[:start]}**{text[start:end]}**{text[end:]}"
    return text
