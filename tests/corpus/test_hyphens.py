import pytest
from support import conllu, extracted


def spaced(sentence):
    """Write CoNLL-U in which no space stands beside a hyphen."""
    lines = conllu(sentence).split("\n")
    hyphens = [number for number, line in enumerate(lines) if "\t-\t" in line]
    for number in {*hyphens, *(number - 1 for number in hyphens)}:
        lines[number] = lines[number][:-1] + "SpaceAfter=No"
    return "\n".join(lines)


SPLIT = {
    "a verb whose first piece is the root": (
        "voters/_/_/NNS/2/nsubj re/_/_/VBD/0/ROOT -/_/_/VBN/2/ccomp elected/_/_/VBD/2/advcl "
        "mayors/_/_/NNS/4/dobj",
        ["obj re-elect mayor", "subj re-elect voter"],
    ),
    "pieces that hang side by side": (
        "sent/_/_/VBD/0/ROOT e/_/_/NN/1/dobj -/_/_/NN/1/dobj mails/_/_/NNS/1/dobj",
        ["obj send e-mail"],
    ),
    "a participle, and a noun that ends in a particle": (
        "need/need/VERB/VBP/0/root well/well/ADV/RB/4/advmod -/-/PUNCT/HYPH/4/punct "
        "known/know/VERB/VBN/5/amod warm/warm/NOUN/NN/1/obj -/-/PUNCT/HYPH/5/punct "
        "up/up/ADP/RP/5/compound:prt",
        ["amod warm-up well-known", "obj need warm-up"],
    ),
}


@pytest.mark.parametrize("name", SPLIT)
def test_the_pieces_of_a_hyphenated_word_are_one_word(name):
    sentence, expected = SPLIT[name]
    assert extracted(spaced(sentence)) == expected


def test_a_language_without_a_lemmatiser_keeps_the_lemma_of_the_inflected_piece():
    sentence = (
        "liest/lesen/VERB/VVFIN/0/root E/E/NOUN/NN/4/compound -/-/PUNCT/$(/2/punct "
        "Mails/Mail/NOUN/NN/1/obj"
    )
    assert extracted(spaced(sentence), lang="de") == ["obj lesen E-Mail"]


def test_a_hyphen_between_spaces_joins_nothing():
    sentence = (
        "eat/eat/VERB/VB/0/root cake/cake/NOUN/NN/1/obj -/-/PUNCT/HYPH/1/punct x/x/X/FW/1/dep"
    )
    assert extracted(conllu(sentence)) == ["obj eat cake"]


def test_the_component_reports_the_places_of_the_document():
    import spacy
    from spacy.tokens import Doc

    from groundlex._model.component import Component

    doc = Doc(
        spacy.blank("en").vocab,
        words=["Well", "-", "known", "men", "drank", "the", "theory"],
        spaces=[False, False, True, True, True, True, False],
        tags=["RB", "HYPH", "VBN", "NNS", "VBD", "DT", "NN"],
        heads=[2, 2, 3, 4, 4, 6, 4],
        deps=["advmod", "punct", "amod", "nsubj", "ROOT", "det", "dobj"],
    )
    (flag,) = Component(None, every=False)(doc)._.groundlex
    assert (flag["verb_index"], flag["noun_index"]) == (4, 6)
