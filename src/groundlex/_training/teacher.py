"""Distilling language models' judgements into a small table, so that queries need no torch.

Each model is asked, once a word and template, which nouns go with a predicate and which
predicates with a noun. The second question reaches rare nouns, which take several tokens and so
cannot fill a gap. What the answers share is kept as a matrix of low rank.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from groundlex._arrays import Array
from groundlex._encoders import runtime
from groundlex._encoders.language_model import GAP, LanguageModel, is_masked
from groundlex._jobs.cache import cache_section, code_digest, digest
from groundlex._jobs.progress import progress
from groundlex._jobs.shards import Workers
from groundlex._languages.generic import Template
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._relations.relation import Relation
from groundlex._store import Folder

_ASKED = {"n": 22_000, "v": 5_000, "a": 5_000}  # The commonest words of each kind.
_MODIFYING_NOUNS = 8_000
_SHARD = 500


@dataclass(frozen=True)
class _Questions:
    """For each template: its prompts, and the forms of each possible answer."""

    teacher: str
    prompts: list[list[str]]
    answers: list[list[list[str]]]
    threads: int


def asked(vocabulary: Vocabulary, relation: Relation) -> tuple[range, range]:
    """Return the predicates and the arguments that teachers are asked about."""
    predicate, argument = relation.predicate_pos, relation.argument_pos
    most = _MODIFYING_NOUNS if predicate == "n" else _ASKED[predicate]
    return vocabulary.span(predicate)[:most], vocabulary.span(argument)[: _ASKED[argument]]


def judgements(
    teachers: Sequence[str],
    vocabulary: Vocabulary,
    relation: Relation,
    workers: Workers,
    threads: int,
) -> Iterator[tuple[bool, Array]]:
    """Yield matrices of predicates by arguments, each with whether the argument was in the gap.

    They hold mean log probabilities, or NaN for a word that cannot fill a gap.
    """
    questions = vocabulary.language.questions[relation]
    predicates, arguments = (
        vocabulary.words[span.start : span.stop].to_list() for span in asked(vocabulary, relation)
    )
    directions = [
        (True, questions.argument_gaps, predicates, arguments),
        (False, questions.predicate_gaps, arguments, predicates),
    ]
    for teacher in teachers:
        version = digest(runtime.identity(teacher), code_digest("_encoders"))
        masked = is_masked(teacher)
        for argument_gap, templates, given, sought in directions:
            usable = [one for one in templates if masked or _gap_is_last(one)]
            if not (usable and given and sought):
                continue
            shards = [
                (digest(version, prompts, answers), _Questions(teacher, prompts, answers, threads))
                for prompts, answers in _worded(vocabulary, usable, given, sought)
            ]
            blocks = []
            with progress(f"Asking {teacher} about {relation}", len(shards)) as advance:
                for folder in workers.map_cached(cache_section("judgements"), _ask, shards):
                    blocks.append(_unpacked(folder, len(sought)))
                    advance(1)
            matrix = np.concatenate(blocks)
            yield argument_gap, matrix if argument_gap else matrix.T


def _gap_is_last(template: Template) -> bool:
    """A causal model sees only what comes before the gap."""
    return template.text.index("{") < template.text.index(GAP)


def _worded(
    vocabulary: Vocabulary, templates: Sequence[Template], given: list[str], sought: list[str]
) -> Iterator[tuple[list[list[str]], list[list[list[str]]]]]:
    """Yield the prompts for a shard of the given words, and the forms of all the sought ones."""
    language = vocabulary.language
    inflect = language.inflector(vocabulary.forms)
    answers = [
        [[inflect(word, tag) for word in sought] for tag in template.gap_tags]
        for template in templates
    ]
    for start in range(0, len(given), _SHARD):
        words = given[start : start + _SHARD]
        prompts = [
            [language.prompt(template, inflect(word, template.given_tag)) for word in words]
            for template in templates
        ]
        yield prompts, answers


@lru_cache(maxsize=1)
def _model(name: str) -> LanguageModel:
    return LanguageModel(name)


def _ask(questions: _Questions) -> dict[str, Array]:
    model = _model(questions.teacher)
    total = np.zeros((len(questions.prompts[0]), len(questions.answers[0][0])), np.float32)
    answered = np.zeros(total.shape[1], np.float32)
    with runtime.threads(questions.threads):
        for prompts, forms in zip(questions.prompts, questions.answers, strict=True):
            tokens = np.array([model.tokens(words) for words in forms])
            tokens[1:][tokens[1:] == tokens[0]] = -1  # Sheep and sheep count once.
            chance = np.zeros_like(total)
            form, word = np.nonzero(tokens >= 0)
            found = np.exp(model.fill(prompts, tokens[form, word]))
            for number in range(len(forms)):
                chance[:, word[form == number]] += found[:, form == number]
            whole = (tokens >= 0).any(axis=0)
            total[:, whole] += np.log(chance[:, whole] + 1e-12)
            answered += whole
    columns = np.flatnonzero(answered)
    return {
        "columns": columns,
        "answers": (total[:, columns] / answered[columns]).astype(np.float16),
    }


def _unpacked(folder: Folder, width: int) -> Array:
    answers = folder.array("answers")
    matrix = np.full((len(answers), width), np.nan, np.float16)
    matrix[:, folder.array("columns")] = answers
    return matrix
