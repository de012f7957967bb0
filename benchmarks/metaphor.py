"""`paraphrase` and `check`."""

import re

import numpy as np
import polars as pl
from common import DATA, GOLD, WORK, brown, labels, main, read, retrained_without, show, timed

import groundlex
from groundlex._corpus.parser import Parser

model = groundlex.load()


def prose(words=100_000):
    """The flags' thresholds were set on the other half of these files."""
    return brown("abcfgklnp", words, skip=1)


def paraphrases():
    for name in ("munch-dev", "munch-test"):
        found = groundlex.evaluate(
            "paraphrase", GOLD / f"paraphrase/{name}.tsv", methods=["lsp", "isp", "mle", "blend"]
        )
        show(name, found.frame.drop("gold", "against"))


def detection():
    models = {"bundled": model, "without pictures": retrained_without("pictures")}
    frames = [
        groundlex.evaluate(
            "paraphrase", GOLD / "paraphrase/moh-x-detection.tsv", model=one
        ).frame.with_columns(method=pl.lit(name))
        for name, one in models.items()
    ]
    show("MOH-X", pl.concat(frames))


def false_alarms(judge, lines):
    flags = judge.check(text="\n".join(lines)).frame.filter(flag="implausible")
    return 1000 * flags.height / sum(len(line.split()) for line in lines)


def recipes():
    lines = read(DATA / "text/en/stories-recipes.txt.xz").splitlines()
    kitchen = r"(?i)\b(add|stir|bake|boil|simmer|chop|oven|pan|minutes|mix|serve|heat|pour)\b"
    near = np.convolve([bool(re.search(kitchen, line)) for line in lines], np.ones(21) / 21, "same")
    return [line for line, share in zip(lines, near, strict=True) if share > 0.4]


def implausible():
    rows = labels("sentences-report").with_row_index("line", 1)
    flags = model.check(text="\n".join(rows["sentence"])).frame.filter(flag="implausible")
    rows = rows.with_columns(flagged=pl.col("line").is_in(flags["line"].implode()))
    show("Sentences flagged", rows.group_by("kind").agg(pl.len(), pl.mean("flagged")).sort("kind"))
    print(f"Flags in 1,000 words of the Brown corpus: {false_alarms(model, prose()):.2f}")


def unseen_recipes():
    rate = false_alarms(retrained_without("stories-recipes"), recipes())
    print(f"Flags in 1,000 words of recipes that were left out of the model: {rate:.2f}")


def figurative():
    """Print 50 flags to be read, from kinds of text that no threshold was set on."""
    flags = model.check(text="\n".join(brown("dehjmr", 100_000))).frame.filter(flag="figurative")
    print(f"{flags.height} figurative flags in 100,000 words. A sample:")
    for row in flags.sample(50, seed=0).iter_rows(named=True):
        print(
            f"- {row['verb']} + {row['noun']}: "
            f"…{row['sentence'][max(0, row['verb_start'] - 45) : row['verb_start'] + 55]}…"
        )


def speed():
    lines, parser = prose(), Parser("en_core_web_md")
    (WORK / "prose.txt").write_text("\n".join(lines))
    parser.parse(lines)  # So that both find the pipeline loaded, and its tokenizer's cache filled.
    parsing, checking = (
        timed(lambda: parser.parse(lines))[1],
        timed(lambda: model.check(WORK / "prose.txt", jobs=1))[1],
    )
    show(
        "100,000 words, processor seconds",
        [{"parsing": parsing, "check": checking, "times": checking / parsing}],
    )


if __name__ == "__main__":
    main(paraphrases, detection, implausible, unseen_recipes, figurative, speed)
