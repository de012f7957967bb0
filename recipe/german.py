"""The bundled German word list and vectors, chosen by morphology rather than by frequency."""

import numpy as np
import polars as pl
from labelled import table
from vectors import parts, save_parts, save_vectors, zipf

import groundlex
from groundlex._arrays import unit
from groundlex._compose.items import find_parts
from groundlex._languages.de.dictionary import dictionary
from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.registry import language_of
from groundlex._vectors.vectors import Vectors

COMPOUNDS = 80_000  # As many as the size of the package allows.
MIN_COUNT = 12  # Of a word in the model, unless it is listed.
CAPITAL = r"^\p{Lu}"

# What a verb form's vector owes to its inflection, by the form's shape. The first that fits counts.
INFLECTIONS = {
    "noun": CAPITAL,
    "zu": "^..+zu...+n$",
    "present participle": "[enlr]nde?[mnrs]?$",
    "attribute": "(ge.+t|ge.+en|t)e[mrs]$|ge.+(te|ene)n?$",
    "participle": "ge...+(t|en)$",
    "past": "ten?$",
    "infinitive": "n$",
    "second person": "st$",
    "third person": "t$",
}


def build(counts):
    source, counted = groundlex.load_vectors("de_core_news_lg"), zipf(counts)
    listed = pl.DataFrame(list(dictionary().items()), schema=["form", "lemma"], orient="row")
    keys = source.words.to_frame("form").with_row_index("row")
    # The vectors' rows are in order of frequency, so Zipf's law gives a rough one.
    keys = keys.filter(pl.col("form").str.contains(r"^\p{L}\p{Ll}+$")).with_columns(
        rate=1e8 / (pl.col("row") + 10)
    )
    # The dictionary gives a form one lemma, so that "Spaten" is only a form of "Spat".
    listed = listed.filter(
        ~pl.col("form").is_in(sure_nouns()) | (pl.col("lemma") == pl.col("form"))
    )
    forms = keys.join(listed, on="form", how="left").with_columns(
        listed=pl.col("lemma").is_not_null(), lemma=pl.coalesce("lemma", "form")
    )
    forms = forms.filter(
        pl.col("form").str.contains(CAPITAL) == pl.col("lemma").str.contains(CAPITAL)
    )
    verbs = verb_forms(listed, counted)
    lemmas = with_pos(forms, counted, verbs["lemma"].unique())
    verbs = verbs.join(keys, on="form")
    verb_words = verbs.group_by(word="lemma").agg(
        pos=pl.lit("v"), frequency=pl.col("rate").sum().log10()
    )

    is_doubtful = (
        pl.when(pos="n").then(~pl.col("word").is_in(sure_nouns())).otherwise(~pl.col("listed"))
    )
    short = (pl.col("word").str.len_chars() < 4) & ((pl.col("frequency") < 2.5) | is_doubtful)
    known = lemmas.filter(
        pl.col("pos") != "v", (pl.col("pos") != "name") | (pl.col("frequency") > 3.5), ~short
    )
    rare = (
        listed_verbs(listed)
        .to_frame("word")
        .join(verb_words, on="word", how="anti")
        .with_columns(pos=pl.lit("v"), frequency=1.5)
    )
    nouns = lemmas.filter(pl.col("pos").is_in(["n", "name"])).sort(
        "frequency", "word", descending=True
    )
    save_parts("de", pl.concat([known.select(rare.columns), verb_words, rare]), nouns["word"])

    splitter = parts("de")
    items = find_parts(splitter, nouns.filter(pl.col("tagged").ne_missing("name"))["word"])
    items = items.filter(
        ~pl.col("verb"),
        splitter.plain(pl.col("lemma")) == splitter.plain(pl.col("expression")),
        splitter.plain(pl.col("modifier")).is_in(
            lemmas.select(splitter.plain(pl.col("word"))).to_series().implode()
        ),
    ).head(COMPOUNDS)
    common = known.filter(pl.col("pos") != "name", pl.col("frequency") > 3.5)["word"]
    of_items = [items[name] for name in ("expression", "modifier", "head")]
    chosen = pl.concat([*of_items, common, sure_nouns().explode(), pl.Series(PARTICLES)])
    # Parts are in today's spelling, and the dictionary's lemmas may have the old ß.
    chosen = chosen.str.replace_all("ß", "ss").implode()
    others = forms.filter(pl.col("lemma").str.replace_all("ß", "ss").is_in(chosen)).join(
        verbs, on="lemma", how="anti"
    )
    others = others.select(
        "lemma", "row", kind=pl.col("form").str.contains(CAPITAL).cast(pl.String)
    )
    kind = pl.coalesce(
        *(
            pl.when(pl.col("form").str.contains(shape)).then(pl.lit(name))
            for name, shape in INFLECTIONS.items()
        ),
        pl.lit("bare"),
    )
    words, matrix = lemma_vectors(
        source, pl.concat([others, verbs.select("lemma", "row", kind=kind)])
    )
    meta = {"lang": "de", "sources": [{"name": "de_core_news_lg"}]}
    save_vectors("de", words, matrix, meta)


def verb_vectors(vectors):
    """Keep the verbs of our own skip-gram vectors. spaCy's never saw a particle rejoined."""
    items = find_parts(parts("de"), vectors.words.filter(~vectors.words.str.contains(CAPITAL)))
    items = items.filter("verb", pl.col("lemma") == pl.col("expression"))
    chosen = pl.concat([items["lemma"], items["head"]]).unique().sort()
    chosen = chosen.filter(chosen.is_in(vectors.words.implode()))
    sources = [{"name": source["name"]} for source in vectors.meta["sources"]]
    meta = {"lang": "de", "parameters": vectors.meta["parameters"], "sources": sources}
    save_vectors("de-phrases", chosen, vectors.units(vectors.find(chosen), centred=True), meta)


