"""Korean, for CoNLL-U. Its treebanks list a word's morphemes as the lemma, and tag each of them."""

import re
from functools import lru_cache

import numpy as np
import polars as pl

from groundlex._languages.generic import Language

# The tags of KAIST are in lower case, and those of Sejong in capitals.
_ENDING = re.compile(r"[jeJE]\w*|VCP")
_CASE = re.compile(r"jc[amt]|JK[BG]")
_KINDS = {
    "VERB": r"pv.|px|xsv|VV|VX|XSV",
    "ADJ": r"pa.|xsm|VA|XSA",
    "PROPN": r"nq|NNP",
    "PRON": r"np.|NP",
    "NUM": r"nn.|NR|SN",
    "NOUN": r"n[cb]\w+|NN[GB]",
}
_PLURAL, _CITATION = "들", "다"
_AFTER_VOWELS = {"와": "과"}  # Other particles lose their first syllable there.
_BY_ENDING = ("ADV", "CCONJ", "SCONJ", "VERB")  # A noun is tagged so for its particle or copula.
_COLUMNS = ("lemma", "pos", "label", "features")


class Korean(Language):
    names = ("korean",)

    def unsegmented(self, tokens: pl.DataFrame) -> pl.DataFrame:
        has_object = np.zeros(tokens.height, bool)
        objects = (tokens["label"] == "obj").arg_true().to_numpy()
        has_object[objects + tokens["head"].to_numpy()[objects]] = True
        words = tokens.select("form", "tag", *_COLUMNS, has_object=has_object)
        rows = [_word(*row) for row in words.iter_rows()]
        return tokens.with_columns(
            pl.DataFrame(rows, dict.fromkeys(_COLUMNS, pl.String), orient="row")
        )


@lru_cache(maxsize=1 << 17)
def _word(
    form: str, tag: str, lemma: str, pos: str, label: str, features: str, has_object: bool
) -> tuple[str, str, str, str]:
    morphemes, tags = lemma.split("+"), tag.split("+")
    if len(morphemes) != len(tags):
        return morphemes[0], pos, label, features
    end = next((at for at in range(1, len(tags)) if _ENDING.fullmatch(tags[at])), len(tags))
    stem = morphemes[: end - (end > 1 and morphemes[end - 1] == _PLURAL)]
    kind = next(filter(None, map(_kind, tags[:end][::-1])), None)
    endings = list(zip(morphemes[end:], tags[end:], strict=True))
    is_predicate = kind in ("VERB", "ADJ")
    if is_predicate and pos == "NOUN" and not has_object:  # A verbal noun.
        particles = "".join(text for text, name in endings if name[0] in "jJ")
        return form.removesuffix(particles), pos, label, features
    if kind and is_predicate:
        return "".join(stem) + _CITATION, pos if pos == "AUX" else kind, label, features
    if case := next((text for text, name in endings if _CASE.fullmatch(name)), None):
        features = f"Case={_AFTER_VOWELS.get(case, case.removeprefix('으'))}"
        label = "obl" if label in ("advcl", "advmod", "dislocated") else label
    return "".join(stem), kind if kind and pos in _BY_ENDING else pos, label, features


def _kind(tag: str) -> str | None:
    return next((kind for kind, tags in _KINDS.items() if re.fullmatch(tags, tag)), None)


LANGUAGE = Korean
