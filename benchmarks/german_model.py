"""The bundled German model, beside the English one."""

from dataclasses import replace

import numpy as np
from common import DATA, WORK, labels, main, read, sentences_of, show
from false_nouns import scores, told_apart, with_false_nouns

import groundlex
from groundlex._evaluation.statistics import auc, spearman
from groundlex._preferences.pairs import Pairs
from groundlex._relations.relation import OBJ
from groundlex._store import BUNDLE
from groundlex._tables.norms import Norms

model = groundlex.load(lang="de")
SOURCES = {
    "de": (
        "treebanks/de_gsd.conllu.xz",
        "treebanks/de_pud.conllu.xz",
        "captions/de/multi30k.txt.xz",
    ),
    "en": (
        "treebanks/en_ewt.conllu.xz",
        "treebanks/en_pud.conllu.xz",
        "captions/en/flickr30k.txt.xz",
    ),
}
CAPTIONS = 10_000


def objects_in(source, lang):
    if source.startswith("treebanks"):
        counts = groundlex.count(text=DATA / source, lang=lang)
    else:
        lines = read(DATA / source).splitlines()
        (WORK / "some.txt").write_text(
            "\n".join(lines[:: len(lines) // CAPTIONS]), encoding="utf-8"
        )
        counts = groundlex.count(captions=WORK / "some.txt", lang=lang)
    return counts.pairs_by_pos.filter(relation="obj")


def english_without(pairs):
    """The English model has counted its treebanks, so their objects are taken off its counts."""
    english = groundlex.load(BUNDLE / "model-en")
    known = english.preferences
    rows = pairs.with_columns(text="count", pictures=0, users=0, users_pictures=0)
    own, held = known.pairs(OBJ), Pairs.numbered(rows, OBJ, known.vocabulary)
    text, places = own.text.copy(), own.find(held.predicates, held.arguments)
    text[places[places >= 0]] -= held.text[places >= 0]
    known._pairs[OBJ] = replace(own, text=np.maximum(text, 0))
    return english


def figures(judge, triples):
    true, false = scores(judge, triples)
    return {
        "triples": triples.height,
        "coverage": (true + false).is_not_null().mean(),
        "blend": told_apart(judge, triples),
        "count": told_apart(judge, triples, method="count"),
    }


def held_out():
    rows = []
    for lang, sources in SOURCES.items():
        for source in sources:
            pairs = objects_in(source, lang)
            is_counted = source.startswith("treebanks/en")
            judge = english_without(pairs) if is_counted else groundlex.load(lang=lang)
            rows.append({"source": source, **figures(judge, with_false_nouns(pairs, pairs))})
    show("Telling distinct held-out objects from false ones of like frequency", rows)


def labelled():
    triples = labels("german-objects-report").rename({"fitting": "true", "unfit": "false"})
    show("A fitting object against an unfit one (model-labelled)", [figures(model, triples)])
    sentences = labels("german-sentences-report")
    absurd = sentences["absurd"].to_numpy() == 1
    events = model.event(sentences["sentence"].to_list()).frame["score"]
    flags = model.check(text="\n\n".join(sentences["sentence"])).frame
    flagged = sentences["sentence"].is_in(flags["sentence"].implode()).to_numpy()
    row = {
        "event, AUC": auc(events.fill_null(events.median()).to_numpy(), ~absurd)(
            np.ones(len(absurd))
        ),
        "coverage": events.is_not_null().mean(),
        "check, absurd flagged": flagged[absurd].mean(),
        "others flagged": flagged[~absurd].mean(),
    }
    show("Absurd sentences (model-labelled)", [row])


def prose():
    texts = sentences_of("de_gsd")[1::2]
    flags, words = model.check(text="\n\n".join(texts)), sum(len(text.split()) for text in texts)
    print(f"check flags {1000 * len(flags) / words:.2f} in 1,000 of {words:,} words of GSD")


def concreteness():
    known = model.preferences
    words = known.vocabulary.frame.with_columns(concreteness=known.concreteness[:-1]).filter(
        pos="n"
    )
    norms = Norms(DATA / "norms/grandy-de.tsv", "GERMAN")
    rated = norms.numbers(words["word"], "GERMAN_IMAGEABILITY_MEAN_YOUNG")
    ours = words.filter(rated.is_not_null())["concreteness"].to_numpy()
    rho = spearman(ours, rated.drop_nulls().to_numpy())
    print(f"Concreteness against Grandy's imageability: {rho:.3f} on {len(ours)} nouns")


if __name__ == "__main__":
    main(held_out, labelled, prose, concreteness)
