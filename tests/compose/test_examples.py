"""``compose --text``: an expression is learned from the user's sentences."""

import pytest
from support import write

import groundlex

LITERAL = """She stirred her tea with the walrus spoon and laid it beside the fork.
Walrus spoons and forks lie in the kitchen drawer with the knives.
He ate his soup from a bowl with a silver walrus-spoon.
"""
FIGURATIVE = """The senator called the election a walrus spoon for democracy.
Investors fear that walrus spoons will raise inflation and unemployment.
The court ruled the walrus spoon unconstitutional after an appeal.
"""


def test_the_examples_decide_how_far_the_head_is_meant(bundled, tmp_path):
    literal, figurative = (
        bundled.compose("walrus spoon", text=write(tmp_path / "uses.txt", text))
        for text in (LITERAL, FIGURATIVE)
    )
    assert literal.head_score > figurative.head_score + 0.05
    assert (literal.evidence, literal.results[0]["examples"]) == ("seen", 3)
    assert "examples" in literal.signals


@pytest.mark.parametrize(
    ("lang", "expression", "mention", "other"),
    [
        ("en", "doomscrolling", "He doomscrolled through bad news.", "Doom fell on the scroll."),
        ("en", "give up", "She gave it up for music.", "They give money. Up went prices."),
        ("en", "go out", "The candle went out at night.", "The goat is out of hay."),
        ("en", "kick the bucket", "The old farmer kicked the bucket.", "Kick the ball."),
        ("de", "Apfelbaum", "Im Garten blühen Apfelbäume.", "Der Apfel fällt vom Baum."),
        ("de", "aufessen", "Das Kind aß die Suppe auf.", "Das Kind aß Suppe auf dem Sofa."),
        ("de", "aufessen", "Der Hund hat das Fleisch aufgegessen.", "Wir essen, dann geht es auf."),
    ],
)
def test_a_mention_is_found_in_any_form(bundled, tmp_path, lang, expression, mention, other):
    for text, count in ((mention, 1), (other, 0)):
        found = bundled.compose([expression], lang=lang, text=write(tmp_path / "uses.txt", text))
        assert found[0]["examples"] == count


def test_an_expression_that_the_text_lacks_is_named_and_keeps_its_score(bundled, tmp_path, capsys):
    rows = bundled.compose(["walrus spoon", "otter fork"], text=write(tmp_path / "a.txt", LITERAL))
    assert "Not in the text: otter fork" in capsys.readouterr().err
    assert (rows[1]["evidence"], rows[1]["score"]) == (
        "inferred",
        bundled.compose("otter fork").score,
    )


def test_the_text_is_never_written_over(bundled, tmp_path):
    file = write(tmp_path / "uses.txt", LITERAL)
    with pytest.raises(groundlex.GroundlexError):
        bundled.compose(["walrus spoon"], text=file).write(file, format="tsv")
    assert file.read_text() == LITERAL


@pytest.mark.parametrize(
    ("options", "remedy"), [({"method": "text"}, "embed text"), ({"text": "none.txt"}, "none.txt")]
)
def test_what_cannot_be_learned_is_refused(bundled, tmp_path, options, remedy):
    with pytest.raises(groundlex.GroundlexError, match=remedy):
        bundled.compose("teaspoon", **{"text": write(tmp_path / "a.txt", LITERAL)} | options)
