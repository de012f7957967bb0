import random
from pathlib import Path

import polars as pl
import pytest
from support import clause, conllu, write

import groundlex

TEXT = """The chef sliced the onions.
The committee drank the staircase.

The scandal poisoned the debate.
The wug blicked the zorgle.
"""


def test_a_verb_of_the_same_meaning_is_among_the_first(bundled):
    assert {"disclose", "reveal"} & set(bundled.paraphrase("leaked", "report").suggestions[:5])


def test_a_metaphor_gets_literal_verbs(bundled):
    assert "reduce" in bundled.paraphrase("cut", "costs").suggestions[:3]
    assert "understand" in bundled.paraphrase("grasp", "idea", subject="student").suggestions[:3]
    assert (
        bundled.paraphrase("soar", subject="prices").suggestions
        == bundled.paraphrase("soar", "price", "subj").suggestions
    )


@pytest.mark.parametrize(
    ("verb", "figurative", "literal"),
    [("cut", "cost", "bread"), ("swallow", "pride", "pill"), ("plant", "idea", "tree")],
)
def test_figurative_uses_score_above_literal_ones(bundled, verb, figurative, literal):
    assert (
        0
        < bundled.paraphrase(verb, literal).metaphoricity
        < 0.5
        < bundled.paraphrase(verb, figurative).metaphoricity
        < 1
    )


@pytest.mark.parametrize(("verb", "noun"), [("xqzzy", "report"), ("leak", "xqzzy")])
def test_an_unknown_word_gives_an_empty_list_and_the_reason(bundled, verb, noun):
    found = bundled.paraphrase(verb, noun)
    assert (found.suggestions, found.metaphoricity) == ([], None)
    assert "xqzzy" in found.reason


def test_the_papers_methods_follow_equation_11(tmp_path):
    counts = "verb,noun,relation,count\n" + "\n".join(
        [
            "leak,report,obj,1",
            "disclose,report,obj,3",
            "reveal,report,obj,5",
            "eat,report,obj,9",
            "reveal,spy,subj,1",
            "disclose,spy,subj,2",
            "reveal,face,obj,40",
        ]
    )
    model = groundlex.train(counts=write(tmp_path / "c.csv", counts))
    assert model.paraphrase("leak", "report", method="mle").suggestions == ["reveal", "disclose"]
    # With two nouns: 3 * 2 / 5 for disclose, against 5 * 1 / 46 for reveal.
    assert model.paraphrase("leak", "report", subject="spy", method="mle").suggestions == [
        "disclose",
        "reveal",
    ]


@pytest.mark.parametrize("method", ["lsp", "isp"])
def test_association_re_ranks_a_short_list(bundled, method):
    ranked = bundled.paraphrase("stir", "excitement", method=method, top=99).suggestions
    assert set(ranked) == set(
        bundled.paraphrase("stir", "excitement", method="mle", top=10).suggestions
    )
    fits = [bundled.score(verb, "excitement", method=method).score for verb in ranked]
    assert fits == sorted(fits, reverse=True)


def test_check_flags_odd_and_figurative_pairs_but_not_unknown_ones(bundled, tmp_path, cache):
    rows = bundled.check(write(tmp_path / "essay.txt", TEXT)).frame.filter(relation="obj")
    assert rows.select("line", "flag", "verb", "noun").rows() == [
        (2, "implausible", "drank", "staircase"),
        (4, "figurative", "poisoned", "debate"),
    ]
    row = rows.row(1, named=True)
    assert row["file"].endswith("essay.txt")
    assert row["sentence"][row["verb_start"] :].startswith("poisoned")
    assert all(word.split()[0].endswith("ed") for word in row["suggestions"])
    assert not (cache / "parses").exists()


def test_check_reads_conllu_and_may_find_nothing(bundled, tmp_path):
    assert (
        bundled.check(write(tmp_path / "a.conllu", conllu(clause("girl", "drink", "staircase"))))[
            0
        ]["line"]
        == 4
    )
    assert str(bundled.check(text="Hello.")) == "Nothing to flag."


