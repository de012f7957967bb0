import pytest
from support import conllu, extracted

# Each sentence in UD's scheme and in spaCy's, and the relations that both must give.
SENTENCES = {
    "adverbs, but no negation or question word": (
        "How/how/ADV/WRB/5/advmod very/very/ADV/RB/3/advmod old/old/ADJ/JJ/4/amod "
        "men/man/NOUN/NNS/5/nsubj run/run/VERB/VBP/0/root never/never/ADV/RB/5/advmod "
        "quickly/quickly/ADV/RB/5/advmod",
        "How/_/_/WRB/5/advmod very/_/_/RB/3/advmod old/_/_/JJ/4/amod men/_/_/NNS/5/nsubj "
        "run/_/_/VBP/0/ROOT never/_/_/RB/5/neg quickly/_/_/RB/5/advmod",
        ["advmod old very", "advmod run quickly", "amod man old", "subj run man"],
    ),
    "a list": (
        "cats/cat/NOUN/NNS/0/root dogs/dog/NOUN/NNS/1/conj owls/owl/NOUN/NNS/1/conj",
        "cats/_/_/NNS/0/ROOT dogs/_/_/NNS/1/conj owls/_/_/NNS/2/conj",
        ["conj cat dog", "conj cat owl", "conj dog owl"],
    ),
    "two clauses are no list of verbs": (
        "it/it/PRON/PRP/2/nsubj rains/rain/VERB/VBZ/0/root we/we/PRON/PRP/4/nsubj "
        "sing/sing/VERB/VBP/2/conj",
        "it/_/_/PRP/2/nsubj rains/_/_/VBZ/0/ROOT we/_/_/PRP/4/nsubj sing/_/_/VBP/2/conj",
        [],
    ),
    "a copula, and an adjective with a preposition": (
        "men/man/NOUN/NNS/3/nsubj are/be/AUX/VBP/3/cop proud/proud/ADJ/JJ/0/root "
        "of/of/ADP/IN/5/case cups/cup/NOUN/NNS/3/obl of/of/ADP/IN/7/case tea/tea/NOUN/NN/5/nmod",
        "men/_/_/NNS/2/nsubj are/_/_/VBP/0/ROOT proud/_/_/JJ/2/acomp of/_/_/IN/3/prep "
        "cups/_/_/NNS/4/pobj of/_/_/IN/5/prep tea/_/_/NN/6/pobj",
        ["nmod:of cup tea", "nmod:of proud cup", "pred man proud"],
    ),
    "a verb that links": (
        "soup/soup/NOUN/NN/2/nsubj begins/begin/VERB/VBZ/0/root to/to/PART/TO/4/mark "
        "taste/taste/VERB/VB/2/xcomp hot/hot/ADJ/JJ/4/xcomp",
        "soup/_/_/NN/2/nsubj begins/_/_/VBZ/0/ROOT to/_/_/TO/4/aux taste/_/_/VB/2/xcomp "
        "hot/_/_/JJ/4/acomp",
        ["pred soup hot", "subj begin soup", "subj taste soup", "xcomp begin taste"],
    ),
    "a preposition of three words": (
        "stand/stand/VERB/VB/0/root in/in/ADP/IN/3/case front/front/NOUN/NN/1/obl "
        "of/of/ADP/IN/5/case doors/door/NOUN/NNS/3/nmod",
        "stand/_/_/VB/0/ROOT in/_/_/IN/1/prep front/_/_/NN/2/pobj of/_/_/IN/3/prep "
        "doors/_/_/NNS/4/pobj",
        ["obl:in front of stand door"],
    ),
    "a preposition of two words": (
        "run/run/VERB/VB/0/root because/because/ADP/IN/4/case of/of/ADP/IN/2/fixed "
        "fire/fire/NOUN/NN/1/obl",
        "run/_/_/VB/0/ROOT because/_/_/IN/1/prep of/_/_/IN/2/pcomp fire/_/_/NN/2/pobj",
        ["obl:because of run fire"],
    ),
    "a participle as a preposition": (
        "wait/wait/VERB/VB/0/root pending/pend/VERB/VBG/3/case trial/trial/NOUN/NN/1/obl",
        "wait/_/_/VB/0/ROOT pending/_/_/VBG/1/prep trial/_/_/NN/2/pobj",
        ["obl:pending wait trial"],
    ),
}


@pytest.mark.parametrize("name", SENTENCES)
@pytest.mark.parametrize("scheme", [0, 1], ids=["UD", "spaCy"])
def test_both_schemes_give_the_whole_grammar(name, scheme):
    assert extracted(conllu(SENTENCES[name][scheme])) == SENTENCES[name][-1]


def test_version_1_of_ud_gives_obliques_and_agents():
    sentence = (
        "Hair/hair/NOUN/NN/4/nsubjpass was/be/AUX/VBD/4/auxpass not/not/PART/RB/4/neg "
        "cut/cut/VERB/VBN/0/root by/by/ADP/IN/6/case barbers/barber/NOUN/NNS/4/nmod "
        "with/with/ADP/IN/8/case knives/knife/NOUN/NNS/4/nmod"
    )
    assert extracted(conllu(sentence)) == ["obj cut hair", "obl:with cut knife", "subj cut barber"]


def test_a_case_stands_in_for_an_adposition():
    text = conllu("asuu/asua/VERB/V/0/root kerrostalossa/kerros#talo/NOUN/N/1/obl")
    text = text.replace("N\t_", "N\tCase=Ine|Number=Sing")
    assert extracted(text, lang="fi") == ["obl:ine asua kerrostalo"]


@pytest.mark.parametrize(
    ("form", "lemma", "whole"),
    [
        ("straatnamen", "straat_naam", "straatnaam"),
        ("regeringsleiders", "regering_leider", "regeringsleider"),
        ("CE-merkintää", "CE#merkintä", "ce-merkintä"),
        ("tietosuojaa", "tieto|suoja", "tietosuoja"),
        ("Speisen", "Speise|Speisen", "speise"),
        ("vasutat", "vas+ut", "vasut"),
        ("ice_creams", "ice_cream", "ice cream"),
    ],
)
def test_the_marks_between_a_lemmas_parts_go(form, lemma, whole):
    text = conllu(f"v/v/VERB/_/0/root {form}/{lemma}/NOUN/_/1/obj")
    assert extracted(text, lang="qaa") == [f"obj v {whole}"]


@pytest.mark.parametrize("lemma", ["aan_leggen", "aan|leggen", "aanleggen", "leggen"])
def test_a_particle_is_joined_once(lemma):
    text = conllu(f"legt/{lemma}/VERB/_/0/root wegen/weg/NOUN/_/1/obj aan/aan/ADP/_/1/compound:prt")
    assert extracted(text, lang="nl") == ["obj aanleggen weg"]


def test_korean_words_lose_their_particles_and_endings():
    text = conllu(
        "학생들이/학생+들+이/NOUN/ncn+xsn+jcs/4/nsubj 손으로/손+으로/ADV/ncn+jca/4/advcl "
        "책을/책+을/NOUN/ncn+jco/4/obj 읽어서/읽+어서/SCONJ/pvg+ecs/0/root"
    )
    assert extracted(text, lang="ko") == ["obj 읽다 책", "obl:로 읽다 손", "subj 읽다 학생"]
