"""Words and phrases as people type them."""

import polars as pl
import pytest
from support import clause, conllu, refused, write

import groundlex


def read(model, *typed):
    found = model.score(*typed)
    return f"{found.head_lemma}, {found.relation}, {found.dependent_lemma}"


def trained(tmp_path, rows, **options):
    table = pl.DataFrame(rows, ["head", "relation", "dependent", "count"], orient="row")
    table.write_csv(tmp_path / "counts.csv")
    return groundlex.train(counts=tmp_path / "counts.csv", classes=1, **options)


@pytest.mark.parametrize(
    ("head", "dependent", "expected"),
    [
        ("brush", "teeth", "brush, obj, tooth"),
        ("flap", "wings", "flap, obj, wing"),
        ("felt", "pain", "feel, obj, pain"),
        ("saw", "bird", "see, obj, bird"),
        ("saw", "wood", "saw, obj, wood"),
        ("found", "wallet", "find, obj, wallet"),
        ("found", "company", "found, obj, company"),
        ("wound", "clock", "wind, obj, clock"),
        ("wound", "soldier", "wound, obj, soldier"),
        ("ground", "coffee", "grind, obj, coffee"),
        ("study", "physics", "study, obj, physics"),
        ("showcased", "talent", "showcase, obj, talent"),
        ("took", "selfies", "take, obj, selfie"),
        ("to saw", "bird", "saw, obj, bird"),
        ("{saw}", "bird", "saw, obj, bird"),
        ("HAS BEEN CUT", "“Hair”.", "cut, obj, hair"),
        ("doesn’t really eat", "meat", "eat, obj, meat"),
        ("is going to wash", "my mother’s two cars", "wash, obj, car"),
        ("wants to eat", "lunch today", "eat, obj, lunch"),
        ("has", "a dog", "have, obj, dog"),
        ("meet", "the man in the moon", "meet, obj, man"),
        ("meet", "the woman wearing a hat", "meet, obj, woman"),
        ("visit", "mothers-in-law", "visit, obj, mother-in-law"),
        ("drink", "a cup of tea", "drink, obj, tea"),
        ("break", "a cup of tea", "break, obj, cup"),
        ("drink", "a photo of tea", "drink, obj, photo"),
        ("eat", "a lot of the cakes", "eat, obj, cake"),
        ("depend on", "weather", "depend, obl:on, weather"),
        ("depends", "on the weather", "depend, obl:on, weather"),
        ("cut", "with a knife", "cut, obl:with, knife"),
        ("turn on", "light", "turn on, obj, light"),
        ("turned", "on the light", "turn on, obj, light"),
        ("put up with", "noise", "put up, obl:with, noise"),
        ("look forward to", "holidays", "look forward, obl:to, holiday"),
        ("take care of", "the baby", "care, nmod:of, baby"),
        ("filling out", "a tax return", "fill out, obj, tax return"),
        ("log into", "my bank account", "log, obl:into, bank account"),
        ("was eaten by", "the wolf", "eat, subj, wolf"),
    ],
)
def test_the_likeliest_reading_wins(bundled, head, dependent, expected):
    assert read(bundled, head, dependent) == expected


def test_a_named_relation_stands(bundled):
    assert read(bundled, "cut", "with a knife", "obl:with") == "cut, obl:with, knife"
    assert read(bundled, "listens to", "the children", "subj") == "listen, subj, child"
    assert read(bundled, "cars", "much bigger", "amod") == "car, amod, big"


def test_a_preposition_may_have_several_words(tmp_path):
    model = trained(tmp_path, [("wait", f"obl:{one}", "house", 5) for one in ("in front of", "in")])
    assert read(model, "wait", "in front of the house") == "wait, obl:in front of, house"
    assert model.score("waited in front of", "house").note is None


def test_rows_are_read_as_they_are_alone(bundled):
    rows = [("saw", "wood"), ("saw", "bird"), ("look after", "kids"), ("eat", "hot dogs")]
    rows += [("cut", "hair"), ("cut", "it")]
    together = bundled.score(input=[(*row, "obj") for row in rows]).frame
    alone = [bundled.score(*row) for row in rows]
    assert together.select("head_lemma", "groundlex_relation", "score", "note").rows() == [
        (one.head_lemma, one.relation, one.score, one.note) for one in alone
    ]


@pytest.mark.parametrize(
    "pair",
    [
        "drink:orange juice",
        "eat:ice-cream",
        "eat:hot dogs",
        "arrest:police officer",
        "wear:T shirt",
    ],
)
def test_a_whole_leans_on_a_word_that_is_well_known(bundled, pair):
    assert bundled.score(*pair.split(":")).score > 0.6


def test_a_hot_dog_is_no_dog(bundled):
    assert bundled.score("walk", "hot dog").score < 0.5 < bundled.score("walk", "dog").score
    assert bundled.score("drink", "orange juice").note == '"orange juice" leans on "juice"'