def test_the_spacy_component_finds_what_check_finds(bundled):
    import spacy

    from groundlex._corpus.parser import pipeline_path

    nlp = spacy.load(pipeline_path("en_core_web_md"))
    nlp.add_pipe("groundlex")
    doc, fields = (
        nlp(text := " ".join(TEXT.split())),
        ("flag", "verb", "noun", "score", "suggestions", "metaphoricity", "start", "end"),
    )
    assert [[pair[name] for name in fields] for pair in doc._.groundlex] == [
        [row[name] for name in fields] for row in bundled.check(text=text)
    ]
    assert {"drank", "staircase"} <= {token.text for token in doc if token._.groundlex}
    assert nlp("")._.groundlex == []
    worn = nlp("The company cut costs.")
    assert not worn._.groundlex
    assert "reduced" in worn[2]._.groundlex[0]["suggestions"]


@pytest.mark.parametrize("method", ["blend", "mle", "lsp"])
def test_a_model_without_objects_can_paraphrase(tmp_path, method):
    rows = [
        f"{verb},{noun},subj,9"
        for verb in ("run", "sprint", "walk")
        for noun in ("dog", "cat", "man")
    ]
    table = write(tmp_path / "c.csv", "\n".join(["verb,noun,relation,count", *rows]))
    model = groundlex.train(counts=table)
    assert "sprint" in model.paraphrase("run", subject="dog", method=method).suggestions
    assert "never seen the relation obj" in model.paraphrase("run", "dog", method=method).reason


def test_check_finds_the_absurd_in_any_role_and_spares_metaphors(bundled):
    absurd = {
        "The carpet signed the treaty.": "carpet",
        "The mayor drank the bridge.": "bridge",
        "The sandwich resigned.": "sandwich",
        "The bridge was drunk by the mayor.": "bridge",
        "He hammered the nail with a marshmallow.": "marshmallow",
    }
    sound = [
        "Inflation is eating the savings.",
        "They brushed aside the criticism.",
        "We killed time.",
    ]
    flags = bundled.check(text="\n".join([*absurd, *sound])).frame.filter(flag="implausible")
    assert dict(flags.select("sentence", "noun").rows()) == absurd
    assert flags["score"][1] == bundled.event("The mayor drank the bridge.").object_score


@pytest.mark.parametrize(
    ("pair", "plain", "wrong"),
    [
        (("kill", "time"), {"pass", "waste"}, "murder"),
        (("swallow", "anger"), {"suppress"}, "consume"),
        (("poison", "debate"), {"spoil"}, "revive"),
        (("dodge", "question"), {"avoid"}, "answer"),
        (("brushed aside", "the criticism"), {"dismiss"}, "accept"),
        (("future", "bright", "amod"), {"promising"}, "dim"),
    ],
)
def test_paraphrases_are_of_the_figurative_sense(bundled, pair, plain, wrong):
    found = bundled.paraphrase(*pair)
    assert plain & set(found.suggestions[:3])
    assert wrong not in found.suggestions
    assert found.literal is False


def test_the_noun_chooses_among_a_verbs_senses_though_none_lists_it(bundled):
    listed = pl.read_csv(Path(__file__).parents[2] / "recipe/labels/uses.tsv", separator="\t")
    assert not listed.filter(word="swallow")["nouns"].str.contains("indignation|falsehood").any()
    assert "suppress" in bundled.paraphrase("swallow", "indignation").suggestions[:3]
    assert "believe" in bundled.paraphrase("swallow", "falsehood").suggestions[:3]


def test_a_literal_pair_is_said_to_be_literal(bundled):
    found = bundled.paraphrase("cut", "bread")
    assert found.literal
    assert "literal" in found.note
    assert "reduce" not in found.suggestions


