"""German lemmas from raw text, against those of GSD and PUD."""

import polars as pl
from common import DATA, main, read, show

from groundlex._corpus.parser import Parser
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally

PLACE = ["sentence", "offset", "written"]
SYSTEMS = ("spaCy", "groundlex")


def treebank(name):
    """Return the sentences, and each gold word at its place in the text."""
    texts, rows, hidden = [], [], 0
    for line in read(DATA / f"treebanks/{name}.conllu.xz").splitlines():
        if line.startswith("# text = "):
            texts.append(line.removeprefix("# text = "))
            end = 0
        elif line[:1].isdigit():
            number, form, lemma, pos = line.split("\t")[:4]
            if hidden or "." in number:  # The words within "im" are no nouns, verbs or adjectives.
                hidden -= "." not in number
                continue
            first, _, last = number.partition("-")
            hidden = int(last) - int(first) + 1 if last else 0
            start = texts[-1].index(form, end)
            end = start + len(form)
            rows.append((len(texts) - 1, start, form, lemma, pos))
    return texts, rows


def hyphenated(rows):
    """Join the pieces of "US-Präsident", which the treebanks part. The last piece inflects."""
    words = []
    for sentence, start, form, lemma, pos in rows:
        touches = words and (words[-1][0], words[-1][1] + len(words[-1][2])) == (sentence, start)
        before = words[-1][2] if touches else ""
        is_inner = form == "-" and before[-1:].isalnum()
        if is_inner or (len(before) > 1 and before.endswith("-") and form[0].isalnum()):
            words[-1] = (sentence, words[-1][1], before + form, before + lemma, pos)
        else:
            words.append((sentence, start, form, lemma, pos))
    return words


def placed(tokens, texts, name):
    """Return the lemma of each token that stands in the text as it is."""
    rows, sentence, end = [], -1, 0
    for number, written, lemma in tokens.iter_rows():
        if number != sentence:
            sentence, end = number, 0
        if (start := texts[number].find(written, end)) >= 0:
            end = start + len(written)
            rows.append((number, start, written, lemma))
    return pl.DataFrame(rows, [*PLACE, name], orient="row")


def compared(name):
    texts, rows = treebank(name)
    golds = [
        pl.DataFrame(words, [*PLACE, "gold", "pos"], orient="row").with_columns(whole=whole)
        for whole, words in {True: hyphenated(rows), False: rows}.items()
    ]
    gold = pl.concat(golds)
    theirs = Parser("de_core_news_sm").parse(texts).select("passage", "form", "lemma")
    tokens = Reader("de").read((Chunk(name, "text", 1, "\n".join(texts).encode()),), Tally()).tokens
    ours = tokens.select(pl.col("line") - 1, pl.coalesce("^written$", "form"), "lemma")
    for system, found in {"spaCy": theirs, "groundlex": ours}.items():
        gold = gold.join(placed(found, texts, system), on=PLACE, how="left")
    return gold


def lemmas():
    """A gold word that the tokenizer cuts otherwise is wrong.

    The treebanks part hyphenated words and keep old spellings (Prozeß). "Strict" takes them as they
    are; the other figures join such words, and take ß for ss.
    """
    whole = pl.col("whole")

    def agrees(system):
        found, gold = (pl.col(name).str.replace_all("ß", "ss") for name in (system, "gold"))
        return found.eq_missing(gold).filter(whole).mean()

    def strictly(system):
        same = pl.col(system).eq_missing(pl.col("gold"))
        return same.filter(~whole).mean().alias(f"{system}, strict")

    gsd = compared("de_gsd")
    first_half = pl.col("sentence") <= pl.col("sentence").max() // 2
    sets = {
        "GSD, first half (tuned on)": gsd.filter(first_half),
        "GSD, second half": gsd.filter(~first_half),
        "PUD": compared("de_pud"),
    }
    for pos in ("NOUN", "VERB", "ADJ"):
        figures = [
            words.filter(pos=pos).select(
                pl.lit(name).alias("set"),
                whole.sum().alias("words"),
                *(figure(system) for figure in (agrees, strictly) for system in SYSTEMS),
            )
            for name, words in sets.items()
        ]
        show(f"Lemmas of gold {pos} tokens, from raw text", pl.concat(figures))


if __name__ == "__main__":
    main(lemmas)
