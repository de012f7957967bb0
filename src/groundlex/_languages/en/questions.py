"""What teachers are asked, with Penn's tags for the forms of the words.

Causal models read what several questions begin with only once, so many begin alike.
"""

from groundlex._languages.generic import Questions, Template
from groundlex._relations.relation import AMOD, COMPOUND, OBJ, SUBJ, named

_NOUN = ("NN", "NNS")


def _masked(text: str, given_tag: str, gap_tags: tuple[str, ...]) -> Template:
    return Template(text, given_tag, gap_tags, only="masked")


def _after(examples: str, text: str, given_tag: str, gap_tags: tuple[str, ...]) -> Template:
    """Examples show a causal model what kind of answer is wanted."""
    return Template(examples + text, given_tag, gap_tags, only="causal")


def _after_verb(*words: str) -> list[Template]:
    return [Template(f"They {{}} {some} the _.", "VBD", _NOUN) for some in words]


_OBJECTS = (
    "What one can do it to. To peel a banana. To repay a debt. To tame a lion. "
    "To sweep a floor. To scold a child. "
)
_DEEDS = "What each does. dog: barks; doctor: prescribes; ice: melts; price: soars; clock: ticks; "
_ASSOCIATES = (
    "Things that go with each word.\n- plumber: pipe, wrench, bathroom\n"
    "- soup: bowl, spoon, kitchen\n- bee: honey, flower, hive\n- loan: bank, interest, borrower\n"
)
_DONE_THERE = [Template("They went to the {} to _.", "NN", ("VB",))]

QUESTIONS = {
    OBJ: Questions(
        argument_gaps=[
            Template("They {} the _.", "VBD", _NOUN),
            _masked("He wanted to {} the _.", "VB", _NOUN),
            _masked("She is {} a _.", "VBG", ("NN",)),
            _masked("How to {} _.", "VB", _NOUN),
            _after(_OBJECTS, "To {} a _.", "VB", ("NN",)),
        ],
        predicate_gaps=[
            Template("It is easy to _ the {}.", "NN", ("VB",)),
            Template("They _ the {}.", "NN", ("VBD",)),
            Template("The {} was _.", "NN", ("VBN",)),
            Template("The {} can be _.", "NN", ("VBN",)),
        ],
    ),
    SUBJ: Questions(
        argument_gaps=[
            Template("They were {} by the _.", "VBN", _NOUN),
            Template("The _ {} it.", "VBD", _NOUN),
            Template("The _ {}.", "VBD", _NOUN),
        ],
        predicate_gaps=[
            Template("The {} _ them.", "NN", ("VBD", "VBZ")),
            Template("The {} can _.", "NN", ("VB",)),
            _after(_DEEDS, "{}: _", "NN", ("VBZ",)),
        ],
    ),
    AMOD: Questions(
        argument_gaps=[
            Template("It was about the {} _.", "JJ", _NOUN),
            _masked("This is a {} _.", "JJ", ("NN",)),
        ],
        predicate_gaps=[Template("It was about the _ {}.", "NN", ("JJ",))],
    ),
    COMPOUND: Questions(
        argument_gaps=[Template("It was about the {} _.", "NN", _NOUN)],
        predicate_gaps=[Template("It was about the _ {}.", "NN", ("NN",))],
    ),
    named("obl:with"): Questions(
        _after_verb("it with"), [Template("They used the {} to _.", "NN", ("VB",))]
    ),
    named("obl:in"): Questions(_after_verb("in", "it in"), _DONE_THERE),
    named("obl:at"): Questions(_after_verb("at"), _DONE_THERE),
    named("obl:on"): Questions(_after_verb("on"), _DONE_THERE),
    named("obl:to"): Questions(_after_verb("to"), []),
    named("obl:from"): Questions(_after_verb("from"), []),
    named("obl:into"): Questions(_after_verb("it into"), []),
}

LIKE_PREPOSITIONS = {
    word: like
    for like, words in {
        "in": "inside,within,outside,through,throughout,around,near",
        "on": "onto,atop,on top of,across,along,over,under,beneath",
        "at": "beside,behind,next to,in front of",
        "to": "toward,towards",
        "from": "out of,off",
    }.items()
    for word in words.split(",")
}

COMPANY = [
    _after(_ASSOCIATES, "- {}: _", "NN", _NOUN),
    Template("The {} was in the _.", "NN", _NOUN),
    _masked("The {} got the _.", "NN", _NOUN),
]
"""Which nouns take part in one event."""
