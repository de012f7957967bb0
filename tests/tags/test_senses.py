from itertools import combinations, product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize
from support import write

import groundlex
from groundlex._tags.objectives import Paper
from groundlex._tags.senses import Problem, objective
from groundlex._tags.solver import solve


def problem(sizes, seed):
    rng, count = np.random.default_rng(seed), sum(sizes)
    pair = np.triu(rng.normal(size=(count, count)), 1).astype(np.float32)
    return rng.normal(size=count), pair + pair.T, np.cumsum([0, *sizes])


def value(own, pair, choice):
    return own[list(choice)].sum() + sum(float(pair[a, b]) for a, b in combinations(choice, 2))


@given(st.lists(st.integers(1, 4), min_size=1, max_size=6), st.integers(0, 10**6))
def test_the_solver_finds_what_brute_force_finds(sizes, seed):
    own, pair, starts = problem(sizes, seed)
    choice, proved = solve(own, pair, starts, 10**6)
    best = max(
        value(own, pair, one) for one in product(*map(range, starts[:-1], starts[1:], strict=True))
    )
    assert proved
    assert value(own, pair, choice) == pytest.approx(best)


@pytest.mark.parametrize("method", ["context", "paper"])
def test_a_small_set_gets_the_senses_that_compiled_code_gives(bundled, monkeypatch, method):
    sets = ["girl eating cake", "mouse keyboard screen", "crane bird marsh", "bat cave"]
    found = []
    for few in (10**6, 0):
        monkeypatch.setattr("groundlex._tags.senses._FEW_SENSES", few)
        found.append([bundled.senses(tags, method=method).frame.rows() for tags in sets])
    assert found[0] == found[1]


def test_a_spent_budget_gives_a_full_answer_that_is_not_called_optimal():
    own, pair, starts = problem([6] * 25, 0)
    choice, proved = solve(own, pair, starts, 50)
    assert not proved
    assert ((starts[:-1] <= choice) & (choice < starts[1:])).all()


def test_the_papers_programme_has_the_optimum_that_highs_finds():
    own, pair, starts = Problem(
        pl.Series([["woman", "drink", "wine", "bank", "sunny"]]), Paper()
    ).matrices(0)
    a, b = np.nonzero(np.triu(pair))
    options, eye = len(own), np.eye(len(own) + len(a))
    one_each = np.add.reduceat(eye[:options], starts[:-1])
    both = np.vstack([eye[options:] - eye[a], eye[options:] - eye[b]])
    limits = [optimize.LinearConstraint(one_each, ub=1), optimize.LinearConstraint(both, ub=0)]
    peer = optimize.milp(
        -np.append(own, pair[a, b]), constraints=limits, integrality=1, bounds=(0, 1)
    )
    assert value(own, pair, solve(own, pair, starts, 10**5)[0]) == pytest.approx(-peer.fun)


@pytest.mark.parametrize(
    ("tags", "pos"),
    [
        ("girl eating cake", "nvn"),
        ("man cutting hair", "nvn"),
        ("woman drink wine", "nvn"),
        ("dog park beach", "nnn"),
        ("building city sky", "nnn"),
        ("falls water rocks", "nnn"),
        ("boys kick ball", "nvn"),
    ],
)
def test_context_finds_the_verbs_and_only_those(bundled, tags, pos):
    assert "".join(bundled.senses(tags.split()).frame["pos"]) == pos


def test_company_chooses_the_sense(bundled):
    assert bundled.senses(["crane", "bird", "wing"])[0]["synset"] == "crane.n.05"
    assert (
        bundled.senses(["woman", "drink", "wine"], method="paper")[1]["synset"] == "beverage.n.01"
    )


@pytest.mark.parametrize(
    ("tags", "place", "synset"),
    [
        ("girl eating cake", 2, "cake.n.03"),
        ("plant green leaf garden", 0, "plant.n.02"),
        ("crane construction site", 0, "crane.n.04"),
        ("mouse keyboard desk", 0, "mouse.n.04"),
        ("mouse cheese trap", 0, "mouse.n.01"),
    ],
)
def test_the_sense_is_the_one_in_the_photo(bundled, tags, place, synset):
    assert bundled.senses(tags)[place]["synset"] == synset


