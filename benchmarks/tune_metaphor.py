"""Fit how figurative a pair is, then a word in its sentence, and then which are flagged as vivid.

Each step rests on the one before. Figures are cross-validated: by word, or for VUA by text.
"""

import zlib

import numpy as np
import polars as pl
import torch
from common import GOLD, brown, gold, labels, main, marked, read, show
from networks import Fitted, minimise, tensor
from sklearn.metrics import roc_auc_score

import groundlex
from groundlex._corpus.readers.tally import Tally
from groundlex._evaluation.statistics import with_median
from groundlex._events.clauses import from_clauses, line_shards
from groundlex._events.fit import fits
from groundlex._metaphor import checking, context, metaphoricity
from groundlex._preferences.network import CONSTANT
from groundlex._preferences.pair_reading import read_pairs
from groundlex._weights import save_fitted

TUNER, FOLDS = "benchmarks/tune_metaphor.py", 5
PROSE = {
    "vivid-prose-tune": ("abcfgklnp", 300_000, 0),
    "vivid-technical-tune": ("dehjmr", 150_000, 1),
}
WORN = 0.2  # How far a worn metaphor deserves a flag.
THRESHOLD = 0.1  # Chosen from the table that `vivid` prints: nine flags in ten are figurative.
model = groundlex.load().preferences


def fitted(table, wanted, groups, *, hidden, decay, say=None):
    """Return a network fitted on all rows, and each row's value from one that did not see it."""
    x, y = tensor(table), tensor(wanted)
    say = torch.ones(len(y)) if say is None else tensor(say)

    def fit(rows):
        torch.manual_seed(0)
        network = Fitted(table, table.columns, hidden)
        error = torch.nn.BCEWithLogitsLoss(say[rows])
        some = x[rows]
        minimise(lambda: error(network(some), y[rows]), [network], decay)
        return network

    folds = np.array([zlib.crc32(str(group).encode()) % FOLDS for group in groups])
    held_out = [fit(folds != fold)(x).detach().numpy() for fold in range(FOLDS)]
    return fit(folds >= 0), np.choose(folds, held_out)


def of_every_row(values, known):
    """Rows that are not known count as they do in `evaluate`."""
    every = np.full(len(known), np.nan)
    every[known] = values
    return with_median(every)


def pairs():
    ours = labels("figurative-pairs-tune").with_columns(metaphorical=pl.col("use") != "literal")
    typed = labels("paraphrases-tune").with_columns(metaphorical=True)
    sets = {
        "corpus pairs": ours,
        "typed metaphors": typed,
        "MUNCH": gold("paraphrase/munch-dev").with_columns(metaphorical=True),
        "Tsvetkov": gold("metaphor/tsvetkov-adjectives-train"),
    }
    rows = pl.concat(
        [one.with_columns(set=pl.lit(name)) for name, one in sets.items()], how="diagonal_relaxed"
    )
    as_read = read_pairs(model, rows["head"], rows["dependent"], rows["relation"])
    sides, known = (as_read.head.numbers, as_read.dependent.numbers), as_read.is_known
    words, nouns = np.where(rows["relation"] == "amod", sides[::-1], sides)
    asked = metaphoricity.Pairings(words[known], as_read.relations.filter(known), nouns[known])
    table = pl.DataFrame(metaphoricity.features(model, asked, metaphoricity.matches(model, asked)))
    some = rows.filter(known)
    # Tsvetkov's adjectives were picked for having both uses, so they say little about the rest.
    say = np.where(some["set"] == "Tsvetkov", 0.5, 1)
    network, values = fitted(table, some["metaphorical"], asked.word, hidden=3, decay=5e-4, say=say)
    every = of_every_row(values, known)
    for (name,), one in rows.with_columns(value=every).group_by("set", maintain_order=True):
        right = ((one["value"] > 0) == one["metaphorical"].cast(bool)).mean()
        area = (
            roc_auc_score(one["metaphorical"], one["value"])
            if one["metaphorical"].n_unique() > 1
            else np.nan
        )
        print(f"{name}: AUC {area:.3f}, right at a half {right:.3f}")
    used = [
        "benchmarks/labels/figurative-pairs-tune",
        "benchmarks/labels/paraphrases-tune",
        "metaphor/tsvetkov-adjectives-train",
        "paraphrase/munch-dev",
    ]
    save_fitted("metaphoricity", network.saved(), tuner=TUNER, sets=used)


