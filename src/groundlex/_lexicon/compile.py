"""Compiling WordNet's and VerbNet's own files into the lexicon's arrays."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import polars as pl
lazy from lxml import etree

from groundlex._arrays import Ragged
from groundlex._jobs.conda import conda_package
from groundlex._lexicon.morphology import best_stem
from groundlex._lexicon.wordnet import LEXICON, POS, Lexicon
from groundlex._outputs import PathLike
from groundlex._store import Part, save_folder

_FILES = dict(zip(POS, ("noun", "verb", "adj", "adv"), strict=True))
_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_FUNCTION_WORDS = frozenset(
    """a about above after all also an and another any are as at be been before being between both
    but by can could do does e each either especially etc for from g had has have having he her
    his i if in into is it its may more most much no not of often on one or other out over s so
    some someone something sometimes such than that the their them there these they this those
    through to typically under up used usually very was were what when where which while who whose
    will with without you your""".split()
)


_Entries = dict[tuple[str, str], list[int]]
"""The synsets of each (lemma, part of speech)."""


class _Address(NamedTuple):
    pos: str
    offset: str


@dataclass
class _Synset:
    address: _Address
    kind: str  # Its part of speech, or "s" for a satellite adjective.
    field: int
    lemma: str
    pointers: list[tuple[str, _Address]]
    definition: str


def nltk_data() -> Path:
    """Return NLTK's data folder, which holds WordNet, VerbNet and SemCor (a 450 MB download)."""
    return conda_package("nltk_data", "2019") / "lib" / "nltk_data"


def compile_lexicon(path: PathLike, *, force: bool = False) -> None:
    """Write the lexicon's folder from the WordNet and VerbNet in NLTK's data."""
    wordnet, verbnet = nltk_data() / "corpora/wordnet", nltk_data() / "corpora/verbnet3"
    synsets = [synset for pos in POS for synset in _read_synsets(wordnet, pos)]
    number_of = {synset.address: number for number, synset in enumerate(synsets)}
    entries = _read_entries(wordnet, number_of)
    by_sense_key, sense_counts = _read_senses(wordnet, number_of, entries)

    def linked(*symbols: str) -> list[list[int]]:
        return [
            sorted({number_of[target] for symbol, target in synset.pointers if symbol in symbols})
            for synset in synsets
        ]

    words: dict[str, Part] = {
        "entries": pl.DataFrame(
            {
                "lemma": [lemma.replace("_", " ") for lemma, _ in entries],
                "pos": [pos for _, pos in entries],
                "count": pl.Series(map(sum, sense_counts), dtype=pl.Int32),
            }
        ),
        "exceptions": _exceptions(wordnet),
    }
    definitions = _definitions(synsets, words)
    ancestors = _ancestors(linked("@", "@i"))
    lists = {
        "senses": list(entries.values()),
        "ancestors": [list(row) for row in ancestors],
        "verb_classes": _verb_classes(linked("$"), verbnet, by_sense_key),
        "definitions": definitions,
        "lesk_bags": _lesk_bags(synsets, definitions, linked("&", "^", "=", "\\")),
        "derived": linked("+", "\\"),
        "antonyms": linked("!"),
    }
    fields = [record[1] for record in _records(wordnet / "lexnames")]
    parts: dict[str, Part] = words | {
        "sense_count": Ragged.of(sense_counts, np.uint16).values,
        "steps": Ragged.of([list(row.values()) for row in ancestors], np.uint8).values,
        "synsets": pl.DataFrame(
            {
                "name": [_name(number, synsets, entries) for number in range(len(synsets))],
                "field": [fields[synset.field] for synset in synsets],
            }
        ),
        "LICENSE-WordNet.txt": wordnet / "LICENSE",
    }
    for part, rows in lists.items():
        parts[part] = Ragged.of(rows).values
        parts[f"{part}_sizes"] = np.array([len(row) for row in rows], np.uint16)
    manifest = {
        "sources": ["WordNet 3.0", "VerbNet 3.3"],
        "synsets": [sum(synset.address.pos == pos for synset in synsets) for pos in POS],
    }
    save_folder(path, LEXICON, manifest, parts, force=force, compression_level=19)


def _records(file: Path) -> Iterator[list[str]]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def _read_synsets(wordnet: Path, pos: str) -> Iterator[_Synset]:
    for fields in _records(wordnet / f"data.{_FILES[pos]}"):
        offset, field, kind, word_count, first_word = fields[:5]
        # Four fields open a line, and two follow for each word.
        pointers = _pointers(fields[4 + 2 * int(word_count, 16) :])
        gloss = " ".join(fields[fields.index("|") + 1 :])
        lemma = first_word.lower().partition("(")[0]
        # The examples follow the definition, in quotation marks.
        definition = re.split(r'[;:,(] ?"|e\.g\.,? "', gloss)[0]
        yield _Synset(_Address(pos, offset), kind, int(field), lemma, pointers, definition)


