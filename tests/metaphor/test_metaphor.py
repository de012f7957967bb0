import pytest
from support import clause, conllu, write

import groundlex

TEXT = """The chef sliced the onions.
The committee drank the staircase.

The scandal poisoned the debate.
The wug blicked the zorgle.
"""


@pytest.mark.xfail(strict=True, reason="Verbs that only fit the noun outrank the closer ones.")
def test_a_verb_of_the_same_meaning_is_among_the_first(bundled):
    assert {"disclose", "reveal"} & set(bundled.paraphrase("leaked", "report").suggestions[:5])


def test_a_metaphor_gets_literal_verbs(bundled):
    assert "reduce" in bundled.paraphrase("cut", "costs").suggestions[:3]
    assert "understand" in bundled.paraphrase("grasp", "idea", subject="student").suggestions[:3]
    assert (
        bundled.paraphrase("soar", subject="prices").suggestions
        == bundled.paraphrase("soar", "price", "subj").suggestions
    )


@pytest.mark.parametrize(
    ("verb", "figurative", "literal"),
    [("cut", "cost", "bread"), ("swallow", "pride", "pill"), ("plant", "idea", "tree")],
)
def test_figurative_uses_score_above_literal_ones(bundled, verb, figurative, literal):
    assert (
        0
        < bundled.paraphrase(verb, literal).metaphoricity
        < 0.5
        < bundled.paraphrase(verb, figurative).metaphoricity
        < 1
    )


@pytest.mark.parametrize(("verb", "noun"), [("xqzzy", "report"), ("leak", "xqzzy")])
def test_an_unknown_word_gives_an_empty_list_and_the_reason(bundled, verb, noun):
    found = bundled.paraphrase(verb, noun)
    assert (found.suggestions, found.metaphoricity) == ([], None)
    assert "xqzzy" in found.reason


def test_the_papers_methods_follow_equation_11(tmp_path):
    counts = "verb,noun,relation,count\n" + "\n".join(
        [
            "leak,report,obj,1",
            "disclose,report,obj,3",
            "reveal,report,obj,5",
            "eat,report,obj,9",
            "reveal,spy,subj,1",
            "disclose,spy,subj,2",
            "reveal,face,obj,40",
        ]
    )
    model = groundlex.train(counts=write(tmp_path / "c.csv", counts))
    assert model.paraphrase("leak", "report", method="mle").suggestions == ["reveal", "disclose"]
    # With two nouns: 3 * 2 / 5 for disclose, against 5 * 1 / 46 for reveal.
    assert model.paraphrase("leak", "report", subject="spy", method="mle").suggestions == [
        "disclose",
        "reveal",
    ]


@pytest.mark.parametrize("method", ["lsp", "isp"])
def test_association_re_ranks_the_same_verbs(bundled, method):
    ranked = bundled.paraphrase("stir", "excitement", method=method, top=99).suggestions
    assert set(ranked) == set(
        bundled.paraphrase("stir", "excitement", method="mle", top=99).suggestions
    )
    fits = [bundled.score(verb, "excitement", method=method).score for verb in ranked]
    assert fits == sorted(fits, reverse=True)


def test_check_flags_odd_and_figurative_pairs_but_not_unknown_ones(bundled, tmp_path, cache):
    rows = bundled.check(write(tmp_path / "essay.txt", TEXT)).frame.filter(relation="obj")
    assert rows.select("line", "flag", "verb", "noun").rows() == [
        (2, "implausible", "drank", "staircase"),
        (4, "figurative", "poisoned", "debate"),
    ]
    row = rows.row(1, named=True)
    assert row["file"].endswith("essay.txt")
    assert row["sentence"][row["verb_start"] :].startswith("poisoned")
    assert all(word.split()[0].endswith("ed") for word in row["suggestions"])
    assert not (cache / "parses").exists()


def test_check_reads_conllu_and_may_find_nothing(bundled, tmp_path):
    assert (
        bundled.check(write(tmp_path / "a.conllu", conllu(clause("girl", "drink", "staircase"))))[
            0
        ]["line"]
        == 4
    )
    assert str(bundled.check(text="Hello.")) == "Nothing to flag."


def test_the_spacy_component_finds_what_check_finds(bundled):
    import spacy

    from groundlex._corpus.parser import pipeline_path

    nlp = spacy.load(pipeline_path("en_core_web_md"))
    nlp.add_pipe("groundlex")
    doc, fields = (
        nlp(text := " ".join(TEXT.split())),
        ("flag", "verb", "noun", "score", "suggestions"),
    )
    assert [[pair[name] for name in fields] for pair in doc._.groundlex] == [
        [row[name] for name in fields] for row in bundled.check(text=text)
    ]
    assert {"drank", "staircase"} <= {token.text for token in doc if token._.groundlex}
    assert nlp("")._.groundlex == []


@pytest.mark.parametrize("method", ["blend", "mle", "lsp"])
def test_a_model_without_objects_can_paraphrase(tmp_path, method):
    rows = [
        f"{verb},{noun},subj,9"
        for verb in ("run", "sprint", "walk")
        for noun in ("dog", "cat", "man")
    ]
    table = write(tmp_path / "c.csv", "\n".join(["verb,noun,relation,count", *rows]))
    model = groundlex.train(counts=table)
    assert "sprint" in model.paraphrase("run", subject="dog", method=method).suggestions
    assert "never seen the relation obj" in model.paraphrase("run", "dog", method=method).reason


def test_check_finds_the_absurd_in_any_role_and_spares_metaphors(bundled):
    absurd = {
        "The carpet signed the treaty.": "carpet",
        "The mayor drank the bridge.": "bridge",
        "The sandwich resigned.": "sandwich",
        "The bridge was drunk by the mayor.": "bridge",
        "He hammered the nail with a marshmallow.": "marshmallow",
    }
    sound = [
        "Inflation is eating the savings.",
        "They brushed aside the criticism.",
        "We killed time.",
    ]
    flags = bundled.check(text="\n".join([*absurd, *sound])).frame.filter(flag="implausible")
    assert dict(flags.select("sentence", "noun").rows()) == absurd
    assert flags["score"][1] == bundled.event("The mayor drank the bridge.").object_score