def described_words(sentences):
    """Return the features of each known verb and adjective, after its place and its number."""
    frames = []
    for text in checking.texts(model, line_shards(sentences), None, None, Tally()):
        words = context.Words.of(model, text)
        arguments = from_clauses(model, text.pairs)
        found, _ = context.features(model, text, words, arguments, fits(model, arguments).log_odds)
        tokens = text.tokens[words.token]
        places = {
            "sentence": sentences.gather(tokens["line"]),
            "start": text.starts(words.token),
            "word": words.number,
        }
        frames.append(pl.DataFrame(places | found).filter(words.number >= 0))
    return pl.concat(frames)


def described(rows):
    """Add the features of the word that has the character ``start`` of each ``sentence``."""
    words = described_words(rows["sentence"].unique(maintain_order=True))
    return rows.join(
        words, on=["sentence", "start"], how="left", maintain_order="left"
    ), words.columns[3:]


def in_text():
    """A plain weighted sum: VUA's terms allow a few dozen weights."""
    lines = read(GOLD / "metaphor/vua-verbs-train.tsv.xz").encode()
    rows = pl.read_csv(lines, separator="\t", quote_char=None)
    before = pl.col("sentence").str.split(" ").list.head(pl.col("token")).list.join(" ")
    rows, names = described(
        rows.with_columns(start=(before.str.len_chars() + (pl.col("token") > 0)).cast(pl.Int64))
    )
    known = rows["word"].is_not_null().to_numpy()
    some = rows.filter(known)
    table = some.select(
        name
        for name in names
        if name in ("its_figurative", "its_literal", "its_vivid") or not name.startswith("its_")
    )
    network, values = fitted(table, some["metaphorical"], some["text"], hidden=0, decay=1e-4)
    for name, found in {
        "metaphoricity": values,
        "the word's share alone": some["strict_share"].to_numpy(),
    }.items():
        area = roc_auc_score(rows["metaphorical"], of_every_row(found, known))
        print(f"VUA, {name}: AUC {area:.3f}, coverage {known.mean():.3f}")
    print(f"{table.width + 1} weights")
    save_fitted(
        "metaphoricity-in-text", network.saved(), tuner=TUNER, sets=["metaphor/vua-verbs-train"]
    )


def sound_and_absurd():
    """No verb of these sentences is a metaphor, however odd."""
    sentences = labels("sentences-tune").filter(pl.col("kind") != "metaphor").select("sentence")
    found = described_words(sentences["sentence"].unique(maintain_order=True))
    return found.filter(~pl.col("adjective")).with_columns(kind=pl.lit("literal"))


def vivid():
    """Words of prose were labelled at the rate ``drawn``, the likelier ones more often."""
    prose = [
        labels(name).with_columns(sentence=pl.Series(brown(*part)).gather(labels(name)["line"]))
        for name, part in PROSE.items()
    ]
    rows = pl.concat([*prose, marked("vivid-tune")], how="diagonal_relaxed")
    every, names = described(rows)
    rows = pl.concat([every.drop_nulls("word"), sound_and_absurd()], how="diagonal_relaxed")
    table = rows.select(names).cast(pl.Float32)
    table = table.with_columns(
        figurative=context.figurative({one.name: one.to_numpy() for one in table})
    )
    in_prose, kind = rows["line"].is_not_null().to_numpy(), rows["kind"].to_numpy()
    say = np.where(in_prose, np.where(kind == "literal", 1.5, 1), 1.5)
    network, values = fitted(
        table,
        (kind == "vivid") + WORN * (kind == "worn"),
        rows["word"],
        hidden=8,
        decay=3e-3,
        say=say,
    )
    curve, stands_for = [], 1 / rows["drawn"].fill_null(np.inf).to_numpy()
    written = every.filter(pl.col("line").is_null(), kind="vivid").height
    for threshold in np.arange(-1, 2, 0.2):
        flagged = values > threshold
        flags = stands_for @ flagged
        curve.append(
            {
                "threshold": threshold,
                "flags in 1,000 words": 1000 * flags / sum(part[1] for part in PROSE.values()),
                "figurative": stands_for @ (flagged & (kind != "literal")) / flags,
                "vivid": stands_for @ (flagged & (kind == "vivid")) / flags,
                "written vivid found": (flagged & ~in_prose & (kind == "vivid")).sum() / written,
                "written literal flagged": flagged[~in_prose & (kind == "literal")].mean(),
            }
        )
    show("Cross-validated", curve)
    weights = network.saved()
    weights[CONSTANT][0] = round(weights[CONSTANT][0] - THRESHOLD, 4)
    save_fitted(
        "vividness",
        weights,
        tuner=TUNER,
        sets=[f"benchmarks/labels/{name}" for name in ("vivid-tune", *PROSE, "sentences-tune")],
    )


if __name__ == "__main__":
    main(pairs, in_text, vivid)
