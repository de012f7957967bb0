"""What the benchmarks share: the data folder, timing, and the table that they print."""

import os
import random
import re
import resource
import subprocess
import sys
import tarfile
import time
from collections import namedtuple
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np
import polars as pl

import groundlex
from groundlex._lexicon.compile import nltk_data
from groundlex._preferences.parts import table_files
from groundlex._streams import open_binary
from groundlex._tables.layout import aligned
from groundlex._training.adaptation import Inheritance
from groundlex._training.classes import described, noun_classes

if "GROUNDLEX_DATA" not in os.environ:
    sys.exit("Set GROUNDLEX_DATA to the folder of corpora and ratings (see docs/benchmarks.md).")
DATA = Path(os.environ["GROUNDLEX_DATA"])
GOLD = DATA / "gold"
CAPTIONS = [DATA / f"captions/en/{name}.txt.xz" for name in ("coco", "msrvtt", "activitynet")]
GROUNDLEX = [sys.executable, "-m", "groundlex"]
ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

Cost = namedtuple("Cost", "wall cpu megabytes")

_work = TemporaryDirectory()
WORK = Path(_work.name)


def read(path):
    with open_binary(str(path)) as stream:
        return stream.read().decode()


def gold(name):
    return pl.read_csv(
        GOLD / f"{name}.tsv", separator="\t", infer_schema_length=None, quote_char=None
    )


def labels(name):
    """Return one of our own sets, which are model-labelled."""
    file = Path(__file__).with_name("labels") / f"{name}.tsv"
    return pl.read_csv(file, separator="\t", quote_char=None)


def marked(name):
    """Return one of our sets of sentences, with the ``start`` of the word that is in brackets."""
    before = pl.col("sentence").str.extract(r"^([^\[]*)\[").str.len_chars().cast(pl.Int64)
    return labels(name).with_columns(
        pl.col("sentence").str.replace_all(r"[\[\]]", ""), start=before
    )


def tag_sets(name):
    """Yield our labelled tags: the whole set, the tag's place in it, and its right synsets."""
    rows = labels(name).drop_nulls()
    if "file" not in rows.columns:
        for tags, tag, synsets in rows.iter_rows():
            tags = re.split(" *, *", tags)
            yield tags, tags.index(tag), synsets.split()
        return
    files = {file.name.split(".")[0]: read(file).split("\n") for file in (DATA / "tags").iterdir()}
    for file, line, place, synsets in rows.iter_rows():
        yield [tag for tag in files[file][line - 1].split("\t") if tag], place, synsets.split()


def sentences_of(treebank):
    lines = read(DATA / f"treebanks/{treebank}.conllu.xz").splitlines()
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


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


@cache
def pictures(archive):
    with tarfile.open(DATA / "images" / archive) as opened:
        opened.extractall(WORK, filter="data")
    return WORK / archive.split(".")[0]


def icons():
    return pictures("icons.tar.xz")


@cache
def retrained_without(*names):
    """Return the bundled model as it would be without some sources, with the same teachers."""
    texts = [
        path
        for path in [*(DATA / "text/en").iterdir(), *DATA.glob("treebanks/en_*")]
        if path.name.split(".")[0] not in names
    ]
    pictures = {} if "pictures" in names else {"captions": CAPTIONS, "tags": DATA / "tags"}
    model = groundlex.train(
        text=sorted(texts),
        min_count=20,
        parser="en_core_web_lg",
        keep_parses=True,
        text_vectors="en_core_web_lg",
        **pictures,
    )
    bundled = Inheritance(groundlex.load().preferences, model.preferences.vocabulary)
    files = model.folder.files() | table_files(
        bundled.teachers, {"teachers": bundled.company["teachers"]}
    )
    return groundlex.Model.unsaved(model.folder.manifest, files)


def with_classes(classes, features, seed=0):
    """Return the bundled model with other noun classes, made from its own counts."""
    model = groundlex.load()
    known = model.preferences
    counts = described(
        {one: known.pairs(one) for one in known.relations}, known.vocabulary, features, 1
    )
    labels, clustered = noun_classes(counts, known.vocabulary.in_text, classes, seed)
    words = model.folder.frame("words").with_columns(
        pl.Series("class", labels, pl.Int32), clustered=clustered
    )
    files = model.folder.files()
    del files["words.parquet"]
    return groundlex.Model.unsaved(model.folder.manifest, files | {"words": words})


def timed(work):
    """Return the result, and the processor time of this process and its children."""

    def clock():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = clock()
    result = work()
    return result, clock() - start


def run(*command, fresh_cache=False, env=None):
    """Run a command; return its wall time, processor time, and its largest process's memory."""
    with TemporaryDirectory() as folder, TemporaryFile() as log:
        env = os.environ | (env or {})
        if fresh_cache:
            from groundlex._jobs.cache import cache_section

            (Path(folder) / "packages").symlink_to(cache_section("packages"))
            env["GROUNDLEX_CACHE"] = folder
        # A child inherits its parent's peak memory, so a small process starts the command.
        launcher = (
            "import os, subprocess, sys, time; start = time.perf_counter();"
            "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL);"
            "_, status, used = os.wait4(child.pid, 0);"
            "print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / "
            "1024);"
            "sys.exit(bool(status))"
        )
        done = subprocess.run(
            [sys.executable, "-c", launcher, *map(str, command)],
            env=env,
            stdout=subprocess.PIPE,
            stderr=log,
        )
        if done.returncode:
            log.seek(0)
            sys.exit(log.read().decode())
    return Cost(*map(float, done.stdout.split()))


def fastest(times, *command, **options):
    return min(run(*command, **options) for _ in range(times))


def show(title, rows):
    frame = rows if isinstance(rows, pl.DataFrame) else pl.DataFrame(rows, infer_schema_length=None)
    print(f"\n{title}\n{aligned(frame)}", flush=True)


def main(*parts):
    """Run the parts that the command line names, or all of them."""
    for part in parts:
        if len(sys.argv) < 2 or part.__name__ in sys.argv[1:]:
            part()
