"""Clauses whose verb the parser misses, since newspapers seldom say *du* or give orders."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._languages.de.dictionary import is_verb, listed, stem_of
from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.de.spelling import with_short_vowels
from groundlex._languages.de.verbs import Use, verb_lemma

_AUXILIARIES = ("sein", "haben", "werden")
_BEFORE_ORDERS = ("bitte", "dann", "nun", "jetzt", "und")
# After a noun, "der" or "des" begins a genitive: "Frage der Woche". These begin an object.
_OBJECT_WORDS = re.compile(
    "den|die|das|dem|(?:[kmds]?ein|unser|eur|ihr|dies|all)(?:e[nm]?)?|[md]i(?:r|ch)|uns|ih[mn]|es"
    "|bitte|doch|mal|etwas"
)
_AFTER_ORDERS = ("ART", "PPOSAT", "PDAT", "PIAT", "PPER", "PRF", "PIS", "PTKNEG", "ADV", "APPR")
_WITHIN_PHRASES = ("nk", "ag", "mnr", "pg", "cj", "cd", "pnc", "app", "nmc", "cm")
_NOMINAL = ("NN", "NE", "PPER", "PRF", "PIS", "PDS")
_COLUMNS = ("form", "pos", "tag", "label", "head")


@dataclass
class _Token:
    form: str
    pos: str
    tag: str
    label: str
    head: int  # A place in the sentence.

    @property
    def is_verb(self) -> bool:
        return self.pos in ("VERB", "AUX") and self.tag.startswith("V")


def with_missed_verbs(tokens: pl.DataFrame) -> pl.DataFrame:
    tokens = _rejoined(tokens)
    starts = np.append(np.flatnonzero(tokens["start"].to_numpy()), tokens.height)
    suspects = _suspects(tokens)
    numbers = np.searchsorted(starts, suspects, "right") - 1
    rows: list[int] = []
    mended: list[tuple[str, str, str, int]] = []
    columns = tokens.select(_COLUMNS)
    for number in np.unique(numbers):
        first, end = starts[number : number + 2].tolist()
        sentence = [
            _Token(form, pos, tag, label, place + head)
            for place, (form, pos, tag, label, head) in enumerate(columns[first:end].iter_rows())
        ]
        if sum(_mend(sentence, row - first) for row in suspects[numbers == number].tolist()):
            rows += range(first, end)
            mended += [(t.pos, t.tag, t.label, t.head - place) for place, t in enumerate(sentence)]
    changed = pl.DataFrame(mended, columns.drop("form").schema, orient="row")
    return tokens.with_columns(tokens[new.name].clone().scatter(rows, new) for new in changed)


def _rejoined(tokens: pl.DataFrame) -> pl.DataFrame:
    """The parser may take a first word for a sentence: "Schäle", "die Kartoffeln"."""
    start, form = pl.col("start"), pl.col("form")
    after_one_word = start & start.shift(1) & form.shift(1).str.contains(r"^\p{Lu}\p{Ll}+$")
    goes_on = after_one_word & (pl.col("offset") > 0) & form.str.contains(r"^\p{Ll}")
    firsts = tokens.select(goes_on).to_series().arg_true().to_numpy().astype(int)
    roots = np.flatnonzero((tokens["head"] == 0).to_numpy())
    roots = roots[np.searchsorted(roots, firsts)]
    return tokens.with_columns(
        tokens["start"].clone().scatter(firsts, False),
        tokens["head"].clone().scatter(roots, firsts - 1 - roots),
        tokens["label"].clone().scatter(roots, "dep"),
    )


def _suspects(tokens: pl.DataFrame) -> Array:
    """Return the rows that may be a second person or an imperative, in a doubtful parse."""
    form, tag = pl.col("form"), pl.col("tag")
    before = form.shift(1)
    opens = pl.col("start") | (tag.shift(1) == "$(") | (before == ":")
    opens |= before.is_in([*_BEFORE_ORDERS, *map(str.capitalize, _BEFORE_ORDERS)])
    sentence = np.cumsum(tokens["start"].to_numpy())
    has_du = np.isin(sentence, sentence[tokens["form"].is_in(["du", "Du"]).to_numpy()])
    second = pl.lit(has_du) & form.str.ends_with("t")
    closed_class = tag.str.contains(r"^(\$|AR|AP|P|KO|CARD|VM|VA)")
    found = tokens.select("form", second=second, opens=opens, closed=closed_class).with_row_index()
    found = found.filter(pl.col("second") | pl.col("opens"), ~pl.col("closed"))
    forms = found["form"].unique()
    orders, seconds = (pl.Series([*filter(test, forms)], dtype=pl.String) for test in _TESTS)
    return found.filter(
        (pl.col("opens") & form.is_in(orders.implode()))
        | (pl.col("second") & form.is_in(seconds.implode()))
    )["index"].to_numpy()


def _verb_of(word: str) -> str | None:
    verb = listed(word) or listed(with_short_vowels(word))
    return verb if verb and verb not in _AUXILIARIES and is_verb(verb) else None


@lru_cache(maxsize=1 << 16)
def _is_second_person(form: str) -> bool:
    word = form.lower()
    if not word.endswith(("st", "ßt", "zt", "xt")):
        return False
    return bool(_verb_of(word) or (not listed(word) and verb_lemma(word, "", Use(0))))


@lru_cache(maxsize=1 << 16)
def _is_imperative(form: str) -> bool:
    word = with_short_vowels(form.lower())
    if word in _BEFORE_ORDERS or word in PARTICLES:
        return False
    if (verb := _verb_of(word)) is None:
        return any(_verb_of(word + ending) == word + ending for ending in ("en", "n"))
    # "Gib" goes with "gibt", and "rief" with "riefen".
    raised = "i" in word and "e" in stem_of(verb) and listed(word + "en") != verb
    plain = word.removesuffix("e") == stem_of(verb) or word.endswith("le")
    return plain or (raised and listed(word + "t") == verb) or _is_plural(word)


def _is_plural(word: str) -> bool:
    return word.endswith("t") and is_verb(re.sub("e?t$", "en", word))


_TESTS = (_is_imperative, _is_second_person)


def _mend(sentence: list[_Token], verb: int) -> bool:
    """Make this token the verb of its clause, if the clause wants one. Say whether it did."""
    clause = _clause(sentence, verb)
    token = sentence[verb]
    others = [sentence[place] for place in clause if place != verb]
    if any(other.is_verb for other in others):
        return False
    du = next((other for other in others if other.form in ("du", "Du")), None)
    if _is_second_person(token.form) and (du or _continues_du(sentence, clause, verb)):
        if token.is_verb and du and (du.head, du.label) == (verb, "sb"):
            return False
        tag = "VVFIN"
    elif not du and _is_order(sentence, clause, verb):
        has_subject = any(other.label == "sb" for other in others)
        if token.is_verb and not has_subject:
            return False
        tag = "VVIMP"
    else:
        return False
    _rebuild(sentence, clause, verb)
    token.pos, token.tag = "VERB", tag
    return True


def _clause(sentence: list[_Token], verb: int) -> range:
    def ends(place: int) -> bool:
        token, rest = sentence[place], sentence[place + 1 : place + 2]
        joins_verbs = token.tag == "KON" and any(
            place + 1 == verb
            or one.is_verb
            or (one.form.islower() and _verb_of(one.form) and one.tag[0] in "VN")
            for one in rest
        )
        return token.tag.startswith("$") or joins_verbs

    first = next((place + 1 for place in range(verb - 1, -1, -1) if ends(place)), 0)
    return range(first, next(filter(ends, range(verb + 1, len(sentence))), len(sentence)))


def _continues_du(sentence: list[_Token], clause: range, verb: int) -> bool:
    after_und = verb == clause.start > 0 and sentence[verb - 1].tag == "KON"
    return after_und and sentence[verb].form.endswith("st")


def _is_order(sentence: list[_Token], clause: range, verb: int) -> bool:
    token, rest = sentence[verb], sentence[verb + 1 : clause.stop]
    opening = all(one.form.lower() in _BEFORE_ORDERS for one in sentence[clause.start : verb])
    if not (opening and rest and _is_imperative(token.form)):
        return False
    words = [one.form.lower() for one in rest]
    has_subject = words[0] == "der" or {"ich", "er", "man", "wir"}.intersection(words)
    exclaimed = sentence[-1].form == "!"
    if has_subject or (_is_plural(token.form.lower()) and not (exclaimed and verb == 0)):
        return False
    before = sentence[verb - 1].form.lower() if verb else ""
    if before in _BEFORE_ORDERS and (token.form.istitle() or (token.is_verb and before != "bitte")):
        return False  # A noun, or reported speech: "Dann komme das Kind".
    if token.tag == "ADV" and _verb_of(token.form.lower()) is None:
        return False
    if _OBJECT_WORDS.fullmatch(words[0]):
        return True
    if listed(token.form) or listed(token.form.lower() + "m"):  # It may be a noun or an adjective.
        return exclaimed and (token.pos == "VERB" or rest[0].tag in ("ADV", "PTKNEG", "PTKVZ"))
    return rest[0].tag in _AFTER_ORDERS or (exclaimed and _verb_of(token.form.lower()) is not None)


def _rebuild(sentence: list[_Token], clause: range, verb: int) -> None:
    """Hang the clause's phrases under its verb, and the verb where the clause hung."""
    top = min(clause, key=lambda place: _depth(sentence, place))
    above, label = sentence[top].head, sentence[top].label
    for place, token in enumerate(sentence):
        if place not in clause and token.head == top:
            token.head = verb
    phrases = [
        place for place in clause if place != verb and _is_phrase(sentence, clause, place, verb)
    ]
    for place in phrases:
        sentence[place].head = verb
    sentence[verb].head, sentence[verb].label = verb if above == top else above, label
    nominals = []
    for place in phrases:
        token = sentence[place]
        if token.form in ("du", "Du"):
            token.label = "sb"
        elif place == clause[-1] and (token.form in PARTICLES or token.tag == "PTKVZ"):
            token.label = "svp"
        elif token.tag in _NOMINAL:
            nominals.append(place)
        elif token.label != "cp":
            token.label = "mo"
    for place in nominals:
        words = [
            one.form.lower() for one in sentence if one.head == place or one is sentence[place]
        ]
        dative = any(
            re.fullmatch("[md]ir|ihm|ihnen|dem|.*einem|der|.*einer", word) for word in words
        )
        first_of_two = (
            place == nominals[0] and len(nominals) > 1 and sentence[nominals[1]].tag == "NN"
        )
        sentence[place].label = "da" if dative or first_of_two else "oa"


def _is_phrase(sentence: list[_Token], clause: range, place: int, verb: int) -> bool:
    """Say whether a token heads a phrase of the clause, and is no part of another."""
    token = sentence[place]
    if token.head in (place, verb) or token.head not in clause or token.form in ("du", "Du"):
        return True
    across_verb = (token.head < verb) != (place < verb)
    modifies_adjective = token.label == "mo" and sentence[token.head].tag == "ADJA"
    return across_verb or not (token.label in _WITHIN_PHRASES or modifies_adjective)


def _depth(sentence: list[_Token], place: int) -> int:
    depth = 0
    while sentence[place].head != place:
        place, depth = sentence[place].head, depth + 1
    return depth
