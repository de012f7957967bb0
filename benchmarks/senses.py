"""`senses`: its speed beside NLTK and HiGHS, and its agreement with people."""

import random
from functools import cache
from itertools import combinations

import nltk
import numpy as np
import polars as pl
from common import DATA, GROUNDLEX, ONE_THREAD, WORK, gold, main, read, run, show, tag_sets, timed
from scipy import optimize, sparse

import groundlex
from groundlex._lexicon.compile import nltk_data

nltk.data.path.insert(0, str(nltk_data()))
model = groundlex.load()


def peer_problem(tags):
    """The paper's objective, with NLTK's similarities."""
    from nltk.corpus import verbnet, wordnet

    def classes(synset):
        keys = [lemma.key().removesuffix("::") for lemma in synset.lemmas()]
        return {name for key in keys for name in verbnet.classids(wordnetid=key)} | {
            synset,
            *synset.verb_groups(),
        }

    def similarity(one, two):
        kind = one.pos().replace("s", "a") + two.pos().replace("s", "a")
        if kind == "nn":
            return one.path_similarity(two)
        if kind == "aa":
            one, two = (set(synset.definition().split()) for synset in (one, two))
            return 2 * len(one & two) / (len(one) + len(two))
        return kind == "vv" and bool(classes(one) & classes(two))

    senses = [
        (at, synset)
        for at, tag in enumerate(tags)
        for synset in wordnet.synsets(tag.replace(" ", "_"))
    ]
    return [similarity(a, b) for (s, a), (t, b) in combinations(senses, 2) if s != t]


def own_problem(tags):
    from groundlex._tags.senses import Problem, objective

    return Problem(pl.Series([tags]), objective("paper")).matrices(0)


def highs(own, pair, starts):
    """Solve the paper's integer programme; return its value, and whether that was proved."""
    tag = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    a, b = np.nonzero(np.triu(pair) * (tag[:, None] != tag))
    n, m = len(own), len(a)
    one_each = sparse.coo_array((np.ones(n), (tag, np.arange(n))), shape=(len(starts) - 1, n + m))
    rows = np.tile(np.arange(2 * m), 2)
    columns = np.concatenate([n + np.arange(m), n + np.arange(m), a, b])
    both = sparse.coo_array((np.repeat([1.0, -1.0], 2 * m), (rows, columns)), shape=(2 * m, n + m))
    limits = [
        optimize.LinearConstraint(one_each, ub=1),
        *[optimize.LinearConstraint(both, ub=0)] * bool(m),
    ]
    result = optimize.milp(
        -np.concatenate([own, pair[a, b]]),
        constraints=limits,
        integrality=1,
        bounds=(0, 1),
        options={"time_limit": 3, "mip_rel_gap": 0},
    )
    return -(result.fun or 0), result.status == 0


def speed():
    from groundlex._jobs.kernels import compiled
    from groundlex._tags.solver import solve

    every = [line for file in sorted((DATA / "tags").iterdir()) for line in read(file).splitlines()]
    flickr = [
        line for file in sorted((DATA / "tags").glob("flickr*")) for line in read(file).splitlines()
    ]
    found = model.senses([line.split("\t") for line in flickr], method="paper").frame.drop_nulls(
        "synset"
    )
    known = (
        found.group_by("line", maintain_order=True)
        .agg("tag")
        .filter(pl.col("tag").list.len() <= 25)
    )
    sample = random.Random(0).sample(known["tag"].to_list(), 150)
    peer_problem(["dog", "run", "walk"])
    _, peer = timed(lambda: [peer_problem(tags) for tags in sample])
    proved = same = 0
    for tags in sample:
        own, pair, starts = own_problem(tags)
        (value, certain), seconds = timed(lambda: highs(own, pair, starts))  # noqa: B023
        choice, _ = compiled(solve)(own, pair, starts, 100_000)
        ours = own[choice].sum() + np.triu(pair[np.ix_(choice, choice)], 1).sum(dtype=float)
        peer, proved, same = (
            peer + seconds,
            proved + certain,
            same + (certain and abs(ours - value) < 1e-5),
        )
    rows = [{"run": "NLTK and HiGHS, 150 of those sets", "sets a second": len(sample) / peer}]
    files = {
        "Flickr, up to 25 known tags": [flickr[line - 1] for line in known["line"]],
        "all sets": every,
    }
    for name, lines in files.items():
        (WORK / "sets.tsv").write_text("\n".join(lines), encoding="utf-8")
        for method in ("paper", "context"):
            options = ["--method", method, "--jobs", 1, "-o", WORK / "out.tsv"]
            cost = run(*GROUNDLEX, "senses", "--input", WORK / "sets.tsv", *options, env=ONE_THREAD)
            optimal = pl.read_csv(
                WORK / "out.tsv", separator="\t", columns=["line", "optimal"]
            ).unique("line")["optimal"]
            rate = len(lines) / cost.cpu
            rows.append(
                {
                    "run": f"{method}: {name} ({len(lines):,})",
                    "sets a second": rate,
                    "times the peer": rate / rows[0]["sets a second"],
                    "% proved": 100 * optimal.mean(),
                }
            )
    show(f"File to result. HiGHS proved {proved} optima; ours equals {same} of them.", rows)


