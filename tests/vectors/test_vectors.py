import gzip
import struct

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from spacy.training.initialize import read_vectors
from support import CARS, FOODS, conllu, world_triples, write

import groundlex
from groundlex._vectors.sgns import BREAK, Noise, alias_table, trainer
from groundlex._vectors.vectors import Vectors


def random_vectors(words, dimensions=12, seed=0):
    return Vectors.of(
        pl.Series(words),
        np.random.default_rng(seed).normal(size=(len(words), dimensions)).astype(np.float32),
        {},
    )


ODD_KEYS = ["Äpfel", "ice cream", "nan", "12"] + [f"w{n}" for n in range(30)]


def test_spacy_reads_our_text_export(tmp_path):
    ours = random_vectors(ODD_KEYS)
    ours.export(tmp_path / "ours.txt")
    matrix, keys, _ = read_vectors(tmp_path / "ours.txt", 0)
    assert np.array_equal(matrix[keys.index("ice_cream")], ours["ice cream"])
    assert len(keys) == len(ODD_KEYS)


@pytest.mark.parametrize("end", [b"\n", b""], ids=["as word2vec writes", "as gensim writes"])
def test_binary_vectors_follow_the_word2vec_format(tmp_path, end):
    ours = random_vectors(ODD_KEYS)
    rows = [
        key.replace(" ", "_").encode() + struct.pack("<c12f", b" ", *ours[key]) for key in ODD_KEYS
    ]
    ours.export(tmp_path / "ours", binary=True)
    assert (tmp_path / "ours").read_bytes() == b"\n".join([b"34 12", *rows, b""])
    (tmp_path / "peer.gz").write_bytes(gzip.compress(b"34 12\n" + end.join([*rows, b""])))
    again = groundlex.load_vectors(tmp_path / "peer.gz")
    distances = cdist([ours["nan"]], [ours[key] for key in ODD_KEYS], "cosine")[0]
    assert again.similarity("nan", "ice cream") == pytest.approx(1 - distances[1], abs=1e-6)
    nearest = again.most_similar("nan", 5).frame["word"].str.replace("_", " ").to_list()
    assert nearest == [ODD_KEYS[row] for row in distances.argsort()[1:6]]


@given(
    st.lists(
        st.text("aé.1 ", min_size=1, max_size=5).map(lambda key: f"x{key}x"),
        min_size=1,
        max_size=5,
        unique=True,
    ),
    st.integers(1, 5),
    st.booleans(),
)
def test_text_vectors_may_have_spaces_in_their_keys(tmp_path, keys, dimensions, header):
    vectors = random_vectors(["the", *keys], dimensions)
    lines = [f"{key} {' '.join(map(str, vectors[key]))} \r\n" for key in vectors.words]
    found = groundlex.load_vectors(
        write(tmp_path / "v.vec", f"{len(lines)} {dimensions}\n" * header + "".join(lines))
    )
    assert found.words.to_list() == ["the", *keys]
    assert np.array_equal(found[keys[-1]], vectors[keys[-1]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("999999999999 300\na 1 2\n", "limits"),
        ("3 2\na 1 2\nb 3 4\n", "declares 3"),
        ("2 2\na 1 2\nb 3 x\n", "line 3"),
        ("Call me Ishmael.\nSome years ago.\n", "line 1"),
        (gzip.compress(b"2 2\na \x00\x00\x80?\x00\x00\x80?\nb \x00"), "declares 2"),
    ],
)
def test_a_bad_vector_file_is_refused(tmp_path, content, message):
    with pytest.raises(groundlex.GroundlexError, match=message):
        groundlex.load_vectors(write(tmp_path / "v", content))


def test_a_spacy_pipelines_vectors_are_read(tmp_path):
    import spacy

    nlp = spacy.blank("en")
    nlp.vocab.set_vector("cat", np.array([1, 2], "f"))
    nlp.to_disk(tmp_path / "pipeline")
    assert groundlex.load_vectors(tmp_path / "pipeline")["cat"].tolist() == [1, 2]


