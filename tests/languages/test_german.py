import pytest
from support import conllu, extracted, write

import groundlex
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally
from groundlex._languages.de.gender import without_gender_marks
from groundlex._languages.de.nouns import Features, noun_lemma
from groundlex._languages.de.spelling import standard
from groundlex._languages.de.verbs import Use, adjective_lemma, unknown_verb, verb_lemma


def pairs(text):
    return set(extracted(text, "text", "de"))


def test_german_keeps_nouns_apart_from_verbs(tmp_path):
    text = (
        "Die Kinder essen das Essen.\nDie Sonne strahlt das Haus an.\nDer Mann kaufte die Häuser.\n"
    )
    model = groundlex.train(text=write(tmp_path / "de.txt", text), lang="de")
    found = model.score("essen", "Essen")
    assert (found.head_lemma, found.dependent_lemma, found.count) == ("essen", "Essen", 1)
    assert [model.prefs(word)[0]["pos"] for word in ("Essen", "essen")] == ["n", "v"]
    assert model.score("anstrahlen", "häuser").count == 1


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Der Käfer frisst die Rinde.", "obj fressen Rinde"),
        ("Der Jäger baut eine Falle.", "obj bauen Falle"),
        ("Der Autor nennt die Quelle.", "obj nennen Quelle"),
        ("Im Falle eines Krieges fliehen die Leute.", "obl:in fliehen Fall"),
        ("Die Brücke überquert den Fluss.", "obj überqueren Fluss"),
        ("Die Brücke überquert den Fluß.", "obj überqueren Fluss"),
        ("Das Kind ißt die Suppe.", "obj essen Suppe"),
        ("Die Stadt baut eine grosse Strasse.", "amod Straße groß"),
        ("Der Schneider nimmt die Maße.", "obj nehmen Maß"),
        ("Der Physiker misst die Masse.", "obj messen Masse"),
        ("Der Mann öffnet die Thür.", "obj öffnen Tür"),
        ("Der Graf theilt die Waare.", "obj teilen Ware"),
        ("Die Kund:innen kaufen das Brot.", "subj kaufen Kunde"),
        ("Die Lehrer*innen lesen das Buch.", "subj lesen Lehrer"),
        ("DIE KUND*INNEN KAUFEN DAS BROT.", "subj kaufen Kunde"),
        ("Die Partei zählt die Wähler:innenstimmen.", "obj zählen Wählerinnenstimme"),
        ("Schäle die Kartoffeln.", "obj schälen Kartoffel"),
        ("Die Lehrerin liest das Buch.", "subj lesen Lehrerin"),
        ("Die Firma sucht eine:n erfahrene:n Mitarbeiter:in.", "amod Mitarbeiter erfahren"),
        ("Der Nachbar hat den Knall gehört.", "obj hören Knall"),
        ("Das Haus gehört dem Nachbarn.", "subj gehören Haus"),
        ("Das Haus hat dem Mann gehört.", "subj gehören Haus"),
        ("Der Film hat dem Kind gefallen.", "subj gefallen Film"),
        ("Der Apfel ist gefallen.", "subj fallen Apfel"),
        ("Der Mann hat die Tat gestanden.", "obj gestehen Tat"),
        ("Der Mann hat im Regen gestanden.", "subj stehen Mann"),
        ("Der Arzt hat dem Mann geraten.", "subj raten Arzt"),
        ("Das Buch gefällt dem Kind.", "subj gefallen Buch"),
        ("Der Mann hat den Baum gefällt.", "obj fällen Baum"),
        ("Die Studentin lernt den Nachbarn kennen.", "obj kennenlernen Nachbar"),
        ("Er hat die Frau kennen gelernt.", "obj kennenlernen Frau"),
        ("Die Uhr bleibt stehen.", "subj stehenbleiben Uhr"),
        ("Er versucht, die Arbeit anzufangen.", "obj anfangen Arbeit"),
        ("Du wäschst das Auto.", "obj waschen Auto"),
        ("Wäschst du das Auto?", "obj waschen Auto"),
        ("Morgen bäckst du einen Kuchen.", "obj backen Kuchen"),
        ("Schneide die Zwiebeln.", "obj schneiden Zwiebel"),
        ("Iss deine Suppe!", "obj essen Suppe"),
        ("Gib dem Kind den Ball!", "iobj geben Kind"),
        ("Mach die Tür zu!", "obj zumachen Tür"),
        ("Bitte schließ die Tür.", "obj schließen Tür"),
        ("Die Studierenden besetzen den Hörsaal.", "subj besetzen Studierende"),
        ("Die Universität unterstützt Studierende.", "obj unterstützen Studierende"),
        ("Der Krieg verbreitet Schrecken.", "obj verbreiten Schrecken"),
        ("Der Roman, den mein Onkel übersetzt hat, gewann einen Preis.", "obj übersetzen Roman"),
        ("Der Roman, den mein Onkel übersetzt hat, gewann einen Preis.", "subj übersetzen Onkel"),
        ("Die Zeitung, die mein Vater kauft, ist teuer.", "obj kaufen Zeitung"),
        ("Die Zeitung, die mein Vater kauft, ist teuer.", "subj kaufen Vater"),
        ("Das Heft hat dreihundert Seiten.", "obj haben Seite"),
        ("Der Kaffee ist heiß und der Kuchen schmeckt lecker.", "subj schmecken Kuchen"),
        ("Die Kinder spielen Fussball und essen süsse Äpfel.", "obj essen Apfel"),
        ("Die Kinder spielen Fussball und essen süsse Äpfel.", "subj essen Kind"),
        ("Der Schneider nimmt die Maße und schließt den Laden.", "subj nehmen Schneider"),
        ("Der Wirth öffnete die Thür und that einen Schritt.", "subj öffnen Wirt"),
        ("Die Firma verkauft Smartphones, Emojis, Kanus und Anlagen.", "obj verkaufen Kanu"),
    ],
)
def test_text_as_it_is_written(text, wanted):
    assert wanted in pairs(text)


