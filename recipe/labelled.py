"""The bundled parts that are compiled from the model-labelled tables in ``labels``."""

from pathlib import Path

import polars as pl

import groundlex
from groundlex._compose.items import readings
from groundlex._compose.splitting import best_cuts
from groundlex._languages.de.kinds import KINDS
from groundlex._languages.entries import ENTRIES, RATINGS, keys_of
from groundlex._languages.everyday import EVERYDAY, FILLERS, SLOTS
from groundlex._languages.everyday import KINDS as NOUN_KINDS
from groundlex._languages.registry import language_of
from groundlex._metaphor.uses import USES, Level
from groundlex._preferences.typical import TYPICAL
from groundlex._profiles.meanings import MEANINGS
from groundlex._store import BUNDLE, save_folder


def bundle(name, lang, kind, parts, level=19):
    path = BUNDLE / f"{name}-{lang}"
    save_folder(path, kind, {"lang": lang}, parts, force=True, compression_level=level)


def table(name):
    return pl.read_csv(
        Path(__file__).with_name("labels") / f"{name}.tsv",
        separator="\t",
        quote_char=None,
        infer_schema_length=None,
    )


def compounds():
    """A row without ratings is a simple word. One without parts has those of the splitter."""
    for lang in ("en", "de"):
        rows, language = table(f"compounds-{lang}"), language_of(lang)
        splitter = language.splitter
        items = best_cuts(language, readings(splitter, rows["expression"]))
        is_rated = rows["head_rating"].is_not_null()
        entries = items.select(
            key=keys_of(splitter, pl.col("lemma"), pl.col("verb")),
            verb="verb",
            modifier=pl.when(is_rated).then(rows["modifier"].fill_null(items["modifier_lemma"])),
            head=pl.when(is_rated).then(rows["head"].fill_null(items["head_lemma"])),
        ).with_columns(rows.select(RATINGS).fill_null(0).cast(pl.UInt8))
        # The spelling that is the lemma speaks for the others, and only it can be called simple.
        is_form = items["lemma"] != rows["expression"]
        entries = entries.with_columns(is_form=is_form).filter(is_rated | ~is_form)
        entries = entries.sort("key", "is_form", maintain_order=True).drop("is_form")
        entries = entries.unique("key", keep="first", maintain_order=True)
        bundle("compounds", lang, ENTRIES, {"entries": entries})


def german_kinds(genders):
    """``genders`` has how often each ``lemma`` was tagged with each ``gender``."""
    usual = (
        genders.group_by("lemma", "gender").sum().sort("len", "gender").unique("lemma", keep="last")
    )
    words = table("kinds-de").join(
        usual.select("lemma", "gender", pos=pl.lit("n")), on=["lemma", "pos"], how="left"
    )
    words = words.with_columns(pl.col("concreteness").cast(pl.UInt8)).sort("pos", "lemma")
    bundle("kinds", "de", KINDS, {"words": words})


def german_typical():
    rows = table("typical-de").select("relation", "predicate", noun=pl.col("nouns").str.split(" "))
    pairs = rows.explode("noun").unique().sort("predicate", "relation", "noun")
    bundle("typical", "de", TYPICAL, {"pairs": pairs})


def everyday():
    """Nouns go by their row in the table of nouns. One that it lacks is -1."""
    for lang in ("en", "de"):
        nouns = table(f"nouns-{lang}").with_columns(
            pl.col("kind").replace_strict(
                NOUN_KINDS, range(len(NOUN_KINDS)), return_dtype=pl.UInt8
            ),
            concreteness=((pl.col("concreteness") - 10) * 2.5).round().cast(pl.UInt8),
        )
        nouns = nouns.with_columns(pl.col("gender", "plural", "oblique").cast(pl.String))
        row_of = {word: row for row, word in enumerate(nouns["word"])}

        def rows(text, row_of=row_of):
            return [row_of.get(word, -1) for word in (text or "").split()]

        slots = []
        for slot in table(f"slots-{lang}").iter_rows(named=True):
            lists = [
                (sorted if len(group) == 1 else list)(rows(slot[name]))
                for group in FILLERS
                for name in group
            ]
            mask = sum(1 << NOUN_KINDS.index(kind) for kind in (slot["impossible"] or "").split())
            slots.append([slot["predicate"], slot["relation"], mask, *lists])
        parts = {
            "nouns": nouns,
            "slots": pl.DataFrame(slots, SLOTS, orient="row"),
            "verbs": table(f"verbs-{lang}"),
        }
        bundle("everyday", lang, EVERYDAY, parts, level=22)


def meanings():
    """An English verb or adjective that has no meanings of its own takes those of ``uses``."""
    is_literal, is_alone = pl.col("use") == "literal", pl.len().over("word", "pos") == 1
    others = table("uses").join(table("meanings-en"), on=["word", "pos"], how="anti")
    others = others.select(
        "word",
        "pos",
        meaning=pl.col("paraphrases").str.split(";").list.head(2).list.join(", "),
        use=pl.when(is_literal).then(pl.lit("physical")).otherwise(pl.lit("figurative")),
        partners=pl.when(~is_alone).then("nouns"),
    )
    for lang, more in (("en", [others]), ("de", [])):
        senses = pl.concat([table(f"meanings-{lang}"), *more]).sort(
            "word", "pos", maintain_order=True
        )
        bundle("meanings", lang, MEANINGS, {"senses": senses}, level=22)


def uses():
    """A noun is an object or an adjective's noun, unless it follows "s:" or a preposition."""
    model, words = groundlex.load().preferences, table("figurative-shares")
    senses = (
        table("uses")
        .join(words.with_row_index("entry"), on=["word", "pos"])
        .sort("entry", "use", "nouns")
    )
    examples = (
        senses.with_row_index("sense")
        .select("sense", "pos", pl.col("nouns").str.split(" "))
        .explode("nouns")
    )
    typed = pl.col("nouns").str.replace_all("_", " ")
    mark = typed.str.extract("^(.+):")
    plain = (
        pl.when(pl.col("pos") == "a").then(pl.lit("amod")).when(mark.is_null()).then(pl.lit("obj"))
    )
    examples = examples.select(
        "sense",
        relation=plain.when(mark == "s").then(pl.lit("subj")).otherwise("obl:" + mark),
        noun=typed.str.replace("^.+:", ""),
    )
    numbers = model.vocabulary.spelled(examples["noun"], "n")
    examples = examples.with_columns(
        noun=model.vocabulary.lemmas(numbers).fill_null(examples["noun"]),
        concreteness=pl.Series(model.concreteness[numbers], dtype=pl.Float32)
        .fill_nan(0.5)
        .round(2),
    )
    levels = {level.name.lower(): level.value for level in Level}
    senses = senses.select(
        "entry",
        level=pl.col("use").replace_strict(levels, return_dtype=pl.UInt8),
        paraphrases=pl.col("paraphrases").str.split(";").fill_null([]),
    )
    parts = {"words": words, "senses": senses, "examples": examples}
    save_folder(BUNDLE / "uses-en", USES, {}, parts, force=True, compression_level=19)
