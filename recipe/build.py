"""Rebuild the bundled data, in order, starting from nothing but the fitted weights.

Usage: python recipe/build.py DATA [STEP...]

DATA is the folder that the model card describes. Steps that follow the counts use the parses and
the teachers' answers in the cache, so a second run is quick. groundlex clear-cache removes them.
The weights come from benchmarks/tune_*.py.
"""

import sys
from functools import cache
from pathlib import Path

import german
import labelled
import photo_senses
import spellings
import usage
import vectors
from names import with_names

import groundlex
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers import conll
from groundlex._corpus.readers.chunks import Reading, shards
from groundlex._corpus.readers.folders import find_files
from groundlex._corpus.readers.passages import passages
from groundlex._corpus.readers.tally import Tally
from groundlex._jobs.shards import Workers
from groundlex._lexicon.compile import compile_lexicon
from groundlex._store import BUNDLE
from groundlex._tags.tables import SenseTables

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


def corpora(lang):
    return [DATA / "text" / lang, *sorted(DATA.glob(f"treebanks/{lang}_*"))]


@cache
def english():
    return groundlex.count(text=corpora("en"), captions=CAPTIONS, parser=PARSER, keep_parses=True)


def lexicon():
    compile_lexicon(BUNDLE / "lexicon", force=True)


def letter_case():
    for lang in ("en", "de"):
        spellings.build(lang, DATA / "text" / lang)


def tagged(shard):
    reader = Reader("en", PARSER, keep_parses=True)
    raw = [chunk for chunk in shard if not conll.is_parsed(chunk)]
    texts = [text for chunk in raw for _, text in passages(chunk, Tally(), reader.language)]
    return usage.counted(reader.as_parsed(texts))


def word_usage():
    pieces = (
        shard
        for kind, paths in {"text": corpora("en"), "captions": CAPTIONS}.items()
        for shard in shards(find_files(paths).files, Reading(), kind=kind, advance=lambda _: None)
    )
    usage.build(Workers().map(tagged, pieces))


def senses():
    counts = with_names(english(), PARSER, text=corpora("en"), captions=CAPTIONS)
    SenseTables.learn(counts.words, counts.pairs).save(BUNDLE / "senses", force=True)


def text_vectors():
    vectors.english_parts(english())
    vectors.english_text(english())


def phrases():
    vectors.english_phrases(english(), [*corpora("en"), *CAPTIONS], PARSER)


def imagined():
    vectors.english_imagined(english())


def german_vectors():
    counts = groundlex.count(text=corpora("de"), lang="de", keep_parses=True)
    german.build(with_names(counts, None, text=corpora("de")))


def pictured():
    photo_senses.build()


def model():
    trained = groundlex.train(
        counts=english(), tags=DATA / "tags", min_count=20, teacher=TEACHERS, text_vectors=PARSER
    )
    trained.save(BUNDLE / "model-en", force=True)


if __name__ == "__main__":
    words = (lexicon, letter_case, word_usage, senses)
    for step in (
        *words,
        text_vectors,
        pictured,
        phrases,
        imagined,
        german_vectors,
        model,
        labelled.uses,
    ):
        if step.__name__ in (sys.argv[2:] or [step.__name__]):
            print(step.__name__, flush=True)
            step()
