"""Mending the tags and labels that go against how the bundled corpus uses a word."""

from collections.abc import Callable, Container

import polars as pl

from groundlex._languages.en.function_words import GIVEN_NAMES
from groundlex._languages.en.kinds import is_listed, is_noun_of
from groundlex._languages.en.lemmas import is_known, lemma
from groundlex._languages.en.usage import CLASSES, PARTICLES, share, usage, with_usage
from groundlex._lexicon.morphology import stems
from groundlex._lexicon.wordnet import lexicon

# Chosen: with this share of a word's uses, one reading outweighs a tagger's opinion.
_USUAL = 0.8
_MOSTLY = 0.5
_OFTEN = 0.35
_MET = 20  # Chosen: so many uses show what a word is.
_FIGURATIVE_PARTICLES = ("aside", "forth", "forward")  # Parsers hardly ever call these particles.
# After these, an object is the one who does what an infinitive says.
_OBJECT_CONTROL = """advise allow appoint ask assign authorise authorize beg cause challenge choose
    command commission compel convince dare direct drive elect empower enable encourage entice
    entitle expect forbid force get help hire induce influence inspire instruct invite lead leave
    motivate need oblige order permit persuade press prompt push remind request require send teach
    tell tempt train urge want warn""".split()

_TAG, _LABEL, _FORM, _WORD = map(pl.col, ("tag", "label", "form", "word"))
_HEAD = pl.int_range(pl.len()) + pl.col("head")


def without_slips(tokens: pl.DataFrame, in_prose: Container[str]) -> pl.DataFrame:
    mended = _not_words(_names_as_words(with_usage(tokens)), in_prose)
    for step in (_participles, _modifiers, _particles, _idioms, _doers, _purposes, _questions):
        mended = step(mended)
    return mended.select(tokens.columns)


def _such_that(
    tokens: pl.DataFrame, wanted: pl.Expr, test: Callable[[str], bool], words: pl.Expr = _WORD
) -> pl.Expr:
    """Narrow down the wanted tokens, by a test that is run once for each of their words."""
    distinct = tokens.select(words.filter(wanted).unique()).to_series()
    return wanted & words.is_in([word for word in distinct.to_list() if test(word)])


def _not_words(tokens: pl.DataFrame, in_prose: Container[str]) -> pl.DataFrame:
    """Names, foreign words and letters that the lexicon lacks are no nouns or verbs of English."""
    is_content = _TAG.str.contains("^(NNS?|VB.?|RB)$")
    is_capitalised = _FORM.str.contains(r"\p{Lu}\p{Ll}")
    is_capitalised &= ~pl.col("start") | (pl.col("all") >= _MET)
    is_foreign = (pl.col("all") >= _MET) & (share(*CLASSES) < _OFTEN) & (_TAG != "RB")
    is_clipped = _WORD.str.contains("['’]")
    is_unusual = pl.when(is_clipped).then(_TAG.str.starts_with("NN")).otherwise(is_foreign)
    is_unusual |= share("name") > _USUAL
    is_other = _such_that(tokens, is_content & is_unusual, lambda word: not is_known(word))
    is_other |= _such_that(
        tokens, is_content & is_capitalised, lambda word: not (word in in_prose or is_known(word))
    )
    is_letter = is_content & (_WORD.str.len_chars() == 1) & ~_TAG.is_in(["VBZ", "VBP"])
    return tokens.with_columns(
        tag=pl.when(is_other | is_letter).then(pl.lit("NNP")).otherwise(_TAG)
    )


def _has_child(wanted: pl.Expr) -> pl.Expr:
    return pl.int_range(pl.len()).is_in(_HEAD.filter(wanted & (pl.col("head") != 0)).implode())


