import pytest

import groundlex


def sentence(lang, verb, noun, frame, subject="", **options):
    model = groundlex.load(lang=lang)
    return model.match(
        verb, pin=f"{verb}:plausible={noun}", frame=frame, subject=subject, **options
    )[0]["plausible_sentence"]


@pytest.mark.parametrize(
    ("verb", "noun", "subject", "frame", "expected"),
    [
        ("eat", "apple", "uncle", "A {subject} {verb} a {object}.", "An uncle ate an apple."),
        ("eat", "rice", "Mary", "The {subject} {verb:present} a {noun}.", "Mary eats some rice."),
        (
            "feed",
            "goose",
            "children",
            "The {subject} {verb:perfect} the {noun:plural}.",
            "The children have fed the geese.",
        ),
        (
            "wear",
            "uniform",
            "she",
            "{subject} was {verb:ing} an {noun}.",
            "She was wearing a uniform.",
        ),
        (
            "eat",
            "pear",
            "my aunt",
            "A old {noun} was {verb:participle} by the {subject}.",
            "An old pear was eaten by my aunt.",
        ),
        (
            "wear",
            "boots",
            "the children",
            "The {subject} {verb:present} a {noun}.",
            "The children wear some boots.",
        ),
        ("put on", "coat", "boy", None, "The boy put on the coat."),
        (
            "listen to",
            "song",
            "girl",
            "The {subject} {verb} a {object}.",
            "The girl listened to a song.",
        ),
    ],
)
def test_english_words_agree(verb, noun, subject, frame, expected):
    assert sentence("en", verb, noun, frame, subject) == expected


@pytest.mark.parametrize(
    ("verb", "noun", "subject", "frame", "expected"),
    [
        ("anziehen", "Mantel", "Frau", None, "Die Frau zog den Mantel an."),
        ("rufen", "Angestellte", "Reisender", None, "Der Reisende rief den Angestellten."),
        (
            "füttern",
            "Löwe",
            "Kind",
            "Ein {subject} {verb:present} eine {noun}.",
            "Ein Kind füttert einen Löwen.",
        ),
        (
            "helfen",
            "Kind",
            "Arzt",
            "Der {subject} {verb:perfect} den {noun:plural}, sagt man.",
            "Der Arzt hat den Kindern geholfen, sagt man.",
        ),
        (
            "anziehen",
            "Hemd",
            "Anna",
            "Er sah, dass der {subject} einen alten {noun} {verb}.",
            "Er sah, dass Anna ein altes Hemd anzog.",
        ),
        (
            "essen",
            "Apfel",
            "Koch",
            "Das {noun} wurde von der {subject} {verb:participle}.",
            "Der Apfel wurde vom Koch gegessen.",
        ),
        (
            "anziehen",
            "Hut",
            "die Kinder",
            "Der {subject} {verb} den {noun} und gingen.",
            "Die Kinder zogen den Hut an und gingen.",
        ),
        ("warten auf", "Bus", "Kinder", None, "Die Kinder warteten auf den Bus."),
        ("trinken", "Milch", "Katze", "Die {subject} {verb} ein {noun}.", "Die Katze trank Milch."),
    ],
)
def test_german_words_agree(verb, noun, subject, frame, expected):
    assert sentence("de", verb, noun, frame, subject) == expected


def test_every_noun_of_a_plural_frame_has_a_plural(bundled):
    rows = bundled.match(
        ["eat", "cut", "wash"], frame="They {verb} two {noun:plural}.", conditions=3
    )
    assert all(row["sentence"].endswith("s.") for row in rows.lists)


def test_other_slots_make_whole_sentences():
    assert (
        sentence("en", "give", "dog", None, "man", relation="iobj", object="bone")
        == "The man gave the dog the bone."
    )
    assert (
        sentence("de", "schwimmen", "See", "{subject} {verb} {oblique}.", "Anna", relation="place")
        == "Anna schwamm im See."
    )


def test_a_german_adjective_takes_its_ending():
    assert (
        sentence("de", "hoch", "Turm", "Vor einem {adjective} {noun}.", relation="amod")
        == "Vor einem hohen Turm."
    )


@pytest.mark.parametrize(
    ("verb", "forms"),
    [
        ("zurückschwimmen", ("schwimmt zurück", "schwamm zurück")),
        ("entkalken", ("entkalkt", "entkalkte", "hat entkalkt")),
        ("abkärchern", ("kärchert ab", "kärcherte ab", "hat abgekärchert")),
        ("chatten", ("chattet", "chattete", "hat gechattet")),
        ("pürieren", ("püriert", "pürierte", "hat püriert")),
    ],
)
def test_a_german_verb_that_is_not_listed_goes_by_rule(verb, forms):
    phrasing = groundlex.load(lang="de").preferences.phrasing
    for form, expected in zip(("present", "past", "perfect"), forms, strict=False):
        assert " ".join(phrasing.verb(verb, form, plural=False, before="")).strip() == expected


def test_a_frame_takes_a_users_own_column_as_text(bundled):
    rows = [
        {
            "verb": "eat",
            "plausible": "egg",
            "ending": "at {noon}",
            "frame": "They {verb} a {noun} {ending}.",
        }
    ]
    assert bundled.match(input=rows)[0]["plausible_sentence"] == "They ate an egg at {noon}."
