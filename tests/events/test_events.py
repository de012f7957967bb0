"""Whole events, from sentences and from their parts."""

import random

import numpy as np
import polars as pl
import pytest
from support import CARS, FOODS, clause, conllu, refused, workbook, write

import groundlex

PARTS = ["score", "subject_lemma", "verb_lemma", "object_lemma", "oblique_lemma"]


def scores(model, *sentences):
    return model.event(sentences).frame["score"].to_list()


@pytest.mark.parametrize(
    "sentences",
    [
        ("The mechanic checked the brakes.", "The journalist checked the brakes."),
        ("The nurse changed the bandage.", "The nurse changed the tyre."),
        ("The cook sliced the onion with a knife.", "The cook sliced the onion with a pillow."),
        ("The monk prayed in the chapel.", "The monk prayed in the carburettor."),
        ("The teacher bought the laptop.", "The laptop bought the teacher."),
    ],
)
def test_the_typical_event_scores_higher(bundled, sentences):
    better, worse = scores(bundled, *sentences)
    assert better > 0.6
    assert better > worse + 0.15


def test_a_sentence_its_passive_and_its_parts_score_alike(bundled):
    rows = bundled.event(
        [
            "The waiter opened the bottles with a corkscrew.",
            "The bottles were opened by the waiter with a corkscrew.",
            "The bottles were opened with a corkscrew by the waiter.",
        ]
    ).frame.select(PARTS)
    typed = bundled.event(
        verb="opened", subject="the waiter", object="bottles", oblique="with a corkscrew"
    )
    assert rows.rows() == [typed.results.frame.select(PARTS).row(0)] * 3
    assert rows.row(0)[1:] == ("waiter", "open", "bottle", "with corkscrew")


@pytest.mark.parametrize(
    ("passive", "active"),
    [
        ("The fortune-teller was scared by the mariner.", "The mariner scared the fortune-teller."),
        ("The captive was saved by the negotiator.", "The negotiator saved the captive."),
        ("The lord was named by the heir.", "The heir named the lord."),
        ("The aristocrat was wed by the countess.", "The countess wed the aristocrat."),
    ],
)
def test_words_that_a_tagger_takes_for_adjectives_are_still_read(bundled, passive, active):
    first, second = bundled.event([passive, active]).frame.select(PARTS).rows()
    assert first == second
    assert None not in first[:4]


@pytest.mark.parametrize(
    ("sentence", "weakest"),
    [
        ("The carpet signed the treaty.", "subject"),
        ("The mayor drank the bridge.", "object"),
        ("The barber shaved the beard with a banana.", "oblique"),
    ],
)
def test_the_weakest_argument_is_named(bundled, sentence, weakest):
    event = bundled.event(sentence)
    assert event.weakest == weakest
    assert getattr(event, f"{weakest}_score") <= event.score < 0.4


def test_an_event_of_one_argument_scores_as_its_pair(bundled):
    assert bundled.event(verb="peel", object="pears").score == bundled.score("peel", "pear").score


def test_names_and_pronouns_count_as_a_person_or_a_thing(bundled):
    for event in (
        bundled.event("She drank it."),
        bundled.event("Priya drank it."),
        bundled.event(verb="drank", subject="Priya", object="it"),
    ):
        assert (event.subject_lemma, event.object_lemma) == ("person", "thing")
        assert event.score > 0.6
    assert bundled.event("The coffee drank her.").score < 0.4


def test_a_name_that_is_also_a_noun_is_a_name(bundled):
    events = [bundled.event(f"{name} ate a sandwich.") for name in ("Bill", "Will", "Tom")]
    events.append(bundled.event(subject="Bill", verb="ate", object="a sandwich"))
    assert {(one.subject_lemma, one.score) for one in events} == {("person", events[0].score)}


@pytest.mark.parametrize(
    ("verb", "phrase", "noun"),
    [
        ("drank", "a cup of tea", "tea"),
        ("drank", "a cup of gravel", "gravel"),
        ("ate", "a box of chocolates", "chocolate"),
        ("broke", "a bottle of wine", "bottle"),
    ],
)
def test_an_amount_is_read_as_what_the_verb_is_about(bundled, verb, phrase, noun):
    assert bundled.event(f"The lady {verb} {phrase}.").object_lemma == noun
    assert bundled.event(subject="lady", verb=verb, object=phrase).object_lemma == noun
    assert bundled.score(verb, phrase).dependent_lemma == noun


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        ("Which cake did the girl bake?", ("girl", "bake", "cake")),
        ("Which house did the man paint?", ("man", "paint", "house")),
        ("What did the cat drink?", ("cat", "drink", "thing")),
        ("The girl wanted to ride the pony.", ("girl", "ride", "pony")),
        (
            "The chef chopped the onions and the waiter poured the bicycle.",
            ("waiter", "pour", "bicycle"),
        ),
    ],
)
def test_questions_and_joined_clauses_are_read(bundled, sentence, parts):
    assert bundled.event(sentence).results.frame.select(PARTS[1:4]).row(0) == parts