def _names_as_words(tokens: pl.DataFrame) -> pl.DataFrame:
    """Taggers take a rare noun for a name, and any word that opens a sentence or a label."""
    is_name = _TAG.is_in(["NNP", "NNPS"])
    beside_name = is_name.shift(-1, fill_value=False) | is_name.shift(1, fill_value=False)
    beside_name |= _FORM.is_in(GIVEN_NAMES) & (_LABEL == "nsubj")
    lower, noun = _WORD == _FORM, share("singular", "plural")
    opens = pl.col("start") & ~beside_name
    # "Great Surgeon!" is too short to be known for a headline before it is parsed.
    is_label = (pl.col("head") == 0) & (pl.col("start") & (_TAG == "JJ")).shift(fill_value=False)
    ordinary = (lower & (noun > 1 - _USUAL)) | ((opens | is_label) & (noun > _OFTEN))
    number = pl.when(pl.col("plural") > pl.col("singular")).then(pl.lit("NNS"))
    as_adjective = is_name & _LABEL.is_in(["compound", "amod"]) & (share("adjective") > _MOSTLY)
    return tokens.with_columns(
        tag=pl.when(is_name & ordinary)
        .then(number.otherwise(pl.lit("NN")))
        .when(as_adjective)
        .then(pl.lit("JJ"))
        .otherwise(_TAG)
    )


def _modifiers(tokens: pl.DataFrame) -> pl.DataFrame:
    """Before a noun, the word's own kind says whether it is an adjective or part of a compound."""
    modifies = _LABEL.is_in(["compound", "amod", "nmod"]) & (pl.col("head") > 0)
    modifies &= _TAG.gather(_HEAD).str.starts_with("NN")
    tokens = tokens.with_columns(
        tag=pl.when(modifies & (_TAG == "JJ") & (share("singular") > _MOSTLY))
        .then(pl.lit("NN"))
        .when(modifies & (_TAG == "NN") & (share("adjective") > _USUAL))
        .then(pl.lit("JJ"))
        .otherwise(_TAG)
    )
    return tokens.with_columns(
        label=pl.when(modifies & _TAG.is_in(["JJ", "JJR", "JJS", "VBN"]))
        .then(pl.lit("amod"))
        .when(modifies & _TAG.is_in(["NN", "NNS"]))
        .then(pl.lit("compound"))
        .otherwise(_LABEL)
    )


def _participles(tokens: pl.DataFrame) -> pl.DataFrame:
    """There is no verb to "renown" or "English-speak", though there is one to "re-elect"."""
    compound = _FORM.str.contains(r"(?i)\w-\w") & ~_FORM.str.contains(r"(?i)^(re|co|de|pre|over)-")
    is_verb = _has_child(_LABEL == "dobj") & ~_TAG.shift(1).is_in(["DT", "JJ"])
    is_verb |= _has_child(_LABEL.is_in(["aux", "auxpass"])) & (pl.col("object") > 0)
    doubtful = _TAG.is_in(["VBN", "VBG"]) & ~is_verb
    verbless = _such_that(
        tokens, doubtful & is_listed(_WORD, "a"), lambda word: not stems(word, "v", lexicon())
    )
    adjective = (doubtful & compound) | verbless
    return tokens.with_columns(tag=pl.when(adjective).then(pl.lit("JJ")).otherwise(_TAG))