@pytest.mark.parametrize("text", ["Frage der Woche.", "Werte Gäste!", "Teile von Berlin."])
def test_a_heading_is_no_order(text):
    assert not {pair for pair in pairs(text) if pair.startswith(("obj", "obl"))}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Lies das Buch und iss deine Suppe!", set()),
        ("ich hab gestern nen neuen laptop gekauft", {"amod Laptop neu"}),
        ("Die anderen Kinder lesen die wenigen alten Bücher.", {"amod Buch alt"}),
    ],
)
def test_a_determiner_is_no_adjective(text, wanted):
    assert {pair for pair in pairs(text) if pair.startswith("amod")} == wanted


@pytest.mark.parametrize(
    "text", ["Peter Schneider kauft Brot.", "Die Schweiz kauft Brot.", "Frau Fischer kauft Brot."]
)
def test_a_name_stays_a_name(text):
    assert pairs(text) - {"subj kaufen Frau"} == {"obj kaufen Brot"}


def tokens_of(text):
    return Reader("de").read((Chunk("test", "text", 1, text.encode()),), Tally()).tokens


def test_a_quantifier_has_its_plain_lemma():
    text = "Die meisten Leute und die anderen Kinder kaufen wenige Bücher."
    tokens = tokens_of(text)
    assert set(tokens.filter(pos="DET")["lemma"]) == {"der", "meist", "andere", "wenig"}


def test_a_capital_marks_a_noun_whatever_the_tag():
    text = "Liebe Grüße Lutz und Heike\nDeutschland gewinnt die WELTMEISTERSCHAFT."
    tokens = tokens_of(text)
    assert {"Gruß", "Weltmeisterschaft"} <= set(tokens.filter(pos="NOUN")["lemma"])


