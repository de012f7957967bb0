"""spaCy: finding a pipeline, and running it quickly over many passages."""

import importlib.metadata
import importlib.util
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl
lazy import spacy
lazy from spacy.language import Language as Pipeline
lazy from spacy.tokenizer import Tokenizer
lazy from spacy.tokens import Doc
lazy from thinc.api import Model, NumpyOps
lazy from threadpoolctl import threadpool_limits

from groundlex._corpus import encoding
from groundlex._errors import InputError, SetupError
from groundlex._jobs.cache import cache_dir, cache_section, cached, digest, lookup
from groundlex._jobs.conda import conda_package
from groundlex._languages.generic import Language
from groundlex._languages.registry import language_of

_KEPT = "parses"  # The cache's section.
_TOKENS = 2  # Raise it when a language cuts tokens otherwise: kept parses outlive other changes.
_PIECE = 10_000  # Characters parsed as one document, which bounds the parser's memory.
_BATCH = 20_000  # Tokens in a batch. The parser gains from large ones.
_VOCABULARY = 400_000  # spaCy remembers every word it meets; past this many it is reloaded.
_PIECES = re.compile(
    rf".{{1,{_PIECE}}}$|.{{1,{_PIECE}}}[.!?] |.{{1,{_PIECE}}} |.{{{_PIECE}}}", re.DOTALL
)
_STRINGS = {"form": "ORTH", "lemma": "LEMMA", "pos": "POS", "tag": "TAG", "label": "DEP"}
_STRINGS["features"] = "MORPH"


@dataclass(frozen=True)
class Parser:
    """A pipeline by name or path. It travels to workers, which load it themselves."""

    name: str

    @classmethod
    def choose(cls, language: Language, name: str | None) -> Parser:
        name = name or language.parser
        if not name:
            raise InputError(
                f'There is no default parser for the language "{language.code}". '
                "Name a spaCy pipeline with --parser, or give CoNLL-U."
            )
        if (parsed := _meta(name)["lang"]) not in (language.code, "xx"):
            raise InputError(
                f'{name} parses "{parsed}", not "{language.code}". Give --lang {parsed}.'
            )
        return cls(name)

    @property
    def version(self) -> str:
        meta = _meta(self.name)
        return f"{meta['lang']}_{meta['name']} {meta['version']}"

    @property
    def identity(self) -> str:
        """Tell pipelines apart, even one retrained in place under the same version."""
        if not Path(self.name).is_dir():
            return self.version
        files = sorted(file for file in Path(self.name).rglob("*") if file.is_file())
        return digest(self.version, [(file.name, file.stat().st_mtime_ns) for file in files])

    def parse_cached(self, passages: Sequence[str], *, keep: bool) -> pl.DataFrame:
        """Use a parse that was kept earlier. A new one is kept only on request: it is the text."""
        key = digest(self.identity, _TOKENS, "\n".join(passages).encode())
        if keep:
            folder = cached(cache_section(_KEPT), key, lambda: {"tokens": self.parse(passages)})
            return folder.frame("tokens")
        kept = lookup(cache_dir() / _KEPT, key)
        return kept.frame("tokens") if kept else self.parse(passages)

    def parse(self, passages: Sequence[str]) -> pl.DataFrame:
        """Return the tokens of one-line passages, each with its ``passage`` and ``offset``."""
        nlp = _load(self.name)
        texts, places = [], []
        for number, passage in enumerate(passages):
            for match in _PIECES.finditer(passage):
                texts.append(match[0].rstrip())
                places.append((number, match.start()))
        numbers, offsets = np.array(places, np.uint32).reshape(-1, 2).T
        tokens = _parsed(nlp, map(nlp.make_doc, texts))
        piece = tokens["passage"].to_numpy()
        return tokens.with_columns(passage=numbers[piece], offset=tokens["offset"] + offsets[piece])

    def parse_sentences(self, sentences: Iterable[list[tuple[str, bool]]]) -> pl.DataFrame:
        """The same for single sentences, as their tokens and whether a space follows each."""
        nlp = _load(self.name)

        def doc(tokens: list[tuple[str, bool]]) -> Doc:
            words, spaces = [word for word, _ in tokens], [space for _, space in tokens]
            starts: list[bool | int | None] = [place == 0 for place in range(len(words))]
            return Doc(nlp.vocab, words, spaces, sent_starts=starts)

        return _parsed(nlp, map(doc, sentences))


