"""How the tagger reads each English form in the corpus, before any of its slips are mended."""

import polars as pl

from groundlex._languages.en.usage import CLASSES, PARTICLES, USAGE
from groundlex._lexicon.morphology import best_stem
from groundlex._lexicon.wordnet import lexicon
from groundlex._store import BUNDLE, save_folder

AT_LEAST = 4  # Uses of a form.
MODIFIES_AT_LEAST = 3
ORDINARY = r"^\p{L}+(['-]\p{L}+)*$"


def build(shards):
    """Add up what ``counted`` gives for each shard."""
    forms, pairs, particles = (pl.concat(part) for part in zip(*shards, strict=True))
    forms = forms.group_by("word").sum().filter(pl.col("all") >= AT_LEAST)
    # Of a word that is only ever a name, there is nothing to learn.
    forms = forms.filter(pl.col("word").str.contains(ORDINARY), pl.col("all") > pl.col("name"))
    rounded = pl.exclude("word").cast(float).round_sig_figs(2).cast(pl.UInt32)  # These compress.
    parts = {
        "forms": forms.with_columns(rounded).sort("word"),
        "modifiers": modifiers(pairs),
        "particles": particle_verbs(particles),
    }
    save_folder(BUNDLE / "usage-en", USAGE, {"lang": "en"}, parts, force=True, compression_level=19)


def counted(tokens):
    row, label, tag = pl.int_range(pl.len()), pl.col("label"), pl.col("tag")
    tokens = tokens.with_columns(word=pl.col("form").str.to_lowercase(), head=row + pl.col("head"))
    is_noun = tag.is_in(["NN", "NNS"])
    tokens = tokens.with_columns(
        modifier=label.is_in(["compound", "amod"]),
        object=row.is_in(pl.col("head").filter(label == "dobj").implode()),
    )
    uses = {name: tag.is_in(tags).sum() for name, tags in CLASSES.items()}
    forms = tokens.group_by("word").agg(pl.col("modifier", "object").sum(), all=pl.len(), **uses)
    adjacent = tokens.select(first=pl.col("word").shift(), noun="word", modifies=True).filter(
        tokens.select(pl.col("modifier").shift() & is_noun).to_series()
    )
    objects = tokens.select(
        first=pl.col("word").gather("head"), noun="word", modifies=False
    ).filter(tokens.select((label == "dobj") & is_noun).to_series())
    particles = tokens.with_columns(
        first=pl.col("word").gather("head"), object=pl.col("object").gather("head")
    ).filter(
        pl.col("word").is_in(PARTICLES),
        tag.gather("head").str.starts_with("V"),
        (label != "prep") | (row == pl.col("head") + 1),
    )
    particles = particles.group_by("first", "word").agg(
        pl.len(),
        particle=(label == "prt").sum(),
        object=((label == "prt") & pl.col("object")).sum(),
        preposition=(label == "prep").sum(),
    )
    return forms, pl.concat([adjacent, objects]).group_by(pl.all()).len(), particles


def particle_verbs(pairs):
    pairs = pairs.group_by("first", "word").sum()
    pairs = pairs.with_columns(verb=stems(pairs["first"], "v")).drop_nulls("verb")
    pairs = pairs.with_columns(pl.col(pl.UInt32).sum().over("verb", "word"))
    kept = pairs.filter(pl.col("particle") >= AT_LEAST, pl.col("particle") > pl.col("len") / 3)
    return kept.select(
        words=pl.concat_str("first", "word", separator=" "),
        transitive=pl.col("object") > pl.col("preposition"),
    ).sort("words")


def modifiers(pairs):
    """Return the pairs that are commoner as a modifier and its noun than as a verb and object."""
    pairs = pairs.group_by("first", "noun", "modifies").sum()
    pairs = pairs.with_columns(verb=stems(pairs["first"], "v"), lemma=stems(pairs["noun"], "n"))
    pairs = pairs.drop_nulls("verb").filter(pl.col("noun").str.contains(ORDINARY))
    pairs = pairs.with_columns(pl.col("lemma").fill_null(pl.col("noun")))
    count, modifies = pl.col("len"), pl.col("modifies")
    as_object = (count * ~modifies).sum().over("verb", "lemma")
    as_modifier = (count * modifies).sum().over("first", "lemma")
    kept = pairs.filter(modifies, as_modifier >= MODIFIES_AT_LEAST, as_modifier > as_object)
    return kept.select(words=pl.concat_str("first", "noun", separator=" ")).sort("words")


def stems(forms, pos):
    found = {form: best_stem(form, pos, lexicon(), inflected=True) for form in forms.unique()}
    return forms.replace_strict(found, return_dtype=pl.String)
