"""`paraphrase` and `check`."""

import re

import numpy as np
import polars as pl
from common import (
    DATA,
    GOLD,
    WORK,
    brown,
    labels,
    main,
    marked,
    read,
    retrained_without,
    show,
    timed,
)

import groundlex
from groundlex._corpus.parser import Parser

model = groundlex.load()


def prose(words=100_000):
    """The flags' thresholds were set on the other half of these files."""
    return brown("abcfgklnp", words, skip=1)


def paraphrases():
    sets = {name: GOLD / f"paraphrase/{name}.tsv" for name in ("munch-dev", "munch-test")}
    for name, table in sets.items():
        found = groundlex.evaluate("paraphrase", table, methods=["lsp", "isp", "mle", "blend"])
        show(name, found.frame.drop("gold", "against"))
    ours = labels("paraphrases-report")
    show("Our own", groundlex.evaluate("paraphrase", ours, methods="blend").frame)
    verbs = ours.filter(pl.col("relation") != "amod")
    show("Their verbs", groundlex.evaluate("paraphrase", verbs, methods=["mle", "blend"]).frame)


def detection():
    names = [
        "paraphrase/moh-x-detection.tsv",
        "metaphor/tsvetkov-adjectives-train.tsv",
        "metaphor/vua-verbs-train.tsv.xz",
    ]
    show("Detection", groundlex.evaluate("metaphor", [GOLD / name for name in names]).frame)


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
    """Print 100 flags to be judged, from files of every genre that nothing was fitted on."""
    lines = [*prose(65_000), *brown("dehjmr", 35_000)]
    flags = model.check(text="\n".join(lines)).frame.filter(flag="figurative")
    print(f"{flags.height} figurative flags in 100,000 words. A sample:")
    for row in flags.sample(100, seed=1).iter_rows(named=True):
        before, after = row["sentence"][: row["verb_start"]], row["sentence"][row["verb_start"] :]
        print(f"- {before[-90:]}[{after.replace(row['verb'], row['verb'] + ']', 1)[:90]}")


def vivid():
    rows = marked("vivid-report").with_columns(line=2 * pl.int_range(pl.len()) + 1)
    flags = model.check(text="\n\n".join(rows["sentence"])).frame.select("line", "start", "flag")
    found = rows.join(flags, on=["line", "start"], how="left")
    shares = {
        name: pl.col("flag").eq_missing(name).mean() for name in ("figurative", "implausible")
    }
    show("Marked verbs flagged", found.group_by("kind").agg(pl.len(), **shares).sort("kind"))


def speed():
    lines, parser = prose(), Parser("en_core_web_md")
    (WORK / "prose.txt").write_text("\n".join(lines))
    parser.parse(lines)  # So that both find the pipeline loaded, and its tokenizer's cache filled.
    parsing = timed(lambda: parser.parse(lines))[1]
    first, again = (timed(lambda: model.check(WORK / "prose.txt", jobs=1))[1] for _ in range(2))
    rows = {"the first call, which loads the model": first, "the second": again}
    show(
        f"100,000 words, processor seconds; parsing takes {parsing:.2f}",
        [{"check": name, "seconds": one, "times": one / parsing} for name, one in rows.items()],
    )


if __name__ == "__main__":
    main(paraphrases, detection, implausible, unseen_recipes, figurative, vivid, speed)
