"""Asking language models, so that their judgements can be distilled into small tables.

Each model is asked, once a word and template, which nouns go with a predicate and which
predicates with a noun. The second question reaches rare nouns, which take several tokens and so
cannot fill a gap. The answers are cached in shards, so that a job can be stopped and taken up.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array
from groundlex._encoders import runtime
from groundlex._encoders.language_model import GAP, LanguageModel, is_large, is_masked
from groundlex._jobs.cache import cache_section, code_digest, digest
from groundlex._jobs.progress import progress
from groundlex._jobs.shards import Workers
from groundlex._languages.generic import Template
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._store import Folder

_ASKED = {"n": 16_000, "v": 4_000, "a": 4_000}  # The best known words of each kind.
_MODIFYING_NOUNS = 8_000
_LARGE = 2  # A large teacher is given so many times fewer words, and has so many times the say.
_SHARD = 250


class Words(NamedTuple):
    """The best known words of a part of speech."""

    pos: str
    most: int

    @classmethod
    def of(cls, pos: str, *, as_predicates: bool = False) -> Words:
        return cls(pos, _MODIFYING_NOUNS if as_predicates and pos == "n" else _ASKED[pos])


class Question(NamedTuple):
    template: Template
    given: Words
    sought: Words


class Answers(NamedTuple):
    """Mean log probabilities: ``rows`` are among the given words, ``columns`` the sought."""

    values: Array
    rows: Array
    columns: Array
    say: float


@dataclass(frozen=True)
class _Shard:
    """For each question: its prompts, and the forms of each possible answer."""

    teacher: str
    prompts: list[list[str]]
    answers: list[list[list[str]]]
    threads: int


@dataclass
class Teachers:
    """``familiar`` has the numbers of each part of speech, from the best known down."""

    names: Sequence[str]
    vocabulary: Vocabulary
    familiar: Mapping[str, Array]
    workers: Workers
    threads: int

    def __post_init__(self) -> None:
        self._inflect = self.vocabulary.language.inflector(self.vocabulary.forms)
        self._asked: dict[tuple[str, Question], tuple[int, list[Folder]]] = {}

    def numbers(self, words: Words) -> Array:
        return self.familiar[words.pos][: words.most]

    def ask(self, questions: Sequence[Question]) -> None:
        """Put all the questions about a word together, since many of them begin alike."""
        for name in self.names:
            masked = is_masked(name)
            usable = [one for one in dict.fromkeys(questions) if _suits(one.template, masked)]
            for given in dict.fromkeys(one.given for one in usable):
                some = [one for one in usable if one.given == given and self._lemmas(one.sought)]
                if some and (folders := self._folders(name, some, given)):
                    self._asked |= {(name, one): (at, folders) for at, one in enumerate(some)}

    def answers(self, questions: Sequence[Question]) -> Iterator[Answers]:
        """Yield each teacher's answers to questions about the same words."""
        for name in self.names:
            asked = [self._asked[name, one] for one in questions if (name, one) in self._asked]
            if not asked:
                continue
            held = [folders[0].array(f"columns-{at}") for at, folders in asked]
            columns, counts = np.unique(np.concatenate(held), return_counts=True)
            total = None
            for (at, folders), own in zip(asked, held, strict=True):
                values = np.concatenate([one.array(f"answers-{at}") for one in folders])
                if total is None:
                    total = np.zeros((len(values), len(columns)), np.float32)
                total[:, np.searchsorted(columns, own)] += values
            if total is not None and len(columns):
                total /= counts
                yield Answers(total, np.arange(len(total)), columns, _say(name))

    def _lemmas(self, words: Words) -> list[str]:
        return self.vocabulary.lemmas(self.numbers(words)).to_list()

    def _folders(self, name: str, questions: list[Question], given: Words) -> list[Folder]:
        version = digest(runtime.identity(name), code_digest("_encoders"))
        prompt, inflect = self.vocabulary.language.prompt, self._inflect
        answers = [
            [[inflect(word, tag) for word in self._lemmas(sought)] for tag in template.gap_tags]
            for template, _, sought in questions
        ]
        sought, shards = digest(answers), []
        words = self._lemmas(given)[: given.most // _say(name)]
        for start in range(0, len(words), _SHARD):
            prompts = [
                [prompt(one, inflect(word, one.given_tag)) for word in words[start:][:_SHARD]]
                for one, _, _ in questions
            ]
            key = digest(version, prompts, sought)
            shards.append((key, _Shard(name, prompts, answers, self.threads)))
        folders = []
        with progress(f"Asking {name}", len(shards)) as advance:
            for folder in self.workers.map_cached(cache_section("judgements"), _ask, shards):
                folders.append(folder)
                advance(1)
        return folders


def _say(name: str) -> int:
    return _LARGE if is_large(name) else 1


def _suits(template: Template, masked: bool) -> bool:
    """A causal model sees only what comes before the gap."""
    if masked:
        return template.only != "causal"
    return template.only != "masked" and template.text.index("{") < template.text.index(GAP)


@lru_cache(maxsize=1)
def _model(name: str) -> LanguageModel:
    return LanguageModel(name)


def _ask(shard: _Shard) -> dict[str, Array]:
    model, parts = _model(shard.teacher), dict[str, Array]()
    with runtime.threads(shard.threads):
        tokens = [np.array([model.tokens(words) for words in forms]) for forms in shard.answers]
        wanted = np.unique(np.concatenate([one[one >= 0] for one in tokens]))
        found = model.fill([prompt for some in shard.prompts for prompt in some], wanted)
    for at, (forms, logs) in enumerate(zip(tokens, np.split(found, len(tokens)), strict=True)):
        forms[1:][forms[1:] == forms[0]] = -1  # Sheep and sheep count once.
        columns = np.flatnonzero((forms >= 0).any(axis=0))
        chance = np.full((len(logs), len(columns)), 1e-12, np.float32)
        for form in forms[:, columns]:
            chance[:, form >= 0] += np.exp(logs[:, np.searchsorted(wanted, form[form >= 0])])
        parts |= {f"columns-{at}": columns, f"answers-{at}": np.log(chance).astype(np.float16)}
    return parts
