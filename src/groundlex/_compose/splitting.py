"""Which cut through a word is meant, and whether any is: *carpet* is no *car* and *pet*.

A logistic regression weighs what frequencies, vectors and the lexicon say about the best cut.
"""

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic
from groundlex._compose.items import LEMMA_OF, ROLES, best, readings
from groundlex._compose.lexical import lexical_features
from groundlex._compose.spaces import Space
from groundlex._languages.compounds import LONGEST, Splitter
from groundlex._languages.generic import Language
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors
from groundlex._weights import fitted

_MEANING = 1.5  # Chosen: the merit of a cosine of 1 between a word and a part.
_USUAL_COSINE = 0.3  # Chosen: for a part that has no vector.
_LONG = 6  # Letters. Two parts as long as this do not meet by accident.
_SCRAP = 3  # Letters. Most words hold another as short as this.
_SHUFFLE = 7919, 10007  # Primes, which take a fixed sample from all over the alphabet.
_KIN = 8  # So many other words show how a part behaves.
_LIKELY = 0.3  # Chosen: to refuse a compound is worse than to rate a simple word.


def split(
    language: Language,
    expressions: pl.Series,
    modifiers: pl.Series | None = None,
    heads: pl.Series | None = None,
) -> pl.DataFrame:
    """Return what ``find_parts`` does, with each ``entry`` of the dictionary or -1.

    A word that is ``simple`` has no parts.
    """
    items = best_cuts(language, readings(language.splitter, expressions, modifiers, heads))
    is_given = np.zeros(items.height, bool)
    for given in (modifiers, heads):
        is_given |= given is not None and given.is_not_null().to_numpy()
    items, is_settled = _as_entered(language, items, is_given)
    # An unknown word without parts may be a compound all the same.
    uncut = items.select(pl.all_horizontal(pl.col(*ROLES).is_null())).to_series().to_numpy()
    simple = np.zeros(items.height, bool)
    if uncut.any():
        words = items["lemma"].filter(uncut)
        is_phrase = words.str.contains("[ -]") & (words.str.len_chars() <= LONGEST)
        is_known = language.splitter.frequencies(words) > 0
        simple[uncut] = is_known | is_phrase.fill_null(False).to_numpy()
    simple |= uncut & is_settled
    doubtful = in_doubt(items, language.splitter)
    if doubtful.any() and (weights := fitted("compounds").get(language.code)):
        found = evidence(items.filter(doubtful), language)
        odds = np.sum([weights[name] * values for name, values in found.items()], axis=0)
        simple[doubtful] = logistic(odds + weights["bias"]) < _LIKELY
    items = items.with_columns(_stand_ins(language, items[LEMMA_OF[role]]) for role in ROLES)
    parts = [*ROLES, *(LEMMA_OF[role] for role in ROLES)]
    items = items.with_columns(simple=simple)
    return items.with_columns(pl.when(~pl.col("simple")).then(name).alias(name) for name in parts)


def _stand_ins(language: Language, parts: pl.Series) -> pl.Series:
    """Put a known word in place of a part that is made from it: *scroll* for *scrolling*."""
    splitter, distinct = language.splitter, parts.drop_nulls().unique()
    unknown = distinct.filter(splitter.frequencies(distinct) == 0)
    if len(unknown) and (vectors := bundled_vectors(language)):
        unknown = unknown.filter(vectors.find(unknown) < 0)
    if unknown.is_empty():
        return parts
    roots = pl.Series("root", map(splitter.roots, unknown), pl.List(pl.String))
    tried = pl.DataFrame([unknown.alias("part"), roots]).explode("root")
    known = tried.filter(splitter.frequencies(tried["root"]) > 0).unique("part", keep="first")
    return parts.replace(known["part"], known["root"])


