import polars as pl
import pytest

from groundlex._languages.registry import language_of
from groundlex._preferences.pairs import COUNTS, Pairs
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._relations.relation import PLAIN, PREPOSITIONAL, Relation, named, pos_by_row

POS = {"cut": "v", "give": "v", "red": "a", "fast": "r"} | dict.fromkeys(
    ("car", "dog", "hair", "race"), "n"
)
# A head and a dependent, and the one of them that selects the other.
EXAMPLES = {
    "subj": ("cut", "dog", "cut"),
    "obj": ("cut", "hair", "cut"),
    "iobj": ("give", "dog", "give"),
    "obl:with": ("cut", "car", "cut"),
    "cooc": ("cut", "hair", "cut"),
    "amod": ("car", "red", "red"),
    "compound": ("car", "race", "race"),
    "pred": ("car", "red", "red"),
    "advmod": ("cut", "fast", "fast"),
    "xcomp": ("give", "cut", "give"),
    "conj": ("dog", "car", "dog"),
    "nmod:of": ("hair", "dog", "hair"),
}


def test_every_relation_has_an_example():
    assert {named(name).family for name in EXAMPLES} == set(map(str, PLAIN + PREPOSITIONAL))


@pytest.mark.parametrize("name", EXAMPLES)
def test_orienting_puts_the_selecting_word_first_and_undoes_itself(name):
    relation, (head, dependent, selecting) = named(name), EXAMPLES[name]
    predicate, argument = relation.oriented(head, dependent)
    assert predicate == selecting
    assert (relation.predicate_pos, relation.argument_pos) == (POS[predicate], POS[argument])
    assert relation.oriented(predicate, argument) == (head, dependent)


@pytest.mark.parametrize(("place", "role"), [(0, "head"), (1, "dependent")])
def test_each_role_has_its_part_of_speech(place, role):
    expected = [POS[words[place]] for words in EXAMPLES.values()]
    assert [named(name).pos(role) for name in EXAMPLES] == expected
    assert pos_by_row(pl.Series(list(EXAMPLES)), role).to_list() == expected


def test_an_argument_need_not_be_a_noun():
    """In "they wipe it clean", the verb selects an adjective."""
    result = Relation("result", "v", "a")
    assert (result.predicate_pos, result.argument_pos) == ("v", "a")
    words = pl.DataFrame(
        {"pos": list("annvv"), "word": ["clean", "clean", "wipe", "clean", "wipe"]}
    )
    vocabulary = Vocabulary(words, pl.DataFrame, language_of("qaa"))
    pair = {"head": "wipe", "dependent": "clean", "head_pos": "v"}
    rows = pl.DataFrame(pair | dict.fromkeys(COUNTS, 1))
    pairs = Pairs.numbered(rows, result, vocabulary)
    assert words.row(pairs.predicates.item()) == ("v", "wipe")
    assert words.row(pairs.arguments.item()) == ("a", "clean")
    assert pairs.named(result, vocabulary).equals(rows)
