import pytest
from support import conllu, extracted

UD = {
    "passive with an agent": (
        "Hair/hair/NOUN/NN/3/nsubj:pass was/be/AUX/VBD/3/aux:pass cut/cut/VERB/VBN/0/root "
        "by/by/ADP/IN/5/case barbers/barber/NOUN/NNS/3/obl:agent",
        ["obj cut hair", "subj cut barber"],
    ),
    "coordination": (
        "Cooks/cook/NOUN/NNS/2/nsubj wash/wash/VERB/VBP/0/root and/and/CCONJ/CC/4/cc "
        "cut/cut/VERB/VBP/2/conj leeks/leek/NOUN/NNS/2/obj and/and/CCONJ/CC/7/cc "
        "kale/kale/NOUN/NN/5/conj",
        [
            "conj leek kale",
            "conj wash cut",
            "obj cut kale",
            "obj cut leek",
            "obj wash kale",
            "obj wash leek",
            "subj cut cook",
            "subj wash cook",
        ],
    ),
    "relative pronoun": (
        "boys/boy/NOUN/NNS/0/root who/who/PRON/WP/3/nsubj eat/eat/VERB/VBP/1/acl:relcl "
        "cake/cake/NOUN/NN/3/obj",
        ["obj eat cake", "subj eat boy"],
    ),
    "relative clause without a pronoun": (
        "books/book/NOUN/NNS/0/root girls/girl/NOUN/NNS/3/nsubj read/read/VERB/VBP/1/acl:relcl",
        ["obj read book", "subj read girl"],
    ),
    "an adverbial gap is no object": (
        "day/day/NOUN/NN/0/root girls/girl/NOUN/NNS/3/nsubj read/read/VERB/VBD/1/acl:relcl",
        ["subj read girl"],
    ),
    "object control": (
        "Kings/king/NOUN/NNS/2/nsubj ask/ask/VERB/VBP/0/root boys/boy/NOUN/NNS/2/obj "
        "to/to/PART/TO/5/mark sing/sing/VERB/VB/2/xcomp",
        ["obj ask boy", "subj ask king", "subj sing boy", "xcomp ask sing"],
    ),
    "a participle's object is its patient": (
        "Get/get/VERB/VB/0/root cars/car/NOUN/NNS/1/obj washed/wash/VERB/VBN/1/xcomp",
        ["obj get car", "obj wash car", "xcomp get wash"],
    ),
    "caption with only a participle": (
        "man/man/NOUN/NN/0/root cutting/cut/VERB/VBG/1/acl bread/bread/NOUN/NN/2/obj",
        ["obj cut bread", "subj cut man"],
    ),
    "phrasal verb and preposition": (
        "Cut/cut/VERB/VB/0/root off/off/ADP/RP/1/compound:prt legs/leg/NOUN/NNS/1/obj "
        "with/with/ADP/IN/5/case saws/saw/NOUN/NNS/1/obl",
        ["obj cut off leg", "obl:with cut off saw"],
    ),
    "modifiers and an indirect object": (
        "Give/give/VERB/VB/0/root dogs/dog/NOUN/NNS/1/iobj broken/break/VERB/VBN/5/amod "
        "ham/ham/NOUN/NN/5/compound bones/bone/NOUN/NNS/1/obj",
        ["amod bone broken", "compound bone ham", "iobj give dog", "obj give bone"],
    ),
}


@pytest.mark.parametrize("name", UD)
def test_relations_from_ud_trees(name):
    sentence, expected = UD[name]
    assert extracted(conllu(sentence)) == expected


SCHEMES = {
    "spaCy": (
        "Bread/_/_/NN/3/nsubjpass was/_/_/VBD/3/auxpass cut/_/_/VBN/0/ROOT with/_/_/IN/3/prep "
        "sharp/_/_/JJ/6/amod knives/_/_/NNS/4/pobj and/_/_/CC/6/cc saws/_/_/NNS/6/conj"
    ),
    "Malt": (
        "Bread/_/_/NN/2/SBJ was/_/_/VBD/0/ROOT cut/_/_/VVN/2/VC with/_/_/IN/3/ADV "
        "sharp/_/_/JJ/6/NMOD knives/_/_/NNS/4/PMOD and/_/_/CC/6/CC saws/_/_/NNS/6/COORD"
    ),
    "RASP": (
        "Bread/_/NN1/NN1/3/ncsubj was/be/VBDZ/VBDZ/3/aux cut/_/VVN/VVN/_/ with/_/IW/IW/3/iobj "
        "sharp/_/JJ/JJ/6/ncmod knives/_/NN2/NN2/7/conj and/_/CC/CC/4/dobj saws/_/NN2/NN2/7/conj"
    ),
}


@pytest.mark.parametrize("name", SCHEMES)
def test_every_scheme_gives_the_same_relations(name):
    expected = [
        "amod knife sharp",
        "conj knife saw",
        "obj cut bread",
        "obl:with cut knife",
        "obl:with cut saw",
    ]
    assert extracted(conllu(SCHEMES[name])) == expected


def test_tiger_auxiliaries_and_particles():
    sentences = conllu(
        "Brot/Brot/_/NN/2/SB wurde/werden/_/VAFIN/0/-- vom/von/_/APPRART/5/SBP "
        "Bäcker/Bäcker/_/NN/3/NK geschnitten/schneiden/_/VVPP/2/OC",
        "Sonne/Sonne/_/NN/2/SB strahlt/strahlen/_/VVFIN/0/-- alte/alt/_/ADJA/4/NK "
        "Häuser/Haus/_/NN/2/OA an/an/_/PTKVZ/2/SVP",
    )
    assert extracted(sentences, lang="de") == [
        "amod Haus alt",
        "obj anstrahlen Haus",
        "obj schneiden Brot",
        "subj anstrahlen Sonne",
        "subj schneiden Bäcker",
    ]


def test_raw_english_goes_through_the_parser():
    assert extracted("A man cutting bread.\nThe knives were sharpened.", "text") == [
        "obj cut bread",
        "obj sharpen knife",
        "subj cut man",
    ]


def test_raw_german_gets_whole_and_strong_lemmas():
    found = extracted("Die Sonne strahlt das Haus an.\nDer Hund frisst den Knochen.", "text", "de")
    assert {"obj anstrahlen Haus", "obj fressen Knochen"} <= set(found)


def test_our_parse_is_spacys_own():
    import spacy

    from groundlex._corpus.parser import Parser, pipeline_path

    texts = [
        "The old barber, who had seen better days, cut the boy's hair with blunt scissors.",
        "Stop!",
    ] * 3
    ours = Parser("en_core_web_md").parse(texts).select("form", "tag", "label", "head").rows()
    docs = spacy.load(pipeline_path("en_core_web_md")).pipe(texts)
    assert ours == [(t.text, t.tag_, t.dep_, t.head.i - t.i) for doc in docs for t in doc]