@pytest.mark.parametrize(
    ("form", "lemma"), {"Forums": "Forum", "Winds": "Wind", "Pulli": "Pulli"}.items()
)
def test_a_singular_loses_only_a_real_ending(form, lemma):
    assert noun_lemma(form, form, Features("Sing", "Masc", "Acc")) == lemma


def test_a_gender_form_is_one_noun_and_keeps_how_it_was_written():
    lemmas = {
        "Lehrer_innen": "Lehrer", "LehrerInnen": "Lehrer", "Lehrer/-innen": "Lehrer",
        "Lehrer/innen": "Lehrer", "Lehrer(innen)": "Lehrer", "Ärzt*innen": "Arzt",
        "Zahnärzt:innen": "Zahnarzt", "Kolleg*innen": "Kollege", "Jüd:innen": "Jude",
        "Bäuer*innen": "Bauer", "Beamt:innen": "Beamte", "EU-Bürger*innen": "EU-Bürger",
    }  # fmt: skip
    text = "\n".join(f"Die {word} lesen das Buch." for word in lemmas)
    tokens = tokens_of(text)
    assert dict(tokens.filter(label="sb", pos="NOUN").select("written", "lemma").rows()) == lemmas


def test_other_marks_within_words_stay():
    text = "Sie nutzt LinkedIn, CheckIn und/oder 5 Meter/s."
    assert without_gender_marks(text) == text


@pytest.mark.parametrize(
    ("form", "guess", "lemma"),
    [
        ("Gründerzeithäusern", "Gründerzeithäuser", "Gründerzeithaus"),
        ("Bürgeranliegen", "Bürgeranlieg", "Bürgeranliegen"),
        ("EU-Staaten", "EU-Staaten", "EU-Staat"),
        ("Abgeordneter", "abgeordneter", "Abgeordnete"),
        ("Abgeordneten", "Abgeordneter", "Abgeordnete"),
        ("Alters", "Alter", "Alter"),
        ("NGOs", "Ngo", "NGO"),
        ("Trümmer", "Trumm", "Trümmer"),
        ("Samttapete", "Samttapet", "Samttapete"),
        ("Records", "Record", "Record"),
        ("Corporation", "Corporation", "Corporation"),
        ("Officiere", "Officier", "Offizier"),
        ("Wrzlbrmpfen", "Wrzlbrmpfe", "Wrzlbrmpfen"),
    ],
)
def test_no_noun_is_invented(form, guess, lemma):
    assert noun_lemma(form, guess, Features()) == lemma


@pytest.mark.parametrize(
    ("form", "lemma"),
    {
        "gegessen": "essen", "gebeten": "bitten", "ritt": "reiten", "brach": "brechen",
        "giebt": "geben", "wegzulächeln": "weglächeln", "weggerannt": "wegrennen",
        "zählt": "zählen", "fällt": "fallen",
    }.items(),
)  # fmt: skip
def test_a_verb_is_found_without_the_taggers_help(form, lemma):
    assert verb_lemma(form, form, Use(0)) == lemma


def test_an_unknown_verb_gets_only_a_regular_lemma():
    assert unknown_verb("gewrzlt", "wrzlen") == "wrzlen"
    assert unknown_verb("wrzlte", "wrzeln") == "wrzlte"


def test_a_participle_before_a_noun_is_an_adjective():
    forms = ["gefüllten", "passende", "bessere", "hanseatischen"]
    lemmas = [adjective_lemma(form, form, declined=True) for form in forms]
    assert lemmas == ["gefüllt", "passend", "gut", "hanseatisch"]


def test_sharp_s_follows_long_vowels_only():
    old = "Fluß daß Bewußtsein Erdgeschoß Verdruß Strasse gross Fussball Spass heissen Mass"
    new = "Fluss dass Bewusstsein Erdgeschoss Verdruss Straße groß Fußball Spaß heißen Maß"
    assert list(map(standard, old.split())) == new.split()
    right = "Masse Flosse Eisschrank aussehen aussenden Gebirgspass Fussel Chaussee Fuß außen Ruß"
    assert list(map(standard, right.split())) == right.split()