def test_a_row_is_paraphrased_as_it_is_alone(bundled):
    draw = random.Random(0)
    verbs = "cut plant swallow grasp stir sell photocopy marinate".split()
    nouns = "cost idea pride tree soup rumour wug".split()
    rows = [
        (draw.choice(verbs), draw.choice(nouns), draw.choice(["obj", "subj"])) for _ in range(15)
    ]
    together = bundled.paraphrase(
        input=[dict(zip(("head", "dependent", "relation"), row, strict=True)) for row in rows]
    )
    for row, found in zip(rows, together, strict=True):
        alone = bundled.paraphrase(*row)
        assert (alone.suggestions, alone.metaphoricity) == (
            found["suggestions"],
            found["metaphoricity"],
        )


def test_the_papers_methods_refuse_adjectives(bundled):
    with pytest.raises(groundlex.GroundlexError, match="verbs only"):
        bundled.paraphrase("future", "bright", "amod", method="isp")


def test_check_flags_vivid_uses_with_their_particles(bundled):
    vivid = {
        "The board buried the proposal.": "bury",
        "The speech fuelled the anger.": "fuel",
        "The scandal shattered trust.": "shatter",
        "They will hammer out a compromise.": "hammer out",
        "Inflation is eating the savings.": "eat",
        "She brushed aside the criticism.": "brush aside",
        "A bitter dispute began.": "bitter",
    }
    plain = ["The dog buried the bone.", "She raised a question.", "The coffee was bitter."]
    rows = bundled.check(text="\n".join([*vivid, *plain])).frame
    assert dict(rows.filter(flag="figurative").select("sentence", "lemma").rows()) == vivid
    assert rows.height == len(vivid)


@pytest.mark.parametrize(
    ("sentence", "pairs"),
    [
        ("They slashed spending and froze wages.", [("slash", "spending"), ("freeze", "wage")]),
        ("It shattered trust and fuelled anger.", [("shatter", "trust"), ("fuel", "anger")]),
    ],
)
def test_coordination_invents_no_pair(bundled, sentence, pairs):
    assert bundled.check(text=sentence, all=True).frame.select("head", "dependent").rows() == pairs


def test_all_gives_every_verb_and_adjective_its_place_in_the_line(bundled, tmp_path):
    lines = [
        "  She  said &quot;he <b>cut</b> the old cut&quot;, and cut it.",
        "",
        "Äh, they blicked. Run!",
    ]
    rows = bundled.check(write(tmp_path / "a.txt", "\n".join(lines)), all=True).frame
    assert rows["verb"].to_list() == "said cut old cut blicked Run".split()
    assert "".join(rows["pos"]) == "vvavvv"
    assert all(
        lines[row["line"] - 1][row["start"] : row["end"]] == row["verb"] for row in rows.to_dicts()
    )
    assert rows["start"][3] == lines[0].rindex("cut")
    assert rows["metaphoricity"].is_null().to_list() == rows["reason"].is_not_null().to_list()
    assert rows.drop_nulls("reason")["verb"].to_list() == ["blicked"]


def test_obliques_speak_where_there_is_no_object(bundled):
    text = "She plunged into despair.\nShe plunged into the lake."
    figurative, literal = bundled.check(text=text, all=True).frame["metaphoricity"]
    assert literal < 0.5 < figurative


def test_evaluating_detection_agrees_with_scikit_learn(bundled):
    from sklearn.metrics import roc_auc_score

    rows = [
        ("He cut the rope and cut costs .", 1, 0), ("He cut the rope and cut costs .", 5, 1),
        ("Prices soared .", 1, 1), ("She ate the soup .", 1, 0), ("The eagle soared .", 2, 1),
    ]  # fmt: skip
    gold = pl.DataFrame(rows, ["sentence", "token", "metaphorical"], orient="row")
    scores = [
        next(
            one["metaphoricity"]
            for one in bundled.check(text=text, all=True)
            if text[: one["start"]].count(" ") == token
        )
        for text, token, _ in rows
    ]
    (found,) = groundlex.evaluate("metaphor", gold)
    assert (found["n"], found["coverage"]) == (5, 1)
    assert found["auc"] == pytest.approx(roc_auc_score(gold["metaphorical"], scores))
    by_word = gold[2:].with_columns(verb=pl.Series(["soar", "ate", "eagle"])).drop("token")
    assert groundlex.evaluate("metaphor", by_word)[0]["coverage"] == pytest.approx(2 / 3)
    with pytest.raises(groundlex.GroundlexError, match="no token 9"):
        groundlex.evaluate("metaphor", gold.with_columns(token=9))
    pairs = [
        {"adjective": "warm", "noun": noun, "label": label}
        for noun, label in (("welcome", 1), ("soup", 0))
    ]
    assert groundlex.evaluate("metaphor", pairs)[0]["auc"] == 1


