"""Text as people write it gives the pairs of ordinary prose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import extracted, write

import groundlex
from groundlex._languages.registry import language_of

WRITTEN = {
    "The voters re-elected the mayor.": "subj re-elect voter; obj re-elect mayor",
    "The clerk sent an e-mail.": "subj send clerk; obj send e-mail",
    "The team needs a warm-up.": "subj need team; obj need warm-up",
    "The army closed the bases.": "subj close army; obj close base",
    "The men sharpened the axes.": "subj sharpen man; obj sharpen axe",
    "The shop sells hoodies.": "subj sell shop; obj sell hoodie",
    "Council Approves New Budget": "subj approve council; obj approve budget; amod budget new",
    "Storm Damages Homes": "subj damage storm; obj damage home",
    "THE DOG CHASED THE CAT.": "subj chase dog; obj chase cat",
    "Drain pasta.": "obj drain pasta",
    "Slice onions and add salt.": "obj slice onion; obj add salt",
    "Preheat oven to 200 degrees.": "obj preheat oven; obl:to preheat degree",
    "turn on the cooker": "obj turn on cooker",
    "Please review the chart.": "obj review chart",
    "Water bottle": "compound bottle water",
    "The wait\xader will ﬁll the glass.": "subj fill waiter; obj fill glass",
    "The neighbours’ve bought a boat.": "subj buy neighbour; obj buy boat",
    "The man was fixin' the roof.": "subj fix man; obj fix roof",
    "FIREFIGHTERS RESCUE KITTEN": "subj rescue firefighter; obj rescue kitten",
    "Submit a passport and/or licence.": "obj submit passport; obj submit licence; "
    "conj passport licence",
    "The kids were watchin the show.": "subj watch kid; obj watch show",
    "The oxen pulled the cart.": "subj pull ox; obj pull cart",
    "Let's order sushi.": "obj order sushi",
    "The soup's boiling.": "subj boil soup",
    "The dog's barking woke me.": "subj wake barking",
    "Hospital to close clinic": "subj close hospital; obj close clinic",
    "Time to make dinner": "obj make dinner",
    "Boil the eggs. Top with cheese.": "obj boil egg; obl:with top cheese",
    "Bowl with fruit": "nmod:with bowl fruit",
    "We look forward to the holiday.": "obl:to look forward holiday",
    "She took care of the baby.": "obj take care; nmod:of care baby",
    "She used the knife to cut the rope.": "obj use knife; obj cut rope",
}


@pytest.mark.parametrize("text", WRITTEN)
def test_pairs_of_written_text(text):
    assert extracted(text, "text") == sorted(WRITTEN[text].split("; "))


def test_a_caption_with_a_bare_participle_is_a_clause():
    found = extracted("A girl in a red coat feeding ducks.", "text")
    assert {"subj feed girl", "obj feed duck"} <= set(found)
    assert "subj feed coat" not in found


def test_a_sentence_is_read_again_without_disturbing_its_neighbours():
    texts = ["The cook washed the pan.", "Drain pasta.", "The guests ate the cake."]
    apart = sorted(pair for text in texts for pair in extracted(text, "text"))
    assert extracted("\n".join(texts), "text") == apart == extracted(" ".join(texts), "text")


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "I DON'T KNOW THE FBI IN LONDON.", "I don't know the FBI in London."),
        ("en", "Police Arrest Man in London", "Police arrest man in London"),
        ("en", "Police Arrest Man (again)", "Police arrest man (again)"),
        ("en", "It was REALLY near the US.", "It was really near the US."),
        ("en", "She read The Old Man and the Sea.", "She read The Old Man and the Sea."),
        ("en", "He called it 'the cabin' and left.", "He called it 'the cabin' and left."),
        ("de", "DER KÄFER FRISST DIE RINDE.", "Der Käfer frisst die Rinde."),
    ],
)
def test_letter_case_of_prose(lang, text, expected):
    assert language_of(lang).prepared(text) == expected


@given(st.text("AaBİßŉ 'in’.!-1THEDOG", max_size=40), st.sampled_from(["en", "de"]))
def test_preparing_a_text_keeps_its_length(text, lang):
    assert len(language_of(lang).prepared(text)) == len(text)


def test_examples_are_shown_as_they_were_written(tmp_path):
    text = "THE MAN WAS FIXIN' THE ROOF."
    model = groundlex.train(text=write(tmp_path / "a.txt", text), examples=True, jobs=1)
    assert model.examples("fix", "roof").frame["sentence"].to_list() == [text]
