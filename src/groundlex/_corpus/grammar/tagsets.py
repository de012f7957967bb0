"""The tags and labels of the common annotation schemes, in Universal Dependencies' terms."""

import re
from enum import IntEnum
from functools import cache


class Pos(IntEnum):
    OTHER = 0
    NOUN = 1
    VERB = 2
    ADJ = 3
    ADV = 4
    PROPN = 5
    PRON = 6
    AUX = 7
    ADP = 8
    CCONJ = 9
    PUNCT = 10


class Label(IntEnum):
    OTHER = 0
    NSUBJ = 1
    NSUBJ_PASS = 2
    OBJ = 3
    IOBJ = 4
    OBL = 5
    AGENT = 6
    NMOD = 7
    CASE = 8
    AMOD = 9
    COMPOUND = 10
    PRT = 11
    CONJ = 12
    CC = 13
    ACL = 14
    RELCL = 15
    XCOMP = 16
    CCOMP = 17
    ADVCL = 18
    AUX = 19
    AUX_PASS = 20
    MARK = 21
    ADVMOD = 22
    FIXED = 23
    PREDICATE = 24  # An adjective that a verb such as "be" or "seem" governs; xcomp in UD.
    # These are not UD's. ``universal`` turns them into the labels above.
    POBJ = 25  # What a preposition governs.
    CHAIN = 26  # What an auxiliary governs.
    MOD = 27  # A modifier whose kind follows from the parts of speech.
    KERNEL = 28  # TIGER's NK: either of POBJ and MOD.


# Universal and Stanford dependencies; spaCy's English; RASP; ukWaC's Malt; TIGER.
_LABELS = {
    Label.NSUBJ: "nsubj ncsubj subj sbj sb",
    Label.NSUBJ_PASS: "nsubj:pass nsubjpass",
    Label.OBJ: "obj dobj oa obja",
    Label.IOBJ: "iobj dative da objd obl:arg",
    Label.OBL: "obl prep op objp pp",
    Label.AGENT: "obl:agent nmod:agent agent sbp lgs",
    Label.NMOD: "nmod mnr pg ag",
    Label.CASE: "case",
    Label.AMOD: "amod",
    Label.COMPOUND: "compound nn",
    Label.PRT: "compound:prt prt svp ncmod_prt avz",
    Label.CONJ: "conj cj coord",
    Label.CC: "cc cd",
    Label.ACL: "acl partmod infmod vmod xmod",
    Label.RELCL: "acl:relcl relcl rcmod rc rel",
    Label.XCOMP: "xcomp xcomp_to",
    Label.CCOMP: "ccomp",
    Label.ADVCL: "advcl",
    Label.AUX: "aux",
    Label.AUX_PASS: "aux:pass auxpass",
    Label.MARK: "mark pm cp",
    Label.ADVMOD: "advmod",
    Label.FIXED: "fixed mwe",
    Label.PREDICATE: "acomp oprd prd pd",
    Label.POBJ: "pobj pmod pn",
    Label.CHAIN: "vc oc",
    Label.MOD: "ncmod cmod mo adv",
    Label.KERNEL: "nk",
}
_BY_NAME = {name: label for label, names in _LABELS.items() for name in names.split()}
_BY_NAME |= {"NMOD": Label.MOD, "obj2": Label.OBJ, "nsubj:outer": Label.OTHER}

# Penn (with TreeTagger's variants), CLAWS and STTS.
_TAGS = {
    Pos.PROPN: r"NNPS?|NP\w*|NE",
    Pos.NOUN: r"NN\w*",
    Pos.AUX: r"MD|VM\w*|VA\w+",
    Pos.VERB: r"V\w*",
    Pos.ADJ: r"JJ\w*|AJ\w|ADJ[AD]",
    Pos.ADV: r"R[BRG]\w?|AV0",
    Pos.ADP: r"IN|TO|I[IFOW]|APPR\w*|APPO",
    Pos.CCONJ: r"CCB?|KON",
    Pos.PRON: r"PRP|PP\w*|WP|WDT|DDQ|PNQ\w*|PRELS|PRF|PDS|PIS",
    Pos.PUNCT: r"\W+|SENT|HYPH|-[LR]RB-",
}


@cache
def label_of(name: str) -> Label:
    if name in _BY_NAME:
        return _BY_NAME[name]
    # RASP joins several labels with semicolons; UD puts a subtype after a colon.
    parts = [part for part in name.lower().split(";") if part != "passive"]
    if not parts:
        return Label.OTHER
    if parts[0] in _BY_NAME:
        return _BY_NAME[parts[0]]
    without_subtype = re.split("[:_]", parts[0])[0]
    return _BY_NAME.get(without_subtype, Label.OTHER)


@cache
def pos_of(tag: str) -> Pos:
    """Return the part of speech for a universal tag, or for one of the tag sets above."""
    if tag in Pos.__members__:
        return Pos[tag]
    return next((pos for pos, tags in _TAGS.items() if re.fullmatch(tags, tag)), Pos.OTHER)


def is_inflected(tag: str) -> bool:
    return bool(re.fullmatch(r"NNS|NN\w*2|V[BVHD][DGNZ]|JJ[RST]", tag))


GERUNDS = ("VBG", "VVG", "VHG")
PARTICIPLES = ("VBN", "VVN", "VHN", "VVPP", "VAPP")
RELATIVES = ("WDT", "WP", "DDQ", "PNQS", "PNQO", "PRELS")
FUNCTION_ADVERBS = ("WRB", "PWAV", "PTKNEG")
UNIVERSAL_TAGS = (*Pos.__members__, "DET", "NUM", "PART", "SCONJ", "INTJ", "SYM", "X")
