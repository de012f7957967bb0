import math

import pytest
from support import conllu, world_text, write

import groundlex
from groundlex._profiles.slots import Listing
from groundlex._profiles.word import Word
from groundlex._web.words import word_view


def joined(first, second, pos, tag):
    return f"{first}/{first}/{pos}/{tag}/0/root {second}/{second}/{pos}/{tag}/1/conj"


def with_of(head, pos, noun):
    return f"{head}/{head}/{pos}/_/0/root of/of/ADP/IN/3/case {noun}/{noun}/NOUN/NN/1/nmod"


GRAMMAR = conllu(
    *[joined("cook", "bake", "VERB", "VB")] * 3,
    *[joined("cook", "poet", "NOUN", "NN")] * 2,
    *[with_of("cup", "NOUN", "soup")] * 2,
    *[with_of("fond", "ADJ", "soup")] * 30,
    with_of("cup", "NOUN", "stew"),
    *["eat/eat/VERB/VB/0/root quickly/quickly/ADV/RB/1/advmod"] * 2,
)


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grammar")
    return write(folder / "a.conllu", world_text(300)), write(folder / "b.conllu", GRAMMAR)


@pytest.fixture(scope="module")
def grammar(corpora):
    return groundlex.train(text=list(corpora), jobs=1)


def partners(model, word, relation, **options):
    return model.prefs(word, relation=relation, **options).frame.select("word", "count").rows()


def test_and_or_is_symmetric_and_keeps_parts_of_speech_apart(grammar):
    assert partners(grammar, "cook", "conj", pos="v") == [("bake", 3)]
    assert partners(grammar, "cook", "conj", pos="n") == [("poet", 2)]
    assert partners(grammar, "bake", "conj") == [("cook", 3)]
    assert grammar.score("bake", "cook", "conj").count == 3


def test_a_pair_seen_once_does_not_lead_by_its_log_dice(grammar):
    soup, stew = grammar.prefs("cup", relation="nmod:of").frame.to_dicts()
    assert (soup["word"], stew["word"]) == ("soup", "stew")
    assert soup["log_dice"] == round(14 + math.log2(2 * 2 / (3 + 32)), 2) < stew["log_dice"]


def test_a_head_may_be_a_noun_or_an_adjective(grammar):
    assert partners(grammar, "soup", "nmod:of") == [("fond", 30), ("cup", 2)]
    assert grammar.score("fond", "soup", "nmod:of").score > 0.9


def test_an_adverb_has_a_profile(grammar):
    assert partners(grammar, "quickly", None) == [("eat", 2)]
    assert "words that go with quickly (advmod)" in str(grammar.prefs("quickly"))


@pytest.mark.parametrize("method", ["blend", "lsp"])
def test_an_unseen_pair_has_a_reason_and_no_score(grammar, method):
    result = grammar.score("cup", "bread", "nmod:of", method=method)
    assert (result.score, result.count) == (None, 0)
    assert "relation" in result.reason


def test_adapting_adds_up_each_way_once(grammar, corpora):
    adapted = groundlex.train(text=corpora[1], base=grammar, jobs=1)
    assert partners(adapted, "bake", "conj") == [("cook", 6)]


def test_a_familiar_whole_is_judged_in_place_of_its_head(tmp_path, corpora):
    def eats(modifier, noun):
        return (
            f"eat/eat/VERB/VB/0/root {modifier}/{modifier}/ADJ/JJ/3/amod "
            f"{noun}/{noun}/NOUN/NN/1/obj"
        )

    text = conllu(eats("hot", "dog"), eats("french", "bread"))
    path = write(tmp_path / "c.conllu", text + conllu(eats("hot", "dog")) * 20)
    model = groundlex.train(text=[corpora[0], path], jobs=1)
    pairs = model.check(write(tmp_path / "meal.conllu", text), all=True).frame.filter(pos="v")
    assert pairs.select("dependent", "flag").rows() == [("hot dog", None), ("bread", None)]


def test_the_page_shows_the_counted_relations(grammar):
    columns = word_view(Word.find(grammar.preferences, "soup", "n"), Listing())["columns"]
    (column,) = (one for one in columns if one["relation"] == "nmod:of")
    assert [row["word"] for row in column["words"]] == ["fond", "cup"]
    assert column["classes"] is None


def test_a_model_may_have_counted_relations_alone(tmp_path):
    table = write(tmp_path / "c.csv", "head,dependent,relation,count\ncat,dog,conj,2\n")
    assert partners(groundlex.train(counts=table), "dog", None) == [("cat", 2)]