def genders(tokens):
    """Count the genders that the tagger gives each noun in the singular."""
    features = pl.col("features").str
    nouns = tokens.filter(pl.col("tag") == "NN", ~features.contains("Plur"))
    gender = features.extract("Gender=([MFN])").str.to_lowercase()
    return nouns.select(lemma="form", gender=gender).drop_nulls().group_by(pl.all()).len()


def known_vectors(counts):
    """Return spaCy's vectors for the words that are listed or often counted, in their order.

    Its other keys are mostly compounds, which are scored through their heads, and names.
    """
    source, language = groundlex.load_vectors("de_core_news_lg"), language_of("de")
    counted = counts.words.group_by("lemma").agg(pl.col("count").sum())
    known = [
        counted.filter(pl.col("count") >= MIN_COUNT)["lemma"],
        language.dictionary_words["lemma"],
    ]
    rows = source.words.is_in(pl.concat(known).implode()).arg_true().to_numpy().astype(int)
    return Vectors.of(
        source.words.gather(rows), source.take(rows), {"sources": source.meta["sources"]}
    )


def listed_verbs(listed):
    """A verb is a lemma in -n that has a form in -t."""
    verbs = listed.filter(
        pl.col("lemma").str.contains(r"^\p{Ll}+(en|ln|rn|tun|sein)$"),
        pl.col("form").str.contains(r"^\p{Ll}+t$"),
    )
    return verbs["lemma"].unique()


def verb_forms(listed, counted):
    """Return each verb's forms. A particle verb has those of its base, behind the particle."""
    used = counted.filter(pl.col("pos") == "v", pl.col("word").str.ends_with("n"))
    lemmas = pl.concat(
        [listed_verbs(listed), used.filter(pl.col("frequency") > 3)["word"]]
    ).unique()
    own = listed.filter(
        pl.col("lemma").is_in(lemmas.implode()), pl.col("form").str.contains(r"^\p{Ll}+$")
    )
    own = pl.concat([own, pl.DataFrame({"form": lemmas, "lemma": lemmas})])
    participles = own.filter(pl.col("form").str.contains("ge..+(t|en)$"))
    attributes = [
        participles.with_columns(pl.col("form") + ending)
        for ending in ("e", "en", "er", "es", "em")
    ]
    bases = pl.concat([own, *attributes, pl.DataFrame({"form": "zu" + lemmas, "lemma": lemmas})])
    attested = pl.concat([lemmas, used["word"]]).implode()
    joined = [
        bases.select(form=particle + pl.col("form"), lemma=particle + pl.col("lemma")).filter(
            pl.col("lemma").is_in(attested)
        )
        for particle in PARTICLES
    ]
    every = pl.concat([own, *attributes, *joined])
    # "Das Abblättern" is the verb still; "das Essen" and "die Wagen" are words of their own.
    nominal = every.select(form=pl.col("lemma").str.to_titlecase(), lemma="lemma").join(
        listed.filter(pl.col("form") != pl.col("lemma"), pl.col("lemma").str.contains(CAPITAL)),
        on="form",
        how="anti",
    )
    nominal = nominal.filter(
        ~pl.col("form").is_in(
            counted.filter(pl.col("pos") != "v", pl.col("frequency") > 4)["word"].implode()
        )
    )
    return pl.concat([every, nominal]).unique()


def sure_nouns():
    return table("kinds-de").filter(pos="n")["lemma"].implode()


def with_pos(forms, counted, verbs):
    lemmas = forms.group_by(word="lemma").agg(
        pl.col("listed").any(), frequency=pl.col("rate").sum().log10()
    )
    tags = counted.sort("frequency", "pos").unique("word", keep="last").select("word", tagged="pos")
    usual_noun = pl.col("word").is_in(
        counted.filter(pl.col("pos") == "n", pl.col("frequency") > 3)["word"].implode()
    )
    capital, tagged = pl.col("word").str.contains(CAPITAL), pl.col("tagged")
    noun = tagged.eq_missing("n") | (pl.col("listed") & (tagged.ne_missing("name") | usual_noun))
    kinds = {
        "n": (capital & noun) | pl.col("word").is_in(sure_nouns()),
        "name": capital,
        "v": pl.col("word").is_in(verbs.implode()),
        "a": pl.col("listed") & tagged.is_in(["a", "r"]),
    }
    pos = pl.coalesce(pl.when(test).then(pl.lit(name)) for name, test in kinds.items())
    return lemmas.join(tags, on="word", how="left").with_columns(pos=pos)


def lemma_vectors(source, forms):
    """Average each lemma's forms, less what all forms of their kind have in common."""
    forms = forms.sort("lemma", "row")
    matrix = source.units(forms["row"].to_numpy().astype(int))
    for kind in forms["kind"].unique():
        rows = (forms["kind"] == kind).to_numpy()
        matrix[rows] -= matrix[rows].mean(axis=0)
    runs = forms["lemma"].rle().struct.unnest()
    sizes = runs["len"].to_numpy().astype(int)
    return runs["value"], unit(np.add.reduceat(matrix, np.cumsum(sizes) - sizes))
