"""From text to counts: speed beside spaCy and `conllu`, and accuracy against gold trees."""

import collections
import string
import sys
from functools import partial

import numpy as np
import polars as pl
from common import (
    DATA,
    GROUNDLEX,
    ONE_THREAD,
    WORK,
    fastest,
    labels,
    main,
    read,
    run,
    sentences_of,
    show,
    timed,
)

import groundlex
from groundlex._corpus.grammar.extraction import relations
from groundlex._corpus.parser import pipeline_path
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally
from groundlex._relations.relation import IOBJ, OBJ, SUBJ

SPACY = """
import sys, time, spacy
nlp = spacy.load(sys.argv[1], exclude=sys.argv[3:])
for doc in nlp.pipe(open(sys.argv[2], encoding="utf-8").read().splitlines()):
    pass
"""


def sample(name, words):
    lines, total = [], 0
    for line in read(DATA / "text/en/wikipedia-3.txt.xz").splitlines():
        lines.append(line)
        if (total := total + len(line.split())) >= words:
            break
    (WORK / name).write_text("\n".join(lines), encoding="utf-8")
    return WORK / name, total


def raw_text():
    """Whole processes. The peers get less text, so their start-up is measured and taken off."""
    (large, words), (small, few), (empty, _) = (
        sample("large", 2_600_000),
        sample("small", 100_000),
        sample("empty", 1),
    )
    rates = {}
    for name, excluded in {"spaCy as loaded": [], "spaCy without NER": ["ner"]}.items():
        costs = [
            run(
                sys.executable,
                "-c",
                SPACY,
                pipeline_path("en_core_web_md"),
                file,
                *excluded,
                env=ONE_THREAD,
            )
            for file in (small, empty)
        ]
        rates[name] = few / (costs[0].wall - costs[1].wall), costs[0].megabytes
    for jobs in (1, 2):
        command = [
            *GROUNDLEX,
            "count",
            "--text",
            large,
            "--jobs",
            jobs,
            "-o",
            WORK / f"counts{jobs}",
        ]
        cost = run(*command, fresh_cache=True, env=ONE_THREAD if jobs == 1 else {})
        rates[f"groundlex count --jobs {jobs}"] = words / cost.wall, cost.megabytes
    show(
        f"Raw text to counts ({words:,} words)",
        [
            {"run": name, "words a second": round(rate), "largest process, MB": round(size)}
            for name, (rate, size) in rates.items()
        ],
    )


def parsed(text, lang, format="text", parser=None):
    return Reader(lang, parser).read((Chunk("sample", format, 1, text.encode()),), Tally())


def against_gold(files, lang, items, rewritten=str, parser=None):
    """Compare what ``items`` finds in each gold sentence with what it finds in its raw text."""
    treebank = "".join(read(DATA / f"treebanks/{name}.conllu.xz") for name in files)
    texts = [text for name in files for text in sentences_of(name)]
    gold = parsed(treebank, lang, "conll")
    ours = parsed("\n".join(map(rewritten, texts)), lang, parser=parser)
    wanted, found = (
        collections.Counter(items(one, one.tokens[key]))
        for one, key in ((gold, "sentence"), (ours, "line"))
    )
    rows = []
    for kind in sorted({item[1] for item in wanted}):
        hits, total, claimed = (
            sum(n for item, n in group.items() if item[1] == kind)
            for group in (wanted & found, wanted, found)
        )
        rows.append(
            {
                "": kind,
                "gold": total,
                "precision": hits / max(claimed, 1),
                "recall": hits / total,
                "F1": 2 * hits / (total + claimed),
            }
        )
    return rows


def pair_items(sentences, numbers):
    pairs = relations(sentences)
    return zip(
        numbers.gather(pairs["head_token"]),
        pairs["relation"].str.replace(":.*", ""),
        pairs["relation"],
        pairs["head"],
        pairs["dependent"],
        strict=True,
    )


def accuracy():
    for name in ("en_ewt", "en_pud"):
        rows = against_gold([name], "en", pair_items)
        show(f"Relations from raw text, against {name}'s trees", rows)


def all_items(sentences, numbers):
    return ((number, "all", *pair) for number, _, *pair in pair_items(sentences, numbers))


def letter_case():
    cases = {"as written": str, "capitals": str.upper, "Title Case": string.capwords}
    found = {
        name: against_gold(["en_ewt"], "en", all_items, case)[0] for name, case in cases.items()
    }
    plain = found["as written"]["F1"]
    rows = [row | {"": name, "share": row["F1"] / plain} for name, row in found.items()]
    show("All relations from EWT's text in another letter case", rows)


def pipelines():
    """All relations of PUD by each English pipeline, and the words that it parses a second."""
    text, words = sample("small", 50_000)
    rows = []
    for name in ("en_core_web_sm", "en_core_web_md", "en_core_web_lg"):
        (row,) = against_gold(["en_pud"], "en", all_items, parser=name)
        seconds = timed(partial(parsed, text.read_text(encoding="utf-8"), "en", parser=name))[1]
        rows.append({"pipeline": name, "F1": row["F1"], "words a second": round(words / seconds)})
    show("English pipelines", rows)


