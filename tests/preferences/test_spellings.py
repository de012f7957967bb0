"""The spellings of one word meet in a model."""

import polars as pl
import pytest
from support import clause, conllu, write

import groundlex
from groundlex._languages.registry import language_of
from groundlex._preferences.vocabulary import UNKNOWN, Vocabulary


def learned(rows, min_count=1):
    words = pl.DataFrame(rows, ["lemma", "pos", "form", "count"], orient="row")
    words = words.with_columns(source=pl.lit("text"), tag=pl.lit(""))
    return Vocabulary.learn(words, language_of("en"), min_count)


def of_both(commoner, rarer, pos):
    return learned([(commoner, pos, commoner, 5), (rarer, pos, rarer, 2)])


@pytest.mark.parametrize(
    "case",
    """n:color:colour v:realise:realize n:centre:center n:traveler:traveller n:tire:tyre a:grey:gray
    v:plow:plough n:catalogue:catalog n:defense:defence a:pediatric:paediatric n:email:e-mail
    n:ice_cream:ice-cream n:t-shirt:tshirt n:t-shirt:t_shirt v:re-elect:reelect v:reopen:re-open
    n:airplane:aeroplane n:mustache:moustache n:jail:gaol n:adviser:advisor
    v:monetize:monetise n:colourway:colorway a:organized:organised
    n:toothbrush:tooth_brush n:city_center:city_centre v:incentivise:incentivize""".split(),
)
def test_spellings_count_together_under_the_commonest(case):
    pos, commoner, rarer = case.replace("_", " ").split(":")
    vocabulary = of_both(commoner, rarer, pos)
    assert vocabulary.frame.select("word", "text").rows() == [(commoner, 7)]
    assert vocabulary.spelled(pl.Series([rarer, "xyzzy", None]), pos).tolist() == [0, -1, -1]


@pytest.mark.parametrize(
    "case",
    """v:resign:re-sign v:recover:re-cover n:four:for n:tour:tor v:set_up:setup v:beat:be_at
    n:price:prize n:timber:timbre n:greenhouse:green_house n:coop:co-op n:filling:filing
    n:morning:mourning n:poet:pet""".split(),
)
def test_different_words_stay_apart(case):
    pos, first, second = case.replace("_", " ").split(":")
    assert len(of_both(first, second, pos)) == 2
    assert learned([(first, pos, first, 5)]).spelled_one(second, pos) == UNKNOWN


def test_spellings_reach_the_least_count_together():
    rows = [("gamerise", "v", "gamerise", 3), ("gamerize", "v", "gamerize", 2)]
    assert learned(rows, min_count=5).listed == ["gamerise"]


def test_a_model_remembers_how_a_shared_form_divides():
    rows = [("see", "v", "saw", 30), ("see", "v", "sees", 90), ("saw", "v", "saw", 2)]
    assert learned(rows).shares.rows() == [("saw", "v", "see", 0.25)]


def test_pairs_add_up_and_a_base_model_meets_the_users_spelling(tmp_path):
    def text(name, *nouns):
        return write(tmp_path / name, conllu(*(clause("girl", "greet", noun) for noun in nouns)))

    base = groundlex.train(text=text("a.conllu", "neighbor", "neighbor", "neighbour"), classes=1)
    assert base.score("greet", "neighbor").count == 3
    adapted = groundlex.train(text=text("b.conllu", *["neighbour"] * 4), base=base, classes=1)
    found = adapted.score("greet", "neighbour")
    assert (found.dependent_lemma, found.count) == ("neighbour", 7)
