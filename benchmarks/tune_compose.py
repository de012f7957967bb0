"""Estimate how compose's signals vary with ratings, for each kind of expression, and save that.

English closed compounds are fitted on LADEC. The other kinds are fitted on the dictionary's
model-labelled ratings, without any expression of a report set. How such a fit stands to people's
ratings is measured where there are both, on LADEC.
"""

import zlib
from pathlib import Path

import numpy as np
import polars as pl
from common import DATA, gold, show

from groundlex._arrays import rows_by
from groundlex._compose import blend
from groundlex._compose.examples import Corpus, Learner
from groundlex._compose.scorer import Scorer
from groundlex._compose.splitting import split
from groundlex._corpus.readers.chunks import Reading
from groundlex._corpus.readers.folders import find_files
from groundlex._evaluation.statistics import spearman
from groundlex._languages.registry import language_of
from groundlex._weights import save_fitted

TUNER, LADEC = "benchmarks/tune_compose.py", "compositionality/ladec-dev"
REPORTS = ("ghost-pv", "reddy", "composigen")
CORPORA = {
    "en": ("wikipedia-1", "wikipedia-2", "wikipedia-3", "oanc", "fiction"),
    "de": ("wikipedia", "wikipedia-2", "klexikon", "tatoeba"),
}
FOLDS, RIDGE = 5, 0.15
EXAMPLES, FEWEST = 10, 5


def rated_items(lang):
    """Return the dictionary's rated expressions that were drawn from corpora and the lexicon."""
    file = Path(__file__).parents[1] / f"recipe/labels/compounds-{lang}.tsv"
    rows = pl.read_csv(file, separator="\t", quote_char=None, infer_schema_length=None)
    reported = pl.concat(gold(f"compositionality/{name}")["expression"] for name in REPORTS)
    language = language_of(lang)
    items = split(language, rows.filter(drawn=1).drop_nulls("head_rating")["expression"])
    kept_out = language.entries.find(split(language, reported))
    items = items.filter(pl.col("entry") >= 0, ~pl.col("entry").is_in(kept_out))
    return items.drop_nulls("head").unique("entry", keep="first", maintain_order=True)


def learned(lang, items):
    files = [DATA / f"text/{lang}/{name}.txt.xz" for name in CORPORA[lang]]
    return Learner(language_of(lang), items).read(Corpus(find_files(files), Reading()), EXAMPLES)


def described(lang, items, learner):
    features, _ = Scorer(language_of(lang), "blend").features(items)
    return features | {
        name: np.where(learner.counts >= FEWEST, values, np.nan)
        for name, values in learner.learned.features.items()
    }


def moments(features, ratings):
    """Return the means, deviations and covariances of columns that have gaps."""
    features = {
        name: one for name, one in features.items() if len(np.unique(one[np.isfinite(one)])) > 1
    }
    table = np.column_stack([*features.values(), *ratings])
    mean, deviation = np.nanmean(table, axis=0), np.nanstd(table, axis=0)
    standard = np.nan_to_num((table - mean) / deviation)
    known = np.isfinite(table) * 1.0
    # Two columns that are seldom there together say little of each other.
    covariance = standard.T @ standard / (known.T @ known + 20 * (1 - np.eye(table.shape[1])))
    values, axes = np.linalg.eigh(covariance)  # Gaps can make a table that no data could have.
    return {
        "features": list(features),
        "ridge": RIDGE,
        "mean": mean.round(3).tolist(),
        "deviation": deviation.round(3).tolist(),
        "covariance": (axes * values.clip(0) @ axes.T).round(3).tolist(),
    }


def at(features, rows):
    return {name: values[rows] for name, values in features.items()}


def held_out(features, ratings, heads, hidden):
    """Estimate each fifth of the heads from the others, without the ``hidden`` features."""
    folds = np.array([zlib.crc32(head.encode()) % FOLDS for head in heads])
    found = blend.Estimates(*np.zeros((2, *ratings.shape)))
    shown = {name: values for name, values in features.items() if not hidden(name)}
    for fold in (folds == one for one in range(FOLDS)):
        fit = moments(at(features, ~fold), ratings[:, ~fold])
        found.expected[:, fold], found.error[:, fold] = blend.estimate(at(shown, fold), fit)
    return found


def is_learned(name):
    return name.endswith(("_context", "_neighbour"))