def test_a_sense_is_described_beside_its_runners_up(bundled):
    crane, _, _, unknown = bundled.senses("crane construction site xqzzy")
    assert crane["description"].startswith("crane (lifting device): ")
    assert crane["runners_up"][0] == "crane.n.05"
    assert "bird" in crane["runners_up_descriptions"][0]
    assert unknown["description"] is None
    assert bundled.senses("desk")[0]["runners_up"] == []


def test_the_scene_is_solved_exactly_and_whatever_the_other_sets(bundled):
    tags = ["bass", "lake", "trout", "pike"]
    own, pair, starts = Problem(pl.Series([tags]), objective("context")).matrices(0)
    best = max(
        value(own, pair, one) for one in product(*map(range, starts[:-1], starts[1:], strict=True))
    )
    assert value(own, pair, solve(own, pair, starts, 10**5)[0]) == pytest.approx(best)
    among = bundled.senses([["bass", "guitar"], tags[::-1]]).frame.filter(line=2)
    assert among.drop("line").reverse().equals(bundled.senses(tags).frame.drop("line"))


def test_every_tag_keeps_its_row(bundled):
    rows = bundled.senses([["#Dogs", "xqzzy"], ["rockclimbing"]]).frame
    assert rows.select("line", "tag", "lemma").rows() == [
        (1, "#Dogs", "dog"),
        (1, "xqzzy", None),
        (2, "rockclimbing", "rock climbing"),
    ]
    assert rows["reason"][1] == "not in WordNet"


def yfcc(owner, tags, columns=23, video=0):
    cells = ["7"] * (columns - 22) + [owner] + ["x"] * 6 + [tags] + [""] * 13 + [str(video)]
    return "\t".join(cells) + "\n"


@given(
    st.lists(
        st.lists(
            st.text("abé,+% ", min_size=1, max_size=5).map(lambda t: f"x{t}x"),
            min_size=1,
            max_size=4,
        ),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([23, 25]),
)
def test_yfcc_tags_are_split_and_then_decoded(bundled, tmp_path, sets, columns):
    from urllib.parse import quote_plus

    text = "".join(
        yfcc("1@N0", ",".join(map(quote_plus, tags)), columns, at % 2)
        for at, tags in enumerate(sets)
    )
    rows = bundled.senses(input=write(tmp_path / "yfcc", text), method="paper").frame
    assert rows.select("line", "tag").rows() == [
        (line, tag) for line, tags in enumerate(sets, 1) for tag in tags
    ]


@pytest.mark.parametrize("separator", ["\t", ",", ", ", ";", " "])
def test_tag_lists_may_have_any_separator(bundled, tmp_path, separator):
    file = write(tmp_path / "tags.txt", f"girl{separator}eating{separator}cake\r\n\r\nsea\r\n")
    assert bundled.senses(input=file).frame.select("line", "lemma").rows() == [
        (1, "girl"),
        (1, "eat"),
        (1, "cake"),
        (3, "sea"),
    ]


def test_a_set_counts_once_for_each_owner_across_files(tmp_path):
    write(tmp_path / "a", yfcc("1@N0", "girl,eating,cake") * 5 + yfcc("2@N0", "girl,eating,cake"))
    write(tmp_path / "b", yfcc("1@N0", "Cake,girl,eating", 25) + yfcc("3@N0", ""))
    pairs = groundlex.count(tags=[tmp_path / "a", tmp_path / "b"]).pairs
    assert pairs.rows() == [("tags", "cooc", "eat", "cake", 2), ("tags", "cooc", "eat", "girl", 2)]


def test_an_outsize_set_is_refused(bundled, tmp_path):
    with pytest.raises(groundlex.GroundlexError, match="more than 256 tags"):
        bundled.senses(input=write(tmp_path / "tags", "dog\t" * 300))


def test_a_typed_caption_keeps_its_compounds_and_passes_over_function_words(bundled):
    found = bundled.senses("A golden retriever at the beach.").frame
    assert found["lemma"].to_list() == [None, "golden retriever", None, None, "beach"]
    assert found["reason"][2] == "a function word"
    assert bundled.senses("golden,retriever,IT").frame["lemma"].null_count() == 0