def test_a_passive_may_be_given_as_parts(bundled):
    rows = [
        {"subject": "boy", "verb": "was eating", "object": "cake", "oblique": "-"},
        {"subject": "cake", "verb": "was eaten by", "object": "the boy", "oblique": None},
        {"subject": "cake", "verb": "has been eaten", "object": "-", "oblique": "by the boy"},
    ]
    found = bundled.event(input=rows).frame.select(PARTS).unique()
    assert [row[1:] for row in found.rows()] == [("boy", "eat", "cake", None)]


def test_a_bare_location_takes_its_usual_preposition(bundled):
    rows = [{"verb": "sleep", "location": one} for one in ("beach", "kitchen", "under a tree")]
    found = bundled.event(input=rows).frame["oblique_lemma"].to_list()
    assert found == ["on beach", "in kitchen", "under tree"]


def test_a_sentence_is_judged_by_its_weakest_clause(bundled):
    both = bundled.event("The girl read the book, and the boy ate the staircase.")
    assert both.score == bundled.event("The boy ate the staircase.").score
    assert (both.verb_lemma, both.note) == ("eat", "the weakest of 2 clauses")


def test_every_oblique_gets_a_score(bundled):
    event = bundled.event(verb="cut", object="bread", oblique=["in the kitchen", "with a cloud"])
    assert event.oblique_lemma == "with cloud"
    assert event.note.startswith("also in kitchen 0.")


def test_a_time_or_a_cause_does_not_lower_an_event(bundled):
    plain, *others = scores(
        bundled,
        "The farmer fed the pig.",
        "The farmer fed the pig in the morning.",
        "The farmer fed the pig despite the eclipse.",
    )
    assert min(others) > min(plain, 0.75)


def test_the_object_says_which_verb_is_meant(bundled):
    rows = [{"subject": "banker", "verb": "found", "object": one} for one in ("wallet", "company")]
    assert bundled.event(input=rows).frame["verb_lemma"].to_list() == ["find", "found"]


def test_what_cannot_be_judged_has_a_reason_and_keeps_its_row(bundled):
    found = bundled.event(["The red car", "", "The boy ate the zxqvb.", "12"]).frame
    assert found["score"].null_count() == 4
    assert set(found["evidence"]) == {"unknown"}
    reasons = ["no verb", "sentence is missing", '"zxqvb" is not in the model', "no verb"]
    assert all(part in reason for part, reason in zip(reasons, found["reason"], strict=True))
    rows = [
        ("eat", None, None),
        (None, "cake", None),
        ("zxqvb", "cake", None),
        ("cut", None, "axe"),
    ]
    table = pl.DataFrame(rows, schema=["verb", "object", "oblique"], orient="row")
    reasons = ["no subject", "verb is missing", 'verb "zxqvb"', "needs a preposition"]
    found = bundled.event(input=table).frame["reason"]
    assert all(part in reason for part, reason in zip(reasons, found, strict=True))


def test_a_row_scores_the_same_alone_and_among_others(bundled):
    draw = random.Random(0).choice
    rows = [
        {
            "subject": draw(["cooks", "she", "Anna", "zxqvb", "ice cream", None]),
            "verb": draw(["found", "ate", "look after", "upcycle"]),
            "object": draw(["quinoa", "it", "the old walls", "jumbotron", None]),
            "oblique": draw(["with a trowel", "in town; on Monday", "under him", None]),
        }
        for _ in range(40)
    ]
    together = bundled.event(input=rows).frame
    for number in range(len(rows)):
        alone = bundled.event(input=together.select(rows[0].keys())[number])
        assert alone[0] == together.row(number, named=True)


def test_tables_as_people_save_them_give_the_same_scores(bundled, tmp_path):
    sentences = ["The cook, who was tired, cut the bread.", "The dog chased the cat."]
    files = [
        write(tmp_path / "list.txt", "\n".join(sentences)),
        write(tmp_path / "one.csv", "\n".join(["Sentence", *sentences])),
        write(tmp_path / "two.csv", "Item;Stimulus\n\n" + "".join(f"1;{s}\n" for s in sentences)),
        workbook(tmp_path / "book.xlsx", one=[["Pilot"], ["sentences"], *zip(sentences)]),
    ]
    for file in files:
        assert bundled.event(input=file).frame["score"].to_list() == scores(bundled, *sentences)


