"""Subjects and objects that their case or their place shows to be misread."""

import numpy as np
import polars as pl

from groundlex._arrays import Array

_STEM = "(?:d|[kmds]?ein|ihr|unser|eur|dies|jed|jen|welch)"
_NOMINATIVES = ("ich", "du", "er", "wir", "man", "wer")
_ACCUSATIVES = ("mich", "dich", "ihn", "wen", "sich")
_DATIVES = ("mir", "dir", "ihm", "wem", "denen")
_LONGEST_CHAIN = 3  # Auxiliaries, as in "soll gemacht worden sein".


def with_checked_roles(tokens: pl.DataFrame) -> pl.DataFrame:
    return _without_dative_reflexives(_by_case(_with_second_clauses(tokens)))


def _without_dative_reflexives(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "putzt sich die Zähne" the teeth are the object, and *sich* is no further participant."""
    head = np.arange(tokens.height) + tokens["head"].to_numpy()
    direct, indirect = ((tokens["label"] == name).to_numpy() for name in ("oa", "da"))
    reflexive = (tokens["tag"] == "PRF").to_numpy()
    beside_object = reflexive & (direct | indirect) & _marked(head, direct & ~reflexive)[head]
    return tokens.with_columns(tokens["label"].clone().scatter(np.flatnonzero(beside_object), "ep"))


def _with_second_clauses(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "spielen Fußball und essen Äpfel", the second verb may be joined to the first object."""
    index = np.arange(tokens.height)
    head, label = index + tokens["head"].to_numpy(), tokens["label"]
    finite, is_object = _finite(tokens), (label == "oa").to_numpy()
    seconds = np.flatnonzero(finite & (label == "cj").to_numpy() & (head == index - 1))
    seconds = seconds[(label == "cd").to_numpy()[seconds - 1]]
    joined_to = head[seconds - 1]
    firsts = np.where(is_object[joined_to], head[joined_to], joined_to)
    seconds, firsts = seconds[finite[firsts]], firsts[finite[firsts]]
    head[seconds - 1] = firsts

    second = np.full(tokens.height, tokens.height)
    second[firsts] = seconds
    beyond = is_object & (index > second[head])
    moved = beyond & _marked(head, is_object & ~beyond)[head]
    head[moved] = second[head[moved]]
    return tokens.with_columns(head=(head - index).astype(np.int32))


def _by_case(tokens: pl.DataFrame) -> pl.DataFrame:
    """Give a phrase the role that its case demands, and its old role to the one that had that."""
    head = np.arange(tokens.height) + tokens["head"].to_numpy()
    label, clause = tokens["label"].clone(), _clauses(tokens, head)
    subject, direct, indirect = ((label == name).to_numpy() for name in ("sb", "oa", "da"))
    nominative, accusative, dative = _cases(tokens, head)
    oblique = accusative | dative

    def in_clause(wanted: Array) -> Array:
        return np.asarray(_marked(clause, wanted)[clause])

    no_subject = subject & oblique
    is_subject = (direct | indirect) & nominative & _finite(tokens)[clause]
    is_subject &= ~in_clause(subject & nominative) & (direct | ~in_clause(subject & ~oblique))
    # Of two subjects, the relative pronoun is the object: "die Zeitung, die mein Vater kauft".
    relative = (tokens["tag"] == "PRELS").to_numpy()
    is_outdone = relative & (tokens["form"] != "der").to_numpy()
    is_outdone &= in_clause(subject & ~relative & ~oblique) & ~in_clause(direct)
    displaced = subject & (in_clause(is_subject) | is_outdone)
    heir = direct & ~oblique & in_clause(no_subject)
    heir &= ~in_clause(is_subject | (subject & ~oblique))
    for name, wanted in {
        "oa": no_subject | displaced,
        "da": no_subject & dative,
        "sb": is_subject | heir,
    }.items():
        label.scatter(np.flatnonzero(wanted), name)
    return tokens.with_columns(label)


def _cases(tokens: pl.DataFrame, head: Array) -> tuple[Array, Array, Array]:
    """Say which tokens head a nominative, an accusative and a dative, by their small words."""
    word, features = pl.col("form").str.to_lowercase(), pl.col("features")
    plural = features.str.contains("Number=Plur") & word.str.ends_with("n")
    signs = tokens.select(
        word.is_in(_NOMINATIVES).alias("nominative"),
        word.is_in(_ACCUSATIVES).alias("accusative"),
        word.is_in(_DATIVES).alias("dative"),
        er=word.str.contains(f"^{_STEM}er$"),
        en=word.str.contains(f"^{_STEM}en$"),
        em=word.str.contains(f"^{_STEM}em$"),
        attribute=(pl.col("label") == "nk") & (pl.col("pos") == "DET"),
        # Before any other noun, "der" marks a dative or a genitive.
        masculine=features.str.contains("Case=Nom.Gender=Masc.Number=Sing"),
        plural=plural,
    )
    nominative, accusative, dative, er, en, em, attribute, masculine, is_plural = (
        sign.to_numpy() for sign in signs
    )
    with_er, with_en, with_em = (_marked(head, attribute & ending) for ending in (er, en, em))
    return (
        nominative | (with_er & masculine),
        accusative | (en & ~_marked(head, attribute)) | with_en,  # "Die einen" may be a subject.
        dative | em | with_em | (with_en & is_plural),
    )


def _clauses(tokens: pl.DataFrame, head: Array) -> Array:
    """Return each token's head, or the highest auxiliary above that."""
    governed = (tokens["label"] == "oc").to_numpy() & ~_finite(tokens)
    governed &= (tokens["pos"] == "AUX").to_numpy()[head]
    for _ in range(_LONGEST_CHAIN):
        head = np.where(governed[head], head[head], head)
    return head


def _finite(tokens: pl.DataFrame) -> Array:
    return tokens["tag"].str.contains("^V.(FIN|IMP)").to_numpy()


def _marked(rows: Array, wanted: Array) -> Array:
    """Say which tokens are among the wanted ``rows``."""
    return np.bincount(rows[wanted], minlength=len(rows)) > 0