def _pointers(fields: list[str]) -> list[tuple[str, _Address]]:
    """Read a count, and then that many pointers of four fields each."""
    pointers = []
    for start in range(1, 1 + 4 * int(fields[0]), 4):
        symbol, offset, kind = fields[start : start + 3]
        pointers.append((symbol, _Address(kind.replace("s", "a"), offset)))
    return pointers


def _read_entries(wordnet: Path, number_of: dict[_Address, int]) -> _Entries:
    entries = {}
    for pos in POS:
        for lemma, _, sense_count, *rest in _records(wordnet / f"index.{_FILES[pos]}"):
            offsets = rest[-int(sense_count) :]
            entries[lemma, pos] = [number_of[_Address(pos, offset)] for offset in offsets]
    return entries


def _read_senses(
    wordnet: Path, number_of: dict[_Address, int], entries: _Entries
) -> tuple[dict[str, int], list[list[int]]]:
    """Return the synset of each sense key, and how often each entry's senses were tagged."""
    by_sense_key, counts = {}, {}
    for key, offset, _, count in _records(wordnet / "index.sense"):
        lemma, _, code = key.partition("%")
        synset = number_of[_Address(_KEY_POS[code[0]], offset)]
        by_sense_key[key.removesuffix("::")] = synset
        counts[lemma, synset] = int(count)
    sense_counts = [
        [counts.get((lemma, synset), 0) for synset in senses]
        for (lemma, _), senses in entries.items()
    ]
    return by_sense_key, sense_counts


def _name(number: int, synsets: list[_Synset], entries: _Entries) -> str:
    """NLTK numbers a satellite adjective among its lemma's satellites alone."""
    synset = synsets[number]
    senses = entries[synset.lemma, synset.address.pos]
    if synset.kind == "s":
        senses = [sense for sense in senses if synsets[sense].kind == "s"]
    return f"{synset.lemma}.{synset.kind}.{senses.index(number) + 1:02}"


def _lesk_bags(
    synsets: list[_Synset], definitions: list[list[int]], neighbours: list[list[int]]
) -> list[list[int]]:
    bags = []
    for number, synset in enumerate(synsets):
        defining = [number, *neighbours[number]] if synset.address.pos == "a" else []
        bags.append(sorted({word for member in defining for word in definitions[member]}))
    return bags


def _exceptions(wordnet: Path) -> pl.DataFrame:
    lemmas: dict[tuple[str, str], list[str]] = defaultdict(list)
    for pos in POS:
        for record in _records(wordnet / f"{_FILES[pos]}.exc"):
            form, *bases = (word.replace("_", " ") for word in record)
            lemmas[form, pos] += bases
    rows = [(*key, bases) for key, bases in lemmas.items()]
    return pl.DataFrame(rows, schema=["form", "pos", "lemmas"], orient="row")


def _definitions(synsets: list[_Synset], words: dict[str, Part]) -> list[list[int]]:
    """Return each definition's words as entries, each under its commonest part of speech."""
    texts = [
        set(re.findall("[a-z]+", synset.definition.lower())) - _FUNCTION_WORDS for synset in synsets
    ]
    entry_of = {}
    with TemporaryDirectory() as folder:
        draft = Lexicon(save_folder(Path(folder) / "draft", LEXICON, {}, words))
        for form in set().union(*texts):
            stems = {pos: best_stem(form, pos, draft, inflected=False) for pos in POS}
            if candidates := [draft.index(pos)[stem] for pos, stem in stems.items() if stem]:
                entry_of[form] = max(candidates, key=lambda candidate: draft.entry_count[candidate])
    return [sorted({entry_of[form] for form in text if form in entry_of}) for text in texts]


def _ancestors(hypernyms: list[list[int]]) -> list[dict[int, int]]:
    rows = []
    for synset in range(len(hypernyms)):
        steps, queue = {synset: 0}, [synset]
        for child in queue:
            for parent in hypernyms[child]:
                if parent not in steps:
                    steps[parent] = steps[child] + 1
                    queue.append(parent)
        rows.append(dict(sorted(steps.items())))
    return rows


def _verb_classes(
    groups: list[list[int]], verbnet: Path, by_sense_key: dict[str, int]
) -> list[list[int]]:
    """Number each verb group by its first synset, and VerbNet's top classes after the synsets."""
    classes = [{min(group)} if len(group) > 1 else set() for group in _ancestors(groups)]
    for number, file in enumerate(sorted(verbnet.glob("*.xml")), len(groups)):
        for member in etree.parse(file).iter("MEMBER"):
            for key in member.get("wn", "").split():
                if (synset := by_sense_key.get(key.lstrip("?").removesuffix("::"))) is not None:
                    classes[synset].add(number)
    return [sorted(row) for row in classes]