def test_parts_may_stand_under_other_names(bundled, tmp_path):
    wanted = bundled.event(verb="cut", subject="cook", object="bread", oblique="with knife").score
    for text in (
        "Agent,Verb,Patient,Instrument\ncook,cut,bread,knife",
        "subject,verb,object,preposition,oblique\ncook,cut,bread,with,a knife",
    ):
        assert bundled.event(input=write(tmp_path / "t.csv", text))[0]["score"] == wanted
    with refused("--subject-column"):
        bundled.event(input=write(tmp_path / "t.csv", "subject,verb,object\n01,cut,bread"))
    with refused("--object-column"):
        bundled.event(input=write(tmp_path / "t.csv", "verb,thing\ncut,bread"))


def test_a_model_without_teachers_learns_which_nouns_belong_together(tmp_path):
    """Everybody cleans everything, but only in their own trade do people *get* things."""
    trades = {("cook", "baker", "waiter"): FOODS, ("driver", "mechanic", "pilot"): CARS}
    rows = [
        (person, verb, thing)
        for people, things in trades.items()
        for person in people
        for thing in things
        for verb in ("get", "buy", "clean")
    ]
    corpus = write(tmp_path / "trades.conllu", conllu(*(clause(*row) for row in rows)))
    model = groundlex.train(text=corpus, jobs=1)
    assert set(model.preferences.company) == {"text"}
    own, other = (model.event(verb="clean", subject=one, object="bus") for one in ("pilot", "cook"))
    assert own.score > other.score
    assert model.event("She cleaned the bus.").score is not None


def test_the_command_line(cli):
    (row,) = cli("event", "The", "barber", "cut", "the", "hair", "--format", "json")
    parts = ["--verb", "cut", "--subject", "barber", "--object", "hair"]
    assert cli("event", *parts, "--format", "json")[0]["score"] == row["score"]
    assert "at least one" in cli("event", "--verb", "cut", ok=False).stderr


def test_evaluation_matches_counting_by_hand(bundled):
    draw = random.Random(1)
    nouns = ["cook", "dog", "stone", "bread", "zxqvb"]
    rows = [
        {"subject": one, "verb": verb, "object": other, "rating": draw.randrange(2)}
        for verb in ("eat", "lift")
        for one in nouns
        for other in nouns
    ]
    events = list(bundled.event(input=rows))
    (found,) = groundlex.evaluate("events", rows)
    wins = []
    for good in (one for one in events if one["rating"]):
        for bad in (one for one in events if not one["rating"] and one["verb"] == good["verb"]):
            swapped = (good["subject"], good["object"]) == (bad["object"], bad["subject"])
            if swapped or good["subject"] == bad["subject"] or good["object"] == bad["object"]:
                both = good["score"], bad["score"]
                wins.append(0 if None in both else (1 + np.sign(both[0] - both[1])) / 2)
    assert (found["minimal_pairs"], found["accuracy"]) == (len(wins), pytest.approx(np.mean(wins)))
    from sklearn.metrics import roc_auc_score

    frame = pl.DataFrame(events).with_columns(pl.col("score").fill_null(pl.median("score")))
    assert found["auc"] == pytest.approx(roc_auc_score(frame["rating"], frame["score"]))
    assert found["auc_low"] < found["auc"] < found["auc_high"]
    assert found["coverage"] == pytest.approx(16 / 25)


@pytest.mark.parametrize(
    ("sentence", "subject", "verb"),
    [
        ("While the baby slept, the lamp cooked dinner.", "lamp", "cook"),
        ("The girl laughed and the table baked bread.", "table", "bake"),
        ("A pebble taught algebra to the children.", "pebble", "teach"),
        ("The spoon that wrote the novel rusted.", "spoon", "write"),
        ("The dog that bit the postman slept.", "dog", "bite"),
    ],
)
def test_a_clause_that_parsers_lose_is_judged(bundled, sentence, subject, verb):
    found = bundled.event(sentence)
    assert (found.subject_lemma, found.verb_lemma) == (subject, verb)


def test_a_plural_and_its_verb_are_a_sentence(bundled):
    found = bundled.event(["Dogs bark.", "Bees sting.", "Phones ring.", "Arms race."])
    assert found.frame["verb_lemma"].to_list() == ["bark", "sting", "ring", None]


def test_a_sentence_of_the_other_language_gets_no_score(bundled):
    german, english = bundled.event(["Der Hund jagt die Katze.", "Soldiers die in war."])
    assert german["score"] is None
    assert "looks like German" in german["reason"]
    assert english["score"] > 0.5
    assert (
        groundlex.load(lang="de").event(["Die Frau trinkt die Treppe."])[0]["weakest_word"]
        == "Treppe"
    )