def test_a_treebanks_lemmas_get_todays_spelling():
    text = conllu("grosse/gross/ADJ/ADJA/2/amod Flüsse/Fluß/NOUN/NN/0/root")
    assert extracted(text, lang="de") == ["amod Fluss groß"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    text = """Die Stadt baut eine große Straße. Die Brücke überquert den Fluss.
    Der Mann kauft eine Glühbirne. Der Mann kauft einen Apfel. Der Mann kauft ein altes Haus.
    Das Kind freut sich über das Geschenk. Der Regen hört auf. Das Kind hört auf den Vater.
    Der Mann gibt die Hoffnung auf. Der Lehrer fragt den Arzt. Die Lehrerin fragt den Beamten.
    Der Schneider nimmt die Maße. Der Schneider kennt das Maß. Der Physiker berechnet die Masse.
    Die Studentin lernt den Nachbarn kennen. Die Kinder essen das Essen. Der Mann löscht das Feuer.
    Der Mann wartet auf den Bus."""
    path = write(tmp_path_factory.mktemp("german") / "de.txt", text.replace("    ", ""))
    return groundlex.train(text=path, lang="de")


@pytest.mark.parametrize(
    ("typed", "lemma"),
    {
        "Strasse": "Straße", "STRASSEN": "Straße", "Fluß": "Fluss", "flüsse": "Fluss",
        "Gluehbirne": "Glühbirne", "Aepfel": "Apfel", "AEPFEL": "Apfel", "Feuer": "Feuer",
        "die alten Häuser": "Haus", "Das Haus am See": "Haus", "eine grosse strasse": "Straße",
        "Maße": "Maß", "Mass": "Maß", "Masse": "Masse", "Massen": "Masse", "essen": "Essen",
        "Lehrer*innen": "Lehrer", "die LehrerInnen": "Lehrer", "Ärzt:innen": "Arzt",
        "Lehrer(innen)": "Lehrer", "Lehrerinnen": "Lehrerin", "ein Beamter": "Beamte",
        "Glüh-Birne": "Glühbirne", "Holzhäuser": "Haus",
    }.items(),
)  # fmt: skip
def test_a_typed_noun_finds_its_lemma(model, typed, lemma):
    assert model.score("kaufen", typed).dependent_lemma == lemma


@pytest.mark.parametrize(
    ("typed", "lemma"),
    {
        "sich freuen": "freuen", "freut sich": "freuen", "hört auf": "aufhören",
        "hoerte auf": "aufhören", "aufgegeben": "aufgeben", "hat aufgegeben": "aufgeben",
        "aufzugeben": "aufgeben", "gab auf": "aufgeben", "zu kaufen": "kaufen", "KAUFT": "kaufen",
        "kennen lernen": "kennenlernen", "lernte kennen": "kennenlernen", "ißt": "essen",
        "ueberqueren": "überqueren", "Essen": "essen", "gehört": "hören",
    }.items(),
)  # fmt: skip
def test_a_typed_verb_finds_its_lemma(model, typed, lemma):
    assert model.score(typed, "Haus").head_lemma == lemma


@pytest.mark.parametrize(
    ("verb", "noun"),
    [("sich freuen über", "Geschenke"), ("auf etwas warten", "Bus"), ("hören auf", "Vater")],
)
def test_a_typed_verb_may_bring_its_preposition(model, verb, noun):
    assert model.score(verb, noun).count == 1


def test_a_typed_adjective_may_be_declined(model):
    assert model.score("Straße", "sehr grossen", relation="amod").count == 1


@pytest.mark.parametrize(
    "typed", ["", "?", "die", "auf", "sich", "zu", "in der", "- innen", "x y z"]
)
def test_small_words_alone_are_unknown(model, typed):
    assert model.score(typed, typed).score is None