def test_saved_vectors_are_mapped_and_packed_ones_keep_their_cosines(tmp_path):
    vectors = random_vectors([f"w{n}" for n in range(50)], 300).save(tmp_path / "v")
    again = groundlex.load_vectors(tmp_path / "v")
    assert isinstance(again.part("vectors").base, np.memmap)
    assert "W7" in again
    assert "w77" not in again
    pairs = np.arange(25), np.arange(25, 50)
    assert again.packed().cosines(*pairs) == pytest.approx(vectors.cosines(*pairs), abs=0.04)


def test_the_alias_table_has_the_given_distribution():
    weights = np.random.default_rng(0).random(40) ** 4
    own, other = alias_table(weights)
    own = np.minimum(own, 1)
    assert (own + np.bincount(other, 1 - own, 40)) / 40 == pytest.approx(
        weights / weights.sum(), abs=1e-6
    )


def test_the_kernel_takes_plain_gradient_steps():
    rng = np.random.default_rng(0)
    inputs, outputs = (rng.normal(size=(4, 16)).astype(np.float32) / 4 for _ in range(2))
    x, w = inputs.copy(), outputs.copy()
    for centre, context in ((0, 1), (1, 0)):  # The one negative sample is always word 3.
        steps = 0.1 * (np.array([1, 0]) - 1 / (1 + np.exp(-w[[centre, 3]] @ x[context])))
        x[context], w[[centre, 3]] = (
            x[context] + steps @ w[[centre, 3]],
            w[[centre, 3]] + np.outer(steps, x[context]),
        )
    noise = Noise(np.zeros(4, np.float32), np.full(4, 3, np.int32))
    trainer(16)(np.array([0, 1, BREAK, 2], np.int32), inputs, outputs, noise, 5, 1, 0.1, 7)
    assert inputs == pytest.approx(x, abs=1e-3)
    assert outputs == pytest.approx(w, abs=1e-3)


def test_skip_gram_groups_words_by_their_company_and_repeats(world):
    vectors, again = (groundlex.embed_text(world, dim=16, sample=0, jobs=1) for _ in range(2))
    assert set(vectors.most_similar("cake", 5).frame["word"]) <= set(FOODS)
    assert set(vectors.most_similar("bus", 5).frame["word"]) <= set(CARS)
    assert np.array_equal(vectors["cake"], again["cake"])


def test_a_lower_rate_moves_the_vectors_less(world):
    slow, usual = (groundlex.embed_text(world, dim=16, jobs=1, rate=rate) for rate in (1e-4, 0.05))
    assert np.linalg.norm(slow["cake"]) < np.linalg.norm(usual["cake"]) / 2


def test_no_line_is_cut_short(tmp_path):
    line = " ".join(word for triple in world_triples(7000) for word in triple) + " Last Word" * 300
    vectors = groundlex.embed_text(
        write(tmp_path / "line", line), tokenized=True, dim=16, sample=0, jobs=1
    )
    assert np.linalg.norm(vectors["Last"]) > 0.5  # It starts at about 0.14.
    assert "Last" in vectors.words


def test_particle_verbs_and_listed_expressions_become_one_token(tmp_path):
    german = conllu(
        "Sie/sie/PRON/PPER/2/nsubj strahlt/strahlen/VERB/VVFIN/0/root "
        "an/an/ADP/PTKVZ/2/compound:prt"
    )
    vectors = groundlex.embed_text(write(tmp_path / "de.conllu", german * 5), lang="de", dim=16)
    assert set(vectors.words) == {"sie", "anstrahlen"}
    text = "Couch potatoes eat ice-cream.\nThe couch, potato lovers say.\n" * 5
    vectors = groundlex.embed_text(
        write(tmp_path / "en.txt", text), expressions=["couch potato", "ice cream"], dim=16
    )
    assert {"couch potato", "ice cream", "couch", "potato"} <= set(vectors.words)
    cones = write(tmp_path / "cones.txt", "Kids lick ice-cream cones.\n" * 5)
    vectors = groundlex.embed_text(cones, expressions=["ice cream", "ice cream cone"], dim=16)
    assert set(vectors.words) == {"kid", "lick", "ice cream cone"}
    assert "ice" not in vectors
