"""`event`: agreement with people, what each source adds, rare words, and speed."""

import time
from functools import cache

import numpy as np
import polars as pl
from common import CAPTIONS, DATA, GROUNDLEX, WORK, fastest, gold, labels, main, show, timed

import groundlex
from groundlex._corpus.parser import Parser
from groundlex._evaluation import statistics

model = groundlex.load()
vocabulary = model.preferences.vocabulary
PEER = "HuggingFaceTB/SmolLM2-360M"
SETS = (
    "dtfit-object dtfit-subject dtfit-instrument dtfit-location eventsadapt pep-3k twenty-questions"
)


def rated(name):
    rows = gold(f"events/{name}-dev")
    return rows.filter(pl.col("kind") != "AAR") if "kind" in rows.columns else rows


def figure(scores, ratings):
    scores = statistics.with_median(scores)
    if len(set(ratings)) == 2:
        return statistics.auc(scores, ratings > 0)(np.ones(len(scores)))
    return statistics.spearman(scores, ratings)


def sum_of_pairs(rows):
    relations = {"subject": pl.lit("subj"), "object": pl.lit("obj")}
    relations |= {"oblique": "obl:" + pl.col("preposition")} if "oblique" in rows.columns else {}
    tables = (rows.select("verb", noun=role, relation=one) for role, one in relations.items())
    scores = np.array([model.score(input=table).frame["score"].to_numpy() for table in tables])
    return np.log(scores / (1 - scores)).sum(axis=0)


def ratings():
    """From the sentences, where a set has them."""
    shown = "^(n|coverage|spearman|auc|.*_low|.*_high|minimal_pairs|accuracy)$"
    frames = [
        groundlex.evaluate("events", rows := rated(name))
        .frame.drop("^pearson.*$")
        .select(pl.lit(name).alias("set"), shown)
        .with_columns(sum_of_pairs=figure(sum_of_pairs(rows), rows["rating"].to_numpy()))
        for name in SETS.split()
    ]
    show("Events", pl.concat(frames, how="diagonal"))


@cache
def peer():
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(PEER)
    tokenizer.pad_token = tokenizer.eos_token
    network = AutoModelForCausalLM.from_pretrained(PEER, dtype=torch.float32)

    @torch.inference_mode()
    def log_probabilities(texts):
        found = []
        for start in range(0, len(texts), 64):
            some = [tokenizer.bos_token + text for text in texts[start : start + 64]]
            batch = tokenizer(some, padding=True, return_tensors="pt")
            logs = network(**batch).logits[:, :-1].log_softmax(-1)
            chosen = logs.gather(2, batch.input_ids[:, 1:, None])[..., 0]
            found.append((chosen * batch.attention_mask[:, 1:]).sum(1).numpy())
        return np.concatenate(found)

    return log_probabilities


def as_sentences(rows):
    inflect = vocabulary.language.inflector(vocabulary.forms)
    past = pl.Series([inflect(verb, "VBD") for verb in rows["verb"]])
    return "The " + rows["subject"] + " " + past + " the " + rows["object"] + "."


def language_model():
    """The sentence's log probability, less 0.6 of that of each noun after "The"."""
    found = []
    for name in SETS.split():
        rows = rated(name)
        sentences = rows["sentence"] if "sentence" in rows.columns else as_sentences(rows)
        nouns = rows.select("^(subject|object|oblique)$")
        words = pl.concat(nouns).unique().to_list()
        own = dict(zip(words, peer()([f"The {word}" for word in words]), strict=True))
        priors = np.sum([[own[word] for word in column] for column in nouns], axis=0)
        scores = peer()(sentences.to_list()) - 0.6 * priors
        found.append({"set": name, PEER: figure(scores, rows["rating"].to_numpy())})
    show("The peer", found)