def imperatives():
    """The labels are model-labelled. An order is right if its verb and its object are."""
    sources = {"epic-kitchens": "captions/en", "stories-recipes": "text/en"}
    lines = {name: read(DATA / at / f"{name}.txt.xz").split("\n") for name, at in sources.items()}
    rows = []
    for use in ("tune", "report"):
        orders = labels(f"imperatives-{use}")
        texts = [lines[file][line - 1] for file, line in orders.select("file", "line").rows()]
        sentences = parsed("\n".join(texts), "en")
        found = set(pair_items(sentences, sentences.tokens["line"]))
        pairs = enumerate(orders.select("verb", "object").rows(), 1)
        right = pl.Series([(number, "obj", "obj", *pair) in found for number, pair in pairs])
        by_file = orders.with_columns(right=right).group_by("file", maintain_order=True)
        rows.append(by_file.agg(pl.len(), pl.col("right").sum()).with_columns(use=pl.lit(use)))
    show("The objects of imperatives", pl.concat(rows))


def particle_verbs():
    def items(sentences, numbers):
        verbs = np.flatnonzero(sentences.particle >= 0)
        return zip(
            numbers.gather(verbs),
            ["particle verbs"] * len(verbs),
            sentences.words.gather(verbs),
            strict=True,
        )

    show(
        "Separated German particle verbs, whole lemma, GSD and PUD",
        against_gold(["de_gsd", "de_pud"], "de", items),
    )


PEER = """
import collections, sys, conllu
counts = collections.Counter()
for sentence in conllu.parse_incr(open(sys.argv[1], encoding="utf-8")):
    words = {word["id"]: word for word in sentence}
    for word in sentence:
        counts[word["lemma"], word["upos"]] += 1
        if word["deprel"] in ("nsubj", "nsubj:pass", "obj", "iobj", "amod", "compound", "obl"):
            counts[word["deprel"], words[word["head"]]["lemma"], word["lemma"]] += 1
"""


def conllu_speed():
    """The peer counts only direct arcs, which is less work than ours."""
    treebank = read(DATA / "treebanks/en_ewt.conllu.xz")
    (WORK / "large.conllu").write_text(
        "".join(f"# copy {number}\n{treebank}" for number in range(24)), encoding="utf-8"
    )
    peer = run(sys.executable, "-c", PEER, WORK / "large.conllu")
    ours = run(
        *GROUNDLEX,
        "count",
        "--text",
        WORK / "large.conllu",
        "--jobs",
        1,
        "-o",
        WORK / "c",
        fresh_cache=True,
        env=ONE_THREAD,
    )
    show(
        "CoNLL-U to counts (EWT, 24 times), processor seconds",
        [
            {
                "conllu": peer.cpu,
                "groundlex": ours.cpu,
                "times": peer.cpu / ours.cpu,
                "MB": ours.megabytes,
            }
        ],
    )


def divergence():
    from scipy import sparse
    from scipy.spatial.distance import pdist, squareform

    from groundlex._training.divergence import jensen_shannon

    model = groundlex.load().preferences
    counts = (
        sparse.vstack(
            [pairs.matrix(pairs.text) for pairs in map(model.pairs, (SUBJ, OBJ, IOBJ))],
            format="csc",
        )
        .T[model.clustered]
        .astype(float)
    )
    rows = sparse.csr_array(
        sparse.diags_array(1 / counts.sum(axis=1)) @ counts[:, np.flatnonzero(counts.sum(axis=0))]
    )
    jensen_shannon(rows[:3])
    (ours, seconds), dense = timed(lambda: jensen_shannon(rows)), rows.toarray()
    peer, peer_seconds = timed(lambda: squareform(pdist(dense, "jensenshannon")) ** 2)
    row = {
        "pdist": peer_seconds,
        "groundlex": seconds,
        "times": peer_seconds / seconds,
        "largest difference": f"{np.abs(ours - peer).max():.1e}",
    }
    show(
        f"Divergences of {rows.shape[0]:,} nouns over {rows.shape[1]:,} features, processor "
        "seconds",
        [row],
    )


def cold_start():
    floor = fastest(9, sys.executable, "-c", "import numpy, polars").wall
    commands = [
        "score cut hair",
        "score --lang de schneiden Haar",
        "compose butterfly",
        "compose --lang de Feuerwerk",
        "prefs cut",
        "paraphrase leak report",
        "senses girl eating cake",
        f"check {WORK}/sentence.txt",
    ]
    (WORK / "sentence.txt").write_text("The scandal poisoned the debate.", encoding="utf-8")
    walls = {command: fastest(9, *GROUNDLEX, *command.split()).wall for command in commands}
    walls["(import spacy)"] = fastest(9, sys.executable, "-c", "import spacy").wall
    show(
        f"Cold starts; importing NumPy and Polars takes {floor:.3f} s",
        [{"command": name, "seconds": wall, "times": wall / floor} for name, wall in walls.items()],
    )


if __name__ == "__main__":
    main(
        raw_text,
        accuracy,
        letter_case,
        pipelines,
        imperatives,
        particle_verbs,
        conllu_speed,
        divergence,
        cold_start,
    )
