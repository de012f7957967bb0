"""`paraphrase` and `check`."""

import random
import re

import numpy as np
import polars as pl
from common import DATA, GOLD, WORK, main, read, retrained_without, show, timed

import groundlex
from groundlex._corpus.parser import Parser
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally
from groundlex._lexicon.compile import nltk_data
from groundlex._metaphor.flags import arguments, judged

model = groundlex.load()


def brown(kinds, words, skip=0):
    """Prose that the bundled model has never seen: paragraphs of the Brown corpus."""
    files = [
        file
        for file in sorted((nltk_data() / "corpora/brown").glob("c???"))
        if file.name[1] in kinds
    ]
    lines = [
        re.sub(r"/\S+|``|''", "", line)
        for file in files[skip::2]
        for line in file.read_text().splitlines()
    ]
    lines = [
        re.sub(r" ([,.;:?!])", r"\1", " ".join(line.split())) for line in lines if line.strip()
    ]
    random.Random(0).shuffle(lines)
    return lines[: np.searchsorted(np.cumsum([len(line.split()) for line in lines]), words)]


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


def implausible_rates(judge, lines):
    """Swap each object for another object of the same text, drawn by type, and judge it again."""
    pairs = arguments(
        Reader("en").read((Chunk("text", "text", 1, "\n".join(lines).encode()),), Tally())
    )
    objects = pairs.filter(relation="obj")
    known = judge.preferences.vocabulary
    pools = {
        "the text's nouns": objects["dependent"].unique().sort(),
        **{
            f"the top {size:,}": known.lemmas(np.array(known.span("n")[:size]))
            for size in (5000, 20_000)
        },
    }
    odd = judged(judge.preferences, pairs)["flag"].eq_missing("implausible").sum()
    row = {
        "words": (words := sum(len(line.split()) for line in lines)),
        "flags in 1,000 words": 1000 * odd / words,
    }
    for name, pool in pools.items():
        swapped = objects.with_columns(
            dependent=pool.sample(objects.height, with_replacement=True, seed=0)
        )
        row[f"found: {name}"] = (
            judged(judge.preferences, swapped)["flag"].eq_missing("implausible").mean()
        )
    return row


def recipes():
    lines = read(DATA / "text/en/stories-recipes.txt.xz").splitlines()
    kitchen = r"(?i)\b(add|stir|bake|boil|simmer|chop|oven|pan|minutes|mix|serve|heat|pour)\b"
    near = np.convolve([bool(re.search(kitchen, line)) for line in lines], np.ones(21) / 21, "same")
    return [line for line, share in zip(lines, near, strict=True) if share > 0.4]


def implausible():
    rows = [
        {"text": "Brown corpus"} | implausible_rates(model, prose()),
        {"text": "recipes, left out of the model"}
        | implausible_rates(retrained_without("stories-recipes"), recipes()),
    ]
    show('"Implausible" flags', rows)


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
    main(paraphrases, detection, implausible, figurative, speed)