def doc_tokens(docs: Iterable[Doc]) -> pl.DataFrame:
    """Return the annotations of spaCy documents as they are. ``head`` is relative to the token."""
    attributes: list[int | str] = [*_STRINGS.values(), "HEAD", "SENT_START", "SPACY", "IDX"]
    arrays, strings, by_tag = [], None, False
    for doc in docs:
        arrays.append(doc.to_array(attributes))
        strings = doc.vocab.strings
        by_tag = language_of(doc.lang_).lemmatises_by_tag and doc.has_annotation("TAG")
    table = np.concatenate([np.empty((0, len(attributes)), np.uint64), *arrays])
    if by_tag:  # Then lemmas and parts of speech follow from tags, whichever components have run.
        table[:, 1:3] = 0
    lengths = [len(array) for array in arrays]
    columns = {}
    for column, name in enumerate(_STRINGS):
        keys, which = np.unique(table[:, column], return_inverse=True)
        words = [strings[key] for key in keys.tolist()] if strings is not None else []
        columns[name] = pl.Series(words, dtype=pl.String).gather(which)
    head, start, space, offset = table[:, len(_STRINGS) :].astype(np.int64).T
    return pl.DataFrame(columns).with_columns(
        head=head.astype(np.int32),
        start=(start == 1) | (offset == 0),
        space=space == 1,
        offset=offset.astype(np.uint32),
        passage=np.repeat(np.arange(len(arrays), dtype=np.uint32), lengths),
    )


@lru_cache
def pipeline_path(name: str) -> Path:
    """Return the folder of a pipeline: the user's path, an installed package, or a fetched one."""
    if (Path(name) / "config.cfg").is_file():
        return Path(name)
    if not re.fullmatch(r"[a-z]{2,3}_\w+", name):
        raise InputError(f'"{name}" is neither the name nor the folder of a spaCy pipeline.')
    if (spec := importlib.util.find_spec(name)) and spec.origin:
        package = Path(spec.origin).parent
    else:
        minor = importlib.metadata.version("spacy").rpartition(".")[0]
        package = conda_package(f"spacy-model-{name}", minor) / "site-packages" / name
    if not (config := next(package.glob(f"{name}-*/config.cfg"), None)):
        raise SetupError(f"{package} holds no spaCy pipeline. Remove it, and try again.")
    return config.parent


def _meta(name: str) -> dict[str, str]:
    return dict(json.loads((pipeline_path(name) / "meta.json").read_bytes()))


@lru_cache(maxsize=2)
def _load(name: str) -> Pipeline:
    unused = ["ner", "senter"]
    language = language_of(_meta(name)["lang"])
    if language.lemmatises_by_tag:
        # These two cost as much as parsing. Tags and the lexicon give the same once per form.
        unused += ["attribute_ruler", "lemmatizer"]
        unused += ["strings"]  # Those of every vector's word take half of the time to load.
    nlp = spacy.load(pipeline_path(name), exclude=unused)
    for label in chain.from_iterable(nlp.pipe_labels.values()):
        nlp.vocab.strings.add(label)
    if isinstance(nlp.tokenizer, Tokenizer):
        nlp.tokenizer.max_cache_size = _VOCABULARY
        language.tune_tokenizer(nlp.tokenizer)
    # NumPy's BLAS knows newer processors than the BLIS that spaCy ships with.
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            for layer in model.walk():
                layer.ops = ops
    if not any("token.dep" in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise InputError(f"{name} has no dependency parser. Give --parser a pipeline with one.")
    return nlp


def _parsed(nlp: Pipeline, docs: Iterable[Doc]) -> pl.DataFrame:
    with threadpool_limits(1):
        tokens = doc_tokens(doc for batch in _batches(docs) for doc in _pipe(nlp, batch))
    if len(nlp.vocab) > _VOCABULARY:
        _load.cache_clear()
    return tokens


def _pipe(nlp: Pipeline, docs: list[Doc]) -> Iterable[Doc]:
    if not (encoding.is_encodable(nlp) and any(docs)):
        return nlp.pipe(docs, batch_size=len(docs))
    encoding.encode(nlp, docs)
    return nlp.pipe(docs, batch_size=len(docs), disable=[encoding.ENCODER])


def _batches(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    size = 0
    for doc in docs:
        batch.append(doc)
        size += len(doc)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