def sources():
    """Fit again with one table between the arguments at a time, cross-validated by verb."""
    from tune_preferences import Tuning

    from groundlex._training.company import counted_company

    known = groundlex.Model(model.folder).preferences
    counts = groundlex.count(captions=CAPTIONS, parser="en_core_web_lg", keep_parses=True)
    from_captions = counted_company(counts.clauses, vocabulary, 0, is_users=False)
    counts = groundlex.count(tags=DATA / "tags")
    from_tags = counted_company(counts.clauses, vocabulary, 0, is_users=False)
    tables = dict(known.company)
    ways = {"none": {}, "text": {"text": tables["text"]}, "captions": from_captions}
    ways |= {"tags": from_tags, "teachers": {"teachers": tables["teachers"]}, "all": tables}
    figures = {}
    for name, known.company in ways.items():
        tuning = Tuning(known)
        figures[name] = tuning.cross_validated()
    frame = pl.DataFrame({"set": [name for name, _ in tuning.groups]} | figures)
    show("Tables between the arguments", frame.filter(pl.col("set").str.contains("events")))


def rare_words():
    rows = labels("rare-report")
    fitting, unfit = (
        model.score(input=rows.select("head", "relation", dependent=name)).frame
        for name in ("fitting", "unfit")
    )
    passed = {
        "scored": fitting["score"].is_not_null(),
        "over .5": fitting["score"] > 0.5,
        "beats the unfit": fitting["score"] > unfit["score"],
        "both": (fitting["score"] > 0.5) & (fitting["score"] > unfit["score"]),
        "by count alone": fitting["count"] > unfit["count"],
    }
    show(
        "A rare noun that fits", [{key: one.fill_null(False).mean() for key, one in passed.items()}]
    )
    words = vocabulary.frame.filter(pl.col("pos") != "r")
    single = words.filter(~pl.col("word").str.contains(" "))
    print(f"{words.height:,} nouns, verbs and adjectives, {single.height:,} of them of one word")


def drawn(size):
    """Return distinct events of common words. A third have an instrument or a place."""
    random = np.random.default_rng(0)

    def words(pos, most):
        return vocabulary.lemmas(vocabulary.span(pos).start + random.integers(most, size=size))

    rows = {"subject": words("n", 12_000), "verb": words("v", 4000), "object": words("n", 12_000)}
    prepositions = pl.Series(["with", "in", *[None] * 4]).gather(random.integers(6, size=size))
    oblique = pl.when(prepositions.is_not_null()).then(words("n", 12_000))
    return pl.DataFrame(rows).with_columns(preposition=prepositions, oblique=oblique)


def speed():
    """Both may use every core. The peer is loaded already, and scores short sentences."""
    events = drawn(10**6)
    events.write_csv(WORK / "events.tsv", separator="\t")
    cost = fastest(3, *GROUNDLEX, "event", "--input", WORK / "events.tsv", "-o", WORK / "out.tsv")
    sentences = as_sentences(events[:20_000]).to_list()
    peer()(sentences[:64])
    start = time.perf_counter()
    peer()(sentences[:384])
    theirs, ours = 384 / (time.perf_counter() - start), events.height / cost.wall
    figures = {PEER: theirs, "file to file": ours, "times": ours / theirs, "MB": cost.megabytes}
    show("Events a second", [figures])


def speed_of_sentences():
    import spacy

    from groundlex._corpus.parser import pipeline_path

    sentences, parser = as_sentences(drawn(20_000)).to_list(), Parser("en_core_web_md")
    nlp = spacy.load(pipeline_path("en_core_web_md"), exclude=["ner"])
    model.event(sentences, jobs=1)  # So that all find the pipeline loaded, and its caches filled.
    ways = {
        "spaCy without NER": lambda: list(nlp.pipe(sentences)),
        "our parse": lambda: parser.parse(sentences),
        "event": lambda: model.event(sentences, jobs=1),
    }
    show(
        "20,000 sentences, processor seconds",
        [{key: min(timed(one)[1] for _ in range(3)) for key, one in ways.items()}],
    )


def cold_start():
    event = ["event", "--verb", "cut", "--subject", "barber", "--object", "hair"]
    commands = {"score": ["score", "cut", "hair"], "event": event}
    commands["with an oblique"] = [*event, "--oblique", "with scissors"]
    show("Seconds", [{key: fastest(7, *GROUNDLEX, *one).wall for key, one in commands.items()}])


if __name__ == "__main__":
    main(ratings, language_model, sources, rare_words, speed, speed_of_sentences, cold_start)