@pytest.mark.parametrize(
    ("typed", "lemma", "relation"),
    [
        (("prices", "skyrocketed"), "skyrocket", "subj"),
        (("bitter", "dispute"), "bitter", "amod"),
        (("stir up trouble",), "stir up", "obj"),
        (("a cold stare",), "cold", "amod"),
        (("water", "plants"), "water", "obj"),
    ],
)
def test_a_metaphor_may_be_typed_as_it_is_spoken(bundled, typed, lemma, relation):
    (row,) = bundled.paraphrase(*typed).results
    assert (row["lemma"], row["relation"]) == (lemma, relation)


def test_a_verb_with_an_object_gets_no_paraphrase_that_cannot_have_one(bundled):
    assert "vanish" in bundled.paraphrase("melt", subject="anger").suggestions
    assert "vanish" not in bundled.paraphrase("melt", "tension").suggestions


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("the critics attacked his argument", ("attack", "argument", None, "critic")),
        ("the flames were licking the walls", ("lick", "wall", None, "flame")),
        ("the town was swallowed by fog", ("swallow", "town", None, "fog")),
        ("her hopes were crushed", ("crush", "hope", "obj", None)),
        ("the reception was icy", ("reception", "icy", "amod", None)),
    ],
)
def test_a_whole_clause_is_paraphrased_as_its_parts_are(bundled, typed, parts):
    verb, noun, relation, subject = parts
    expected = bundled.paraphrase(verb, noun, relation, subject=subject).suggestions
    assert bundled.paraphrase(typed).suggestions == expected != []


def test_one_noun_said_to_be_another_is_not_taken_for_a_verb(bundled):
    with pytest.raises(groundlex.GroundlexError, match="calls one thing another"):
        bundled.paraphrase("memory is a sieve")


def test_a_long_sentence_is_refused_and_not_cut_short(bundled):
    with pytest.raises(groundlex.GroundlexError, match="up to 12 words"):
        bundled.paraphrase("the men who had sold the old house by the river last year swallowed it")


def test_a_set_phrase_is_named_with_its_meaning(bundled):
    rows = [("kick", "the bucket"), ("kick", "ball"), ("pull", "strings")]
    bucket, ball, strings = bundled.paraphrase(input=rows).frame["note"]
    assert '"kick the bucket" means die' in bucket
    assert "set phrase" not in ball
    assert '"pull strings" means' in strings


def test_a_table_may_hold_whole_phrases(bundled, tmp_path):
    phrases = ["prices\u00a0plummeted", "time is money", "she turned down the offer"]
    rows = "".join(f"{number},{phrase}\n" for number, phrase in enumerate(phrases))
    first, refused, last = bundled.paraphrase(
        input=write(tmp_path / "t.csv", f"id,Metaphor\n{rows}")
    )
    assert first["suggestions"] == bundled.paraphrase("plummet", subject="price").suggestions
    assert (refused["id"], refused["metaphoricity"]) == ("1", None)
    assert "calls one thing another" in refused["reason"]
    assert last["lemma"] == "turn down"
    assert bundled.paraphrase(phrases[2]).results[0]["noun"] == "the offer"
    with pytest.raises(groundlex.GroundlexError, match="--dependent-column"):
        bundled.paraphrase(input=write(tmp_path / "u.csv", "verb,target,sentence\ncut,cost,a b\n"))


@pytest.mark.parametrize(
    ("typed", "meant"), [("the economy colapsed", "collapse"), ("the markt crashed", "market")]
)
def test_the_mistyped_word_of_a_phrase_is_the_one_that_is_named(bundled, typed, meant):
    assert meant in bundled.paraphrase(typed).reason.partition("did you mean")[2]