def is_of_whole(name):
    of_parts = (
        "_frequency",
        "_family",
        "_partners",
        "_size",
        "_placed",
        "_senses",
        "_physical",
        "_cosine",
    )
    return not name.endswith(of_parts)


def figures(kind, way, found, ratings):
    low, high = found.intervals
    rhos = {
        name: spearman(*both)
        for name, *both in zip(blend.TARGETS, found.scores, ratings, strict=True)
    }
    within = ((low <= ratings.clip(0, 1)) & (ratings.clip(0, 1) <= high)).mean()
    return {"kind": kind, "from": way, "n": ratings.shape[1], **rhos, "within interval": within}


def on_scale_of(entered, ratings):
    """Give people's ratings the mean and the spread that the dictionary has for the same words."""
    standard = (ratings - ratings.mean(1, keepdims=True)) / ratings.std(1, keepdims=True)
    return np.nanmean(entered, 1, keepdims=True) + np.nanstd(entered, 1, keepdims=True) * standard


def calibration(found, entered, ratings, fit):
    """Return what people's ratings show of the spread, and of errors with an entry and without."""
    mean, fit = ratings.mean(axis=1, keepdims=True), fit | {"stretch": 1, "errors": [1, 1]}
    mixed = blend.as_people_rate(found, entered, fit).expected
    fit["stretch"] = (ratings - mean).std() / (mixed - mean).std()
    finals = (blend.as_people_rate(found, one, fit) for one in (entered, entered + np.nan))
    fit["errors"] = [((ratings.clip(0, 1) - one.scores) / one.error).std() for one in finals]
    return {name: np.round(fit[name], 3).tolist() for name in ("stretch", "errors")}


def on_people(fit_on_labels):
    """Return the fit on LADEC, the calibration of fits on labels, and the figures of both."""
    language, people = language_of("en"), gold(LADEC)
    items = split(language, people["expression"], people["modifier"], people["head"])
    features, heads = described("en", items, learned("en", items)), items["head_lemma"]
    entered = language.entries.ratings(items["entry"].to_numpy())
    columns = people.select("rating", "modifier_rating", "head_rating")
    ratings = on_scale_of(entered, columns.to_numpy().T)
    fit, found = moments(features, ratings), held_out(features, ratings, heads, is_learned)
    fit |= calibration(found, entered, ratings, fit)
    plain = {name: values for name, values in features.items() if not is_learned(name)}
    by_labels = blend.estimate(plain, fit_on_labels)
    of_labels = calibration(by_labels, entered, ratings, fit_on_labels)
    ways = {
        "parts": (held_out(features, ratings, heads, is_of_whole), entered + np.nan, fit),
        "all but the entry": (found, entered + np.nan, fit),
        "all": (found, entered, fit),
        "all, fitted on labels": (by_labels, entered, fit_on_labels | of_labels),
    }
    rows = [figures("LADEC", way, blend.as_people_rate(*its), ratings) for way, its in ways.items()]
    return fit, of_labels, rows


def main():
    fits, centres, rows = {}, {}, []
    for lang in CORPORA:
        language, items = language_of(lang), rated_items(lang)
        learner = learned(lang, items)
        centres[lang] = learner.contexts[learner.counts >= FEWEST].mean(axis=0).round(4).tolist()
        save_fitted("contexts", centres, tuner=TUNER, sets=[f"text/{one}" for one in centres])
        every = described(lang, items, learner)
        for kind, chosen in sorted(rows_by(blend.kinds_of(items, language)).items()):
            features, heads = at(every, chosen), items[chosen]["head_lemma"]
            ratings = language.entries.ratings(items["entry"].to_numpy()[chosen])
            fits[kind] = moments(features, ratings)
            for way, hidden in {"parts": is_of_whole, "all but the entry": is_learned}.items():
                rows.append(figures(kind, way, held_out(features, ratings, heads, hidden), ratings))
    show("Against the labels, cross-validated by head", pl.DataFrame(rows).drop("within interval"))
    general, of_labels, rows = on_people(fits[blend.GENERAL])
    show("Against people, cross-validated by head", rows)
    fits = {kind: fit | of_labels for kind, fit in fits.items()} | {blend.GENERAL: general}
    sets = [LADEC, *(f"recipe/labels/compounds-{lang}" for lang in CORPORA)]
    save_fitted("compose", fits, tuner=TUNER, sets=sets)


if __name__ == "__main__":
    main()
