"""Rebuild the bundled data, in order, starting from nothing but the fitted weights.

Usage: python recipe/build.py DATA [STEP...]

DATA is the folder that the model card describes. Steps that follow the counts use the parses and
the teachers' answers in the cache, so a second run is quick. groundlex clear-cache removes them.
The weights come from benchmarks/tune_*.py.
"""

import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import german
import labelled
import photo_senses
import polars as pl
import spellings
import usage
import vectors
from names import pieces, with_names

import groundlex
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers import conll
from groundlex._corpus.readers.passages import passages
from groundlex._corpus.readers.tally import Tally
from groundlex._jobs.shards import Workers
from groundlex._languages.registry import language_of
from groundlex._lexicon.compile import compile_lexicon
from groundlex._store import BUNDLE, save_folder
from groundlex._tags.tables import SenseTables
from groundlex._vectors.reading import bundled_vectors

DATA = Path(sys.argv[1])
PARSER = "en_core_web_lg"
TEACHERS = [
    "FacebookAI/roberta-base",
    "answerdotai/ModernBERT-base",
    "openai-community/gpt2",
    "HuggingFaceTB/SmolLM2-360M",
    "HuggingFaceTB/SmolLM2-1.7B",
]
# The other caption sets may not be bundled.
CAPTIONS = [DATA / f"captions/en/{name}.txt.xz" for name in ("coco", "msrvtt", "activitynet")]


GERMAN = [DATA / "text/de"]  # The treebanks are kept for testing.
GERMAN_TEACHER = "deepset/gbert-base"
ENGLISH = [DATA / "text/en", *sorted(DATA.glob("treebanks/en_*"))]


@cache
def english():
    return groundlex.count(text=ENGLISH, captions=CAPTIONS, parser=PARSER, keep_parses=True)


@cache
def german_counts():
    return groundlex.count(text=GERMAN, lang="de", keep_parses=True)


def lexicon():
    compile_lexicon(BUNDLE / "lexicon", force=True)


def letter_case():
    for lang in ("en", "de"):
        spellings.build(lang, DATA / "text" / lang)


def as_parsed(reader, shard):
    raw = [chunk for chunk in shard if not conll.is_parsed(chunk)]
    return reader.as_parsed(
        [text for chunk in raw for _, text in passages(chunk, Tally(), reader.language)]
    )


def tagged(shard):
    return usage.counted(as_parsed(Reader("en", PARSER, keep_parses=True), shard))


def word_usage():
    usage.build(Workers().map(tagged, pieces(text=ENGLISH, captions=CAPTIONS)))


def senses():
    counts = with_names(english(), PARSER, text=ENGLISH, captions=CAPTIONS)
    SenseTables.learn(counts.words, counts.pairs).save(BUNDLE / "senses", force=True)


def text_vectors():
    vectors.english_parts(english())
    vectors.english_text(english())


def phrases():
    vectors.english_phrases(english(), [*ENGLISH, *CAPTIONS], PARSER)


def imagined():
    vectors.english_imagined(english())


def german_vectors():
    german.build(with_names(german_counts(), None, text=GERMAN))


def german_verbs():
    options = {"dim": 256, "sample": 1e-4, "rate": 0.025, "keep_parses": True}
    german.verb_vectors(groundlex.embed_text(GERMAN, lang="de", **options))


def gendered(shard):
    return german.genders(as_parsed(Reader("de", keep_parses=True), shard))


def german_kinds():
    labelled.german_kinds(pl.concat(Workers().map(gendered, pieces(text=GERMAN))))


def german_model():
    trained = groundlex.train(
        counts=german_counts(),
        min_count=german.MIN_COUNT,
        teacher=GERMAN_TEACHER,
        text_vectors=german.known_vectors(german_counts()),
    )
    bundle(trained, "model-de")


def bundle(trained, name):
    """A large table that is seldom read goes in one row group, which makes it a tenth smaller."""
    files = trained.folder.files()
    with TemporaryDirectory() as place:
        squeezed = Path(place, "pairs-nmod.parquet")
        pairs = pl.read_parquet(files[squeezed.name])
        pairs.write_parquet(squeezed, compression_level=19, row_group_size=pairs.height)
        files[squeezed.name] = squeezed
        save_folder(BUNDLE / name, trained.kind, trained.folder.manifest, files, force=True)


def pictured():
    photo_senses.build()


def model():
    trained = groundlex.train(
        counts=english(), tags=DATA / "tags", min_count=20, teacher=TEACHERS, text_vectors=PARSER
    )
    bundle(trained, "model-en")


if __name__ == "__main__":
    words = (lexicon, letter_case, word_usage, senses)
    for step in (
        *words,
        text_vectors,
        pictured,
        phrases,
        imagined,
        german_vectors,
        german_verbs,
        labelled.compounds,
        german_kinds,
        labelled.german_typical,
        german_model,
        model,
        labelled.uses,
        labelled.everyday,
        labelled.meanings,
    ):
        if step.__name__ in (sys.argv[2:] or [step.__name__]):
            print(step.__name__, flush=True)
            step()
            for remembered in (
                language_of,
                bundled_vectors,
            ):  # The next step needs this one's data.
                remembered.cache_clear()