def test_the_pair_chooses_among_a_wholes_senses(tmp_path):
    rows = [("take", "obj", "photograph", 50), ("emit", "obj", "radiation", 50)]
    model = trained(tmp_path, [*rows, ("study", "obj", "x-ray", 1)])
    assert model.score("take", "x-ray").note.endswith('"photograph"')
    assert model.score("emit", "x-ray").note.endswith('"radiation"')


def test_a_profile_scores_a_whole_as_score_does(tmp_path):
    rows = [("drink", "obj", "juice", 50), ("drink", "obj", "orange juice", 10)]
    model = trained(tmp_path, [*rows, ("spill", "obj", "orange juice", 1)])
    listed = dict(model.prefs("drink").frame.select("word", "score").rows())
    assert listed["orange juice"] == model.score("drink", "orange juice").score
    assert listed["orange juice"] == pytest.approx(listed["juice"], abs=0.01)


def test_a_phrase_that_is_scored_through_its_head_says_so(small):
    assert small.score("eat", "the cakes").note is None
    for typed in ("some fresh cake", "walnut-cake", "walnutcake"):
        found = small.score("eat", typed)
        assert found.note == f'"{typed}" is scored through its head "cake"'
        assert (found.score, found.reason) == (small.score("eat", "cake").score, None)


def test_a_word_that_only_looks_like_a_compound_has_no_head(bundled, tmp_path):
    assert bundled.score("eat", "sandwitch").reason.endswith("did you mean sandwich?")
    assert trained(tmp_path, [("feed", "obj", "pet", 5)]).score("feed", "carpet").score is None


def test_pronouns_and_names_get_their_own_reasons(bundled):
    assert "pronoun" in bundled.score("eat", "it").reason
    assert "names" in bundled.score("visit", "Paris").reason
    assert bundled.score("Visit", "Museums").score > 0.5


def test_offers_allow_swapped_letters_and_go_by_frequency(bundled):
    assert "did you mean hair" in bundled.score("cut", "the hiar").reason
    assert "did you mean receive" in bundled.score("recieved", "letter").reason
    with refused("Did you mean child"):
        bundled.prefs("chidlren")


@pytest.mark.parametrize("typed", ["...", "the", "of of", "to", "{}", "-", "'s", "a " * 500, "ß-ß"])
def test_stray_signs_and_small_words_are_merely_unknown(small, typed):
    assert small.score(typed, "cake").reason
    assert small.score("eat", typed).reason
    with refused("not in the model"):
        small.prefs(typed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("issue", ("issue", "n")),
        ("shoes", ("shoe", "n")),
        ("children", ("child", "n")),
        ("geese", ("goose", "n")),
        ("bigger", ("big", "a")),
        ("a cut", ("cut", "n")),
        ("to issue", ("issue", "v")),
        ("cuts off", ("cut off", "v")),
    ],
)
def test_a_profile_is_of_the_commonest_reading(bundled, typed, expected):
    row = bundled.prefs(typed, top=1)[0]
    assert (row["lemma"], row["pos"]) == expected


def test_a_profile_names_the_other_readings(bundled):
    profile = bundled.prefs("found", top=1)
    assert profile[0]["lemma"] == "find"
    assert "found (verb)" in profile[0]["other_readings"]
    assert "other readings: found (verb)" in str(profile)
    assert bundled.prefs("{found}", pos="v", top=1)[0]["lemma"] == "found"


def test_every_query_reads_a_verbs_preposition(bundled):
    words = bundled.prefs("depend on").frame.select("relation", "word")
    assert words.equals(bundled.prefs("depend", "obl:on").frame.select("relation", "word"))
    assert bundled.match("listen to")[0]["relation"] == "obl:to"
    assert bundled.paraphrase("depends on", "the weather").results[0]["relation"] == "obl:on"
    assert "music" in bundled.compare("listen to", "watch").frame.filter(side="first")["word"]


def test_compare_takes_a_reading_that_both_words_have(bundled):
    assert "amod" in bundled.compare("issue", "problem").frame["relation"]
    assert bundled.compare("light", "heavy").frame.equals(
        bundled.compare("light", "heavy", pos="a").frame
    )


def test_sentences_are_found_under_any_spelling(tmp_path):
    clauses = [clause(who, "greet", noun) for who, noun in (("a", "neighbor"), ("b", "neighbour"))]
    text = write(tmp_path / "a.conllu", conllu(*clauses))
    model = groundlex.train(text=text, classes=1, examples=True)
    assert len(model.examples("greeted", "the neighbours")) == 2