def photo_tags():
    """A tag counts if it is an ambiguous noun in that photo, whatever we take it for."""
    rows = []
    for name in ("tags-tune", "ambiguous-tags-tune", "tags-report"):
        sets, places, right = zip(*tag_sets(name), strict=True)
        starts = np.cumsum([0, *map(len, sets)])[:-1] + places
        answers = {
            method: model.senses(sets, method=method).frame["synset"][starts]
            for method in ("context", "paper")
        }
        answers["first sense"] = [
            first_sense(tags[place].replace(" ", "_"), "n")
            for tags, place in zip(sets, places, strict=True)
        ]
        shares = {
            key: np.mean([one in wanted for one, wanted in zip(found, right, strict=True)])
            for key, found in answers.items()
        }
        rows.append({"set": name, "tags": len(sets), **shares})
    show("Ambiguous nouns with the right sense", rows)


def commongen():
    table = groundlex.evaluate(
        "senses", gold("senses/commongen-train"), methods=["context", "paper"]
    )
    show("CommonGen", table.frame)
    lists = gold("senses/commongen-train").select(pl.all().str.split(" ")).explode("tags", "pos")
    own = lists.select(pl.col("pos").mode().min().over("tags"))["pos"] == "v"
    verb = lists["pos"] == "v"
    print(
        "Each word's commonest label in these very lists: F1 "
        f"{2 * (own & verb).sum() / (own.sum() + verb.sum()):.3f}"
    )
    first = pl.Series([".v." in (first_sense(tag) or "") for tag in lists["tags"]])
    print(
        "WordNet's commonest part of speech: F1 "
        f"{2 * (first & verb).sum() / (first.sum() + verb.sum()):.3f}"
    )


@cache
def first_sense(tag, kinds="nvar"):
    """Return the sense that WordNet counted most often, in any part of speech."""
    from nltk.corpus import wordnet

    lemmas = [
        lemma
        for pos in kinds
        for form in wordnet._morphy(tag.lower(), pos)
        for lemma in wordnet.lemmas(form, pos)
    ]
    return max(lemmas, key=lambda lemma: lemma.count()).synset().name() if lemmas else None


def semcor():
    from nltk.corpus import semcor as corpus

    lists = []
    for file in [name for name in corpus.fileids() if "brownv" not in name][::6]:
        for sentence in corpus.tagged_sents(file, tag="sem"):
            chunks = [
                chunk
                for chunk in sentence
                if hasattr(chunk, "label") and hasattr(chunk.label(), "synset")
            ]
            words = [
                (" ".join(chunk.leaves()), chunk.label().synset().name())
                for chunk in chunks
                if chunk.height() == 2
            ]
            if len(words) > 1:
                lists.append(
                    [
                        " ".join(word.replace(" ", "_") for word, _ in words),
                        " ".join(name for _, name in words),
                    ]
                )
    table = pl.DataFrame(lists, schema=["tags", "synsets"], orient="row")
    show("SemCor lists", groundlex.evaluate("senses", table, methods=["context", "paper"]).frame)
    right = [
        first_sense(tag) == synset
        for tags, synsets in lists
        for tag, synset in zip(tags.split(), synsets.split(), strict=True)
    ]
    print(f"The first sense, in the commonest part of speech: accuracy {np.mean(right):.3f}")


if __name__ == "__main__":
    main(speed, photo_tags, commongen, semcor)