def _particles(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "turn on the cooker" and "put the lid down", parsers see a preposition and an adverb."""
    pair = pl.concat_str(_WORD.gather(_HEAD), _WORD, separator=" ")
    listed = usage().particle_verbs
    is_usual = _WORD.is_in(PARTICLES) & pair.is_in(listed["words"].implode())
    is_usual &= _TAG.gather(_HEAD).str.starts_with("V") & (pl.col("head") < 0)
    is_usual &= ~_has_child(_LABEL == "prt").gather(_HEAD)
    has_object = _has_child(_LABEL.is_in(["dobj", "nsubjpass"])).gather(_HEAD)
    as_preposition = (_LABEL == "prep") & (pl.col("head") == -1) & ~has_object
    as_preposition &= _has_child(_LABEL == "pobj")
    as_preposition &= pair.is_in(listed.filter("transitive")["words"].implode())
    as_adverb = (_LABEL == "advmod") & ~_has_child(_LABEL != "") & (_WORD.shift(-1) != "to")
    tokens = tokens.with_columns(is_particle=is_usual & (as_preposition | as_adverb))
    is_object = (_LABEL == "pobj") & pl.col("is_particle").gather(_HEAD)
    return tokens.with_columns(
        tag=pl.when("is_particle").then(pl.lit("RP")).otherwise(_TAG),
        head=pl.col("head") - is_object.cast(pl.Int32),
        label=pl.when("is_particle")
        .then(pl.lit("prt"))
        .when(is_object)
        .then(pl.lit("dobj"))
        .otherwise(_LABEL),
    )


def _idioms(tokens: pl.DataFrame) -> pl.DataFrame:
    """One who looks forward to a thing does not look to it, and care of it is no taking of it."""

    def is_verb(words: str) -> bool:
        verb, _, rest = words.partition(" ")
        return f"{lemma(verb, 'v', True)} {rest}" in lexicon().index("v")

    is_particle = (_LABEL == "advmod") & _WORD.is_in(_FIGURATIVE_PARTICLES)
    before_of = (_LABEL == "dobj") & ((_WORD == "of") & (pl.col("head") == -2)).shift(-1)
    follows_verb = (pl.col("head") == -1) & _TAG.shift().str.starts_with("V")
    wanted = ((is_particle | before_of) & follows_verb).fill_null(False)
    is_idiom = _such_that(tokens, wanted, is_verb, _WORD.shift() + " " + _WORD)
    return tokens.with_columns(
        label=pl.when(is_idiom & is_particle).then(pl.lit("prt")).otherwise(_LABEL),
        head=pl.when((is_idiom & before_of).shift()).then(-1).otherwise("head"),
    )


def _doers(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "a girl in a red coat feeding ducks", it is not the coat that feeds them."""
    noun = _HEAD
    link = _HEAD.gather(noun)
    above = _HEAD.gather(link)
    tokens = tokens.with_columns(
        is_alive=is_noun_of(_WORD.str.replace("men$", "man"), "person", "animal", senses=1)
        | _WORD.is_in(["people", "children"])
    )
    alive = pl.col("is_alive")
    is_misplaced = (_TAG == "VBG") & (_LABEL == "acl") & ~alive.gather(noun) & alive.gather(above)
    is_misplaced &= _LABEL.gather(noun).is_in(["pobj", "dobj"]) & (_HEAD.gather(above) == above)
    is_misplaced &= _WORD.gather(link).is_in(["in", "on", "at", "wearing", "holding"])
    raised = (above - pl.int_range(pl.len())).cast(pl.Int32)
    return tokens.with_columns(head=pl.when(is_misplaced).then(raised).otherwise("head"))


def _purposes(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "she used a knife to cut it", the infinitive is an aim, and no task of the knife's."""
    is_aim = (
        (_LABEL == "xcomp") & _has_child(_TAG == "TO") & _has_child(_LABEL == "dobj").gather(_HEAD)
    )
    is_aim = _such_that(
        tokens,
        is_aim,
        lambda verb: lemma(verb, "v", True) not in _OBJECT_CONTROL,
        _WORD.gather(_HEAD),
    )
    return tokens.with_columns(label=pl.when(is_aim).then(pl.lit("advcl")).otherwise(_LABEL))


def _questions(tokens: pl.DataFrame) -> pl.DataFrame:
    """In "Which cake did the girl bake?", parsers make one noun of the last two words."""
    is_verb = (_TAG == "VB") & (_WORD.shift(-1) == "?") & _TAG.shift().is_in(["NN", "NNS"])
    is_verb &= _TAG.shift(2).is_in(["DT", "PRP$"]) & _WORD.shift(3).is_in(["do", "does", "did"])
    asks = _WORD.is_in(["what", "which", "who", "whom", "whose"])
    is_verb &= asks.shift(4) | (asks.shift(5) & _TAG.shift(4).is_in(["NN", "NNS"]))
    if not len(verbs := tokens.select(is_verb.arg_true()).to_series().cast(pl.Int64)):
        return tokens
    labels, heads = tokens["label"].clone(), tokens["head"].clone()
    arcs = {-4: ("dobj", 4), -3: ("aux", 3), -2: ("det", 1), -1: ("nsubj", 1), 0: ("ROOT", 0)}
    for offset, (label, head) in (arcs | {1: ("punct", -1)}).items():
        labels.scatter(verbs + offset, label)
        heads.scatter(verbs + offset, head)
    return tokens.with_columns(labels, heads)