def _as_entered(
    language: Language, items: pl.DataFrame, is_given: Array
) -> tuple[pl.DataFrame, Array]:
    """Put the dictionary's parts in place of the cuts, and mark the rows that it has settled.

    Where the user cuts a word at another place, the dictionary's ratings are not about those parts.
    """
    entries, plain = language.entries.find(items), language.splitter.plain
    entered = language.entries.at(entries)
    heads = pl.DataFrame({"own": items["head_lemma"], "entered": entered["head"]})
    own, other = plain(pl.col("own")), plain(pl.col("entered"))
    agrees = heads.select((own.str.head(_SCRAP) == other.str.head(_SCRAP)).fill_null(True))
    is_settled = (entries >= 0) & ~is_given
    is_closed = items["merit"].is_not_null() | ~items["lemma"].str.contains("[ -]")
    is_replaced = pl.Series(is_settled) & (is_closed | entered["head"].is_null())
    parts = {
        name: entered[role].zip_with(is_replaced, items[name])
        for role in ROLES
        for name in (role, LEMMA_OF[role])
    }
    entries[~(is_replaced | agrees.to_series()).to_numpy()] = -1
    merits = items["merit"].set(pl.Series(is_settled), None)  # These are no longer in doubt.
    _borrow(entries, language, items)
    return items.with_columns(**parts, merit=merits, entry=entries), is_settled


def _borrow(entries: Array, language: Language, items: pl.DataFrame) -> None:
    """Give a word that has no entry that of the compound that it is made from: *gaslight-ing*."""
    lemma, rated = pl.col("lemma"), language.entries.frame["head"].is_not_null().to_numpy()
    for end, instead in language.splitter.DERIVATIONS if len(rated) else ():
        is_derived = items.select(lemma.str.contains(end) & pl.col("head").str.contains(end))
        rows = np.flatnonzero(is_derived.to_series().fill_null(False).to_numpy() & (entries < 0))
        if len(rows):
            found = language.entries.find(items[rows].with_columns(lemma.str.replace(end, instead)))
            entries[rows] = np.where(rated[found], found, -1)


def best_cuts(language: Language, rivals: pl.DataFrame) -> pl.DataFrame:
    """Of each row's rival cuts, keep the best, now that nearness to the word counts too."""
    contested = (rivals["row"].is_duplicated() & rivals["merit"].is_not_null()).to_numpy()
    if not (contested.any() and (vectors := bundled_vectors(language))):
        return best(rivals)
    cosines = Space(vectors, language.splitter).cosines(rivals.filter(contested))
    gain = np.zeros(rivals.height)
    gain[contested] = _MEANING * np.nan_to_num(cosines, nan=_USUAL_COSINE).sum(axis=0)
    return best(rivals.sort("row", -(pl.col("merit") + pl.Series(gain)), maintain_order=True))


def in_doubt(items: pl.DataFrame, splitter: Splitter) -> Array:
    """Mark the cuts that may be accidents. An unlisted word of listed parts is a new compound."""
    is_cut = items["merit"].is_not_null()
    cuts = items.filter(is_cut)
    words = pl.concat([cuts["lemma"], cuts["modifier"]])
    whole, modifier = splitter.frequencies(words).reshape(2, -1)
    is_listed, is_stray = whole > 0, modifier == 0
    marks = cuts.select(
        has_affix=pl.any_horizontal(_affixes(splitter)),
        is_short=pl.min_horizontal(pl.col(*ROLES).str.len_chars()) < _LONG,
    )
    has_affix, is_short = (mark.to_numpy() for mark in marks)
    is_weak = np.where(is_listed, is_short | is_stray, is_short & is_stray)
    return is_cut.scatter(is_cut.arg_true(), pl.Series(has_affix | is_weak)).to_numpy()


def _affixes(splitter: Splitter) -> list[pl.Expr]:
    word, head = (splitter.plain(pl.col(name)) for name in ("lemma", "head"))
    prefixes = "|".join(sorted(splitter.PREFIXES, key=lambda prefix: (-len(prefix), prefix)))
    after_prefix = word.str.replace(f"^({prefixes})", "")
    return [
        (after_prefix.str.len_bytes() <= head.str.len_bytes()).alias("prefix"),
        head.is_in(list(splitter.AFFIXES)).alias("suffix"),
    ]


