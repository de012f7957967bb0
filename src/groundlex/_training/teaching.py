"""The tables that a model keeps of what teachers say."""

from collections.abc import Sequence

import numpy as np

from groundlex._arrays import Array
from groundlex._languages.generic import Template
from groundlex._preferences.factors import Factor
from groundlex._preferences.parts import Teacher
from groundlex._relations.relation import OBL, Relation
from groundlex._training.distillation import Votes
from groundlex._training.teacher import Question, Teachers, Words

# These are chosen. Obliques have fewer questions, so there is less to keep.
RANK, OBLIQUE_RANK, COMPANY_RANK = 128, 80, 192


def taught(teachers: Teachers, seed: int) -> tuple[dict[Relation, Teacher], dict[str, Factor]]:
    """Return a table for each relation that teachers are asked about, and one between nouns."""
    language, nouns = teachers.vocabulary.language, Words.of("n")
    questions = {relation: _questions(teachers, relation) for relation in language.questions}
    about_company = _worded(language.company_questions, nouns, nouns)
    teachers.ask(
        [one for both in questions.values() for some in both for one in some] + about_company
    )
    tables = {
        relation: table
        for relation, both in questions.items()
        if (table := relation_table(teachers, relation, both, seed))
    }
    company = company_table(teachers, about_company, seed)
    return tables, {"teachers": company} if company else {}


def _sides(relation: Relation) -> tuple[Words, Words]:
    return Words.of(relation.predicate_pos, as_predicates=True), Words.of(relation.argument_pos)


def _questions(teachers: Teachers, relation: Relation) -> tuple[list[Question], list[Question]]:
    """Return those that seek the predicate, and those that seek the argument."""
    templates = teachers.vocabulary.language.questions[relation]
    predicates, arguments = _sides(relation)
    return (
        _worded(templates.predicate_gaps, arguments, predicates),
        _worded(templates.argument_gaps, predicates, arguments),
    )


def _worded(templates: Sequence[Template], given: Words, sought: Words) -> list[Question]:
    return [Question(template, given, sought) for template in templates]


def relation_table(
    teachers: Teachers, relation: Relation, questions: Sequence[list[Question]], seed: int
) -> Teacher | None:
    predicates, arguments = map(teachers.numbers, _sides(relation))
    frequency = teachers.vocabulary.frequency
    votes = Votes((frequency[predicates], frequency[arguments]))
    for side, some in enumerate(questions):
        votes.add(teachers.answers(some), side)
    if not votes:
        return None
    vectors = votes.factors(OBLIQUE_RANK if relation.family == OBL.name else RANK, seed)
    return Teacher(
        *(
            _factor(numbers, vectors[side], votes.scalars(side), votes.answered(side))
            for side, numbers in enumerate((predicates, arguments))
        )
    )


def company_table(teachers: Teachers, questions: list[Question], seed: int) -> Factor | None:
    """Each answer counts for both of its nouns, so one vector a noun is enough."""
    nouns = teachers.numbers(Words.of("n"))
    frequency = teachers.vocabulary.frequency[nouns]
    votes = Votes((frequency, frequency))
    votes.add(teachers.answers(questions), 1)
    if not votes:
        return None
    votes.mirror()
    left, right = votes.factors(COMPANY_RANK, seed)
    is_alike = np.einsum("ij,ij->j", left, right) > 0  # The other dimensions would part like nouns.
    return _factor(nouns, left[:, is_alike], [], votes.answered(0))


def _factor(numbers: Array, vectors: Array, scalars: list[Array], is_answered: Array) -> Factor:
    """Leave out the words that no teacher could answer for. Their kin will."""
    rows = np.flatnonzero(is_answered)[np.argsort(numbers[is_answered])]
    return Factor.of(numbers[rows], vectors[rows], *(one[rows] for one in scalars))