def test_a_model_goes_by_how_its_corpus_divides_a_form(tmp_path):
    def clauses(verb, lemma, noun, noun_lemma, times):
        return [f"{verb}/{lemma}/VERB/VBD/0/root {noun}/{noun_lemma}/NOUN/NN/1/obj"] * times

    text = [*clauses("saw", "see", "glass", "glass", 400), *clauses("saw", "saw", "log", "log", 5)]
    text += clauses("wore", "wear", "glasses", "glasses", 30)
    model = groundlex.train(text=write(tmp_path / "a.conllu", conllu(*text)), classes=1)
    assert model.prefs("saw")[0]["lemma"] == "see"
    assert model.prefs("glasses")[0]["lemma"] == "glasses"
    assert read(model, "saw", "logs") == "saw, obj, log"


def test_german_phrases(tmp_path):
    rows = [("bauen", "obj", "Straße", 5), ("warten", "obl:auf", "Bus", 5)]
    model = trained(tmp_path, [*rows, ("aufessen", "obj", "Essen", 5)], lang="de")
    assert read(model, "bauen", "eine neue Strasse") == "bauen, obj, Straße"
    assert read(model, "warten", "auf den Bus") == "warten, obl:auf, Bus"
    assert read(model, "essen auf", "das Essen") == "aufessen, obj, Essen"


@pytest.mark.parametrize(
    ("typed", "lemma", "relation"),
    [
        ("proud of", "proud", "nmod:of"),
        ("interested in", "interested", "nmod:in"),
        ("a cup of", "cup", "nmod:of"),
        ("depend on", "depend", "obl:on"),
    ],
)
def test_any_word_may_bring_its_preposition(bundled, typed, lemma, relation):
    rows = bundled.prefs(typed).frame
    assert rows.select("lemma", "relation", "role").unique().rows() == [
        (lemma, relation, "dependent")
    ]


def test_an_adjective_with_its_preposition_is_scored_in_nmod(bundled):
    wanted = bundled.score("afraid", "dog", relation="nmod:of").score
    assert bundled.score("afraid of", "dogs").score == wanted > 0.5
    assert bundled.score("afraid", "of dogs").score == wanted


def test_an_adverb_may_follow_the_noun(bundled):
    assert bundled.score("chopped", "onions, finely").dependent_lemma == "onion"


def test_a_pair_in_the_order_of_speech_gets_a_note(bundled):
    pairs = {"head": ["dog", "bark", "red"], "dependent": ["bark", "dog", "car"]}
    table = pl.DataFrame(pairs | {"relation": ["subj", "subj", "amod"]})
    notes = bundled.score(input=table).frame["note"]
    assert notes.str.contains("did you mean the head").to_list() == [True, None, True]


def test_a_profile_leaves_out_wholes_that_echo_their_heads(bundled):
    rows = bundled.prefs("cut", relation="obj", top=2000).frame
    assert "wire" in rows["word"]
    assert bundled.score("cut", "telephone wire").count > 0
    assert "telephone wire" not in rows["word"]


def test_a_phrase_for_prefs_needs_no_quotes(cli):
    assert cli("prefs", "depend", "on").stdout == cli("prefs", "depend on").stdout


def test_compare_says_when_it_reads_two_relations(cli):
    notice = cli("compare", "look at", "watch").stderr
    assert '"look at" in obl:at' in notice
    assert '"watch" in obj' in notice
    assert not cli("compare", "see", "watch").stderr


def test_no_particle_is_left_out_in_silence(bundled):
    assert read(bundled, "broke down", "the lorry", "subj") == "break down, subj, lorry"
    assert 'through its head "listen"' in bundled.score("listens to", "child", "subj").note


def test_a_word_of_another_kind_is_not_taken_for_a_typo(bundled):
    reason = bundled.score("strong", "tea").reason
    assert "the adjective is" in reason
    assert "did you mean" not in reason


def test_an_accent_is_dropped_only_for_a_word_that_the_model_lacks(tmp_path):
    model = trained(tmp_path, [("want", "obj", noun, 5) for noun in ("resume", "rose", "rosé")])
    assert read(model, "want", "a résumé") == "want, obj, resume"
    assert read(model, "want", "rosé") == "want, obj, rosé"


def test_each_query_offers_a_spelling_but_not_for_a_name_or_a_long_table(bundled):
    pairs = [("eat", "sandwitch"), ("cut", "hair")]
    reasons = [
        bundled.score(input=pairs)[0]["reason"],
        bundled.paraphrase("devour", "sandwitch").reason,
        bundled.event("The girl ate the sandwitch.").reason,
        bundled.match("eat", pin="eat:plausible=sandwitch")[0]["reason"],
    ]
    assert all(reason.endswith("did you mean sandwich?") for reason in reasons)
    assert '"chekced"' in bundled.event("The mechanic chekced the brakes.").reason
    assert "did you mean" not in bundled.score(input=pairs * 200)[0]["reason"]
    assert "did you mean" not in bundled.score("visit", "New York").reason
