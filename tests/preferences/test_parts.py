"""What is learned goes to a folder, and comes back as it was."""

from dataclasses import astuple

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_equal

from groundlex._languages.registry import language_of
from groundlex._preferences.factors import Factor
from groundlex._preferences.pairs import COUNTS, Pairs
from groundlex._preferences.parts import MODEL, Latent, Learned, NounClasses, Stored, Teacher
from groundlex._preferences.vocabulary import SOURCES, Vocabulary
from groundlex._relations.relation import IOBJ, OBJ, SUBJ, named
from groundlex._store import open_folder, save_folder

WORDS = pl.DataFrame(
    {"pos": list("nnnvv"), "word": ["cake", "knife", "girl", "cut", "eat"]}
    | {source: np.arange(5, 0, -1) + 10 * at for at, source in enumerate(SOURCES)}
)
FORMS = pl.DataFrame({"lemma": "eat", "pos": "v", "tag": "VBD", "form": "ate"})
EXAMPLES = pl.DataFrame({"sentence": "The girl ate the cake."})
# The two prepositions share a file, and the relations are not in alphabetical order.
KEYS = {SUBJ: [17, 22], OBJ: [15, 16, 20], named("obl:with"): [16, 21], named("obl:for"): [17]}


@pytest.fixture
def learned(tmp_path):
    rng = np.random.default_rng(0)

    def factor(*numbers):
        size = len(numbers)
        return Factor.of(np.array(numbers), rng.normal(size=(size, 6)), rng.normal(size=size))

    EXAMPLES.write_parquet(examples := tmp_path / "sentences")
    return Learned(
        vocabulary=Vocabulary(WORDS, lambda: FORMS, language_of("en")),
        totals={"text": 15, "captions": 65, "tags": 115},
        pairs={
            relation: Pairs(5, np.array(keys), *rng.integers(999, size=(len(COUNTS), len(keys))))
            for relation, keys in KEYS.items()
        },
        user_weight=8,
        classes=NounClasses(np.array([1, 0, 1, -1, -1]), np.arange(5) < 2),
        class_features="text",
        concreteness=np.array([0.987, 1, 0, np.nan, 0.25]),
        latent=Latent(factor(0, 1, 2), factor(3, 4, 8, 13)),
        teachers={named(name): Teacher(factor(3, 4), factor(1, 2)) for name in ("obj", "obl:with")},
        company={"text": factor(0, 2)},
        kin=rng.integers(-1, 5, size=(5, 8)),
        fields=np.array([11, 4, 16, 0, 0]),
        examples=examples,
    )


@pytest.fixture
def stored(learned, tmp_path):
    fields, files = learned.written()
    save_folder(tmp_path / "m", MODEL, fields | {"lang": "en"}, files)
    return Stored(open_folder(tmp_path / "m", MODEL))


def test_words_and_what_is_known_of_them_come_back(learned, stored):
    assert stored.vocabulary.frame.equals(WORDS)
    assert stored.vocabulary.forms.equals(FORMS)
    assert (stored.totals, stored.user_weight) == (learned.totals, 8)
    assert_equal(stored.classes, learned.classes)
    # To two places, and with a last item for unknown words.
    assert stored.concreteness == pytest.approx([0.99, 1, 0, np.nan, 0.25, np.nan], nan_ok=True)
    assert stored.examples.collect().equals(EXAMPLES)


def test_pairs_come_back_under_their_relations_in_order(learned, stored):
    assert list(stored.relations) == list(KEYS)
    for relation, pairs in learned.pairs.items():
        for name in ("size", "keys", *COUNTS):
            assert_equal(getattr(stored.pairs(relation), name), getattr(pairs, name))
    assert stored.pairs(IOBJ).keys.size == 0


def test_factors_come_back_bit_for_bit(learned, stored):
    found = [*stored.latent, *stored.teacher(OBJ)]
    for ours, expected in zip(found, [*learned.latent, *learned.teachers[OBJ]], strict=True):
        assert_equal(astuple(ours), astuple(expected))
    assert stored.teacher(SUBJ) is None
    assert_equal(astuple(stored.company["text"]), astuple(learned.company["text"]))
    assert_equal(stored.fields[:-1], learned.fields)
    assert_equal(stored.kin, learned.kin)


def test_file_names_serve_on_any_system(learned, stored):
    assert stored.teacher(named("obl:with"))
    assert not any(":" in name for name in learned.written()[1])
