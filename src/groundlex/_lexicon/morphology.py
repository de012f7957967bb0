"""WordNet's own way from a form to its entries."""

import re
from functools import cache

import polars as pl

from groundlex._lexicon.wordnet import Lexicon, lexicon

# WordNet's rules of detachment.
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}

_DOUBLES = re.compile(r"(^|[^aeiou])[aeiou][^aeiouwxy]$")  # Like hop, which gives hopping.


def bases(form: str, pos: str, words: Lexicon) -> list[str]:
    """Return what a lower-case form may be inflected from, whether the lexicon has it or not."""
    if irregular := words.exceptions.get((form, pos)):
        return irregular
    return detached(form, pos)


def doubles(lemma: str) -> bool:
    """Say whether a word of one syllable doubles its last letter, as hop does in hopping."""
    return bool(re.fullmatch("[^aeiouy]*[aeiou][^aeiouwxy]", lemma))


def detached(form: str, pos: str) -> list[str]:
    """Return a form without each regular ending that it may have."""
    return [form[: -len(ending)] + new for ending, new in _RULES[pos] if form.endswith(ending)]


def stems(form: str, pos: str, words: Lexicon) -> list[str]:
    """Return every lemma in the lexicon that this lower-case form may be, itself first."""
    index = words.index(pos)
    return [stem for stem in dict.fromkeys([form, *bases(form, pos, words)]) if stem in index]


def entries_of(forms: pl.Series, entries: pl.DataFrame) -> pl.DataFrame:
    """Find many forms and their ``bases`` among some entries, under all parts of speech.

    Return each form's ``place``, an ``entry``, and whether the form is ``inflected``.
    """
    words, typed = lexicon(), forms.to_frame("form").with_row_index("place")
    rows = [
        (place, pos, base)
        for pos in _RULES
        for place, form in typed.filter(_may_be_inflected(pos)).iter_rows()
        for base in bases(form, pos, words)
    ]
    schema = {"place": pl.UInt32, "pos": pl.String, "lemma": pl.String}
    as_lemmas = typed.join(entries, left_on="form", right_on="lemma")
    as_forms = pl.DataFrame(rows, schema, orient="row").join(entries, on=["pos", "lemma"])
    both = pl.concat(
        [
            as_lemmas.select("place", "entry", inflected=False),
            as_forms.select("place", "entry", inflected=True),
        ]
    )
    return both.unique(["place", "entry"], keep="first")


@cache
def _may_be_inflected(pos: str) -> pl.Expr:
    """Most forms have no bases, and are passed over at once."""
    irregular = pl.Series([form for form, kind in lexicon().exceptions if kind == pos])
    endings = (pl.col("form").str.ends_with(ending) for ending, _ in _RULES[pos])
    return pl.any_horizontal(pl.col("form").is_in(irregular.implode()), *endings)


def best_stem(form: str, pos: str, words: Lexicon, *, inflected: bool) -> str | None:
    """Return the likeliest lemma in the lexicon. ``inflected`` is a tagger's opinion."""
    candidates = stems(form, pos, words)
    if len(candidates) < 2:
        return candidates[0] if candidates else None

    def count(lemma: str) -> int:
        return int(words.entry_count[words.index(pos)[lemma]])

    others = [stem for stem in candidates if stem != form]
    others = [stem for stem in others if not (f"{stem}e" in others and _DOUBLES.search(stem))]
    stem = max(others, key=count)
    if candidates[0] != form:
        return stem
    if pos == "n":
        # WordNet lists many plurals (eyes, men) for one rare sense, and taggers misjudge others
        # (species), so frequency decides.
        plural = not form.endswith("ss") and len(stem) > 2
        return stem if plural and count(stem) + inflected / 2 > count(form) else form
    return stem if inflected and form not in words.exceptions.get((form, pos), ()) else form