def evidence(items: pl.DataFrame, language: Language) -> dict[str, Array]:
    """Return what speaks for and against each cut. What is missing counts as 0."""
    splitter, vectors = language.splitter, bundled_vectors(language)
    assert vectors
    found = _spelling_evidence(items, splitter)
    if language.has_wordnet:
        found = lexical_features(items, language) | found
        found["physical_base"] = found["physical"] * found["base"]  # Airship, against kinship.
    space = Space(vectors, splitter)
    whole, *parts = space.rows(items)
    found["no_vector"] = whole < 0
    for role, rows in zip(ROLES, parts, strict=True):
        found[f"{role}_cosine"] = np.nan_to_num(vectors.cosines(whole, rows), nan=_USUAL_COSINE)
        found[f"{role}_kinship"] = _kinship(vectors, rows, role)
    return {name: np.nan_to_num(values.astype(np.float64)) for name, values in found.items()}


def _spelling_evidence(items: pl.DataFrame, splitter: Splitter) -> dict[str, Array]:
    word, head = (splitter.plain(pl.col(name)) for name in ("lemma", "head"))
    shapes = items.select(
        "merit",
        *_affixes(splitter),
        ending=word.str.contains(splitter.ENDINGS) & (head.str.len_chars() < _LONG),
        vowel=head.str.contains("^[aeiou]"),  # Such a head seldom begins a syllable.
        modifier_letters=(word.str.len_chars() - head.str.len_chars()).clip(0, _LONG),
        head_letters=pl.col("head").str.len_chars().clip(0, _LONG),
    )
    found = {shape.name: shape.to_numpy() for shape in shapes}
    bases = [
        items.select(pl.when(word.str.contains(end)).then(word.str.replace(end, instead)))
        for end, instead in splitter.DERIVATIONS
    ]
    words = pl.concat([*items.select("lemma", *ROLES), *(base.to_series() for base in bases)])
    whole, modifier, head_frequency, *of_bases = splitter.frequencies(words).reshape(-1, len(items))
    found |= {"frequency": whole, "modifier_frequency": modifier, "head_frequency": head_frequency}
    found["base"] = np.max(of_bases, axis=0)  # Of the word that this one may be derived from.
    is_marked = found["prefix"] | found["suffix"] | found["ending"] | (found["base"] > 0)
    shorter = np.minimum(found["modifier_letters"], found["head_letters"])
    return found | {"plain": (shorter > _SCRAP) & ~is_marked}


def _kinship(vectors: Vectors, rows: Array, role: str) -> Array:
    """Return how like each part the words are that begin, or end, with its letters.

    Words in *-fly* are like a fly; words in *-pet* are not like a pet.
    """
    distinct, which = np.unique(rows, return_inverse=True)
    words = vectors.words.str.to_lowercase().to_frame("word").with_row_index("kin")
    parts = words[distinct[distinct >= 0]].select(part="kin", end="word")
    size = pl.col("word").str.len_chars()
    pairs = [words.clear().select("kin", part="kin")]
    for letters in parts["end"].str.len_chars().unique():
        if letters > _LONG:
            continue
        text = pl.col("word").str
        end = text.tail(letters) if role == "head" else text.head(letters)
        ends = words.filter(size > letters + 2).select("kin", end=end)
        pairs.append(ends.join(parts, on="end").select("kin", "part"))
    order = pl.col("kin").cast(pl.Int64) * _SHUFFLE[0] % _SHUFFLE[1]
    sampled = pl.concat(pairs).sort(order, "kin").group_by("part").head(_KIN)
    part, kin = (sampled[name].to_numpy().astype(np.int64) for name in ("part", "kin"))
    place = np.searchsorted(distinct, part)
    total = np.bincount(place, vectors.cosines(part, kin), len(distinct))
    count = np.bincount(place, minlength=len(distinct))
    return np.asarray(((total + _USUAL_COSINE) / (count + 1))[which])
