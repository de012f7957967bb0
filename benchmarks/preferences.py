"""The default scorer: agreement with people, speed beside GPT-2, `match`, and domain adaptation."""

import time

import numpy as np
import polars as pl
from common import DATA, GOLD, GROUNDLEX, WORK, fastest, gold, main, read, retrained_without, show
from false_nouns import told_apart, with_false_nouns

import groundlex
from groundlex._evaluation import statistics
from groundlex._tables.norms import Norms

model = groundlex.load()
known = model.preferences


def ratings():
    frame = groundlex.evaluate("preferences", GOLD / "preferences").frame
    frame = frame.filter(pl.col("gold").is_in(["mcrae", "pado"]) == (pl.col("relation") == "all"))
    others = frame.pivot("method", index=["gold", "relation"], values="spearman").drop("blend")
    blended = frame.filter(method="blend").select("gold", "relation", "coverage", "^spearman.*$")
    show(
        "Spearman: blend, then the other methods",
        blended.join(others, on=["gold", "relation"], maintain_order="left"),
    )


def what_pictures_add():
    blind, rows = retrained_without("pictures"), []
    for name in (
        "sp10k-dev",
        "mcrae",
        "pado",
        "keller-lapata-verb-object-seen",
        "keller-lapata-verb-object-unseen",
    ):
        table = gold(f"preferences/{name}").filter(pl.col("relation") != "amod")
        frames = [one.score(input=table, properties=True).frame for one in (model, blind)]
        concrete = (
            (frames[0]["head_concreteness"] >= frames[0]["head_concreteness"].quantile(2 / 3))
            .fill_null(False)
            .to_numpy()
        )
        for part, kept in {
            "all verbs": np.ones(len(table), bool),
            "most concrete third": concrete,
        }.items():
            scores = [statistics.with_median(frame["score"].to_numpy())[kept] for frame in frames]
            seeing, unseeing = (
                statistics.weighted_spearman(one, table["rating"].to_numpy()[kept])
                for one in scores
            )
            low, high = statistics.interval(
                lambda weights, a=seeing, b=unseeing: a(weights) - b(weights),
                size := int(kept.sum()),
            )
            both = [rho(np.ones(size)) for rho in (seeing, unseeing)]
            rows.append(
                {
                    "set": name,
                    "pairs": part,
                    "n": size,
                    "with": both[0],
                    "without": both[1],
                    "gain, low": low,
                    "high": high,
                }
            )
    show("Spearman with and without tags and captions (subj and obj)", rows)


def concreteness():
    norms = Norms(DATA / "norms/brysbaert.txt")
    words = known.vocabulary.frame.with_columns(concreteness=known.stated_concreteness[:-1])
    words = words.filter(pl.col("pos") != "r")  # Adverbs get no estimate.
    words = words.sort("text").unique("word", keep="last")
    rated = norms.numbers(words["word"], "Conc.M")
    ours = words.filter(rated.is_not_null())["concreteness"].to_numpy()
    rho = statistics.spearman(statistics.with_median(ours), rated.drop_nulls().to_numpy())
    total = len(read(DATA / "norms/brysbaert.txt").splitlines()) - 1
    print(
        f"Concreteness against Brysbaert's ratings: {rho:.3f} on the {len(ours):,} of his "
        f"{total:,} entries that are nouns, verbs or adjectives of the model"
    )


def speed():
    """Both may use every core. GPT-2 runs in batches of 64 short sentences, already loaded."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    vocabulary, cells = (
        known.vocabulary,
        np.random.default_rng(0).choice(4000 * 12_000, 10**6, replace=False),
    )
    pairs = pl.DataFrame(
        {
            "head": vocabulary.lemmas(vocabulary.span("v").start + cells // 12_000),
            "dependent": vocabulary.lemmas(vocabulary.span("n").start + cells % 12_000),
        }
    )
    pairs.write_csv(WORK / "pairs.tsv", separator="\t")
    ours = (
        len(pairs)
        / fastest(
            3, *GROUNDLEX, "score", "--input", WORK / "pairs.tsv", "-o", WORK / "out.tsv"
        ).wall
    )
    tokenizer, gpt2 = (
        kind.from_pretrained("openai-community/gpt2")
        for kind in (AutoTokenizer, AutoModelForCausalLM)
    )
    tokenizer.pad_token, start = tokenizer.eos_token, time.perf_counter()
    with torch.inference_mode():
        for rows in pairs.head(1024).iter_slices(64):
            batch = tokenizer(
                [f"{tokenizer.bos_token}They {verb} the {noun}." for verb, noun in rows.rows()],
                padding=True,
                return_tensors="pt",
            )
            chances = (
                gpt2(**batch).logits[:, :-1].log_softmax(-1).gather(2, batch.input_ids[:, 1:, None])
            )
            (chances[..., 0] * batch.attention_mask[:, 1:]).sum(1)
    peer = 1024 / (time.perf_counter() - start)
    show(
        "Pairs a second",
        [{"GPT-2": peer, "score --input, file to file": ours, "times": ours / peer}],
    )


def adaptation():
    """The last fifth of each source is held out. A false noun is the true one's neighbour in
    frequency there, and never its verb's object anywhere in the source."""
    domains = {
        "epic-kitchens": ("captions", "captions/en", model),
        "meetings": ("text", "text/en", retrained_without("meetings")),
    }
    rows = []
    for name, (kind, folder, base) in domains.items():
        lines, counts = read(DATA / folder / f"{name}.txt.xz").splitlines(), []
        for part in (lines[: len(lines) * 4 // 5], lines[len(lines) * 4 // 5 :]):
            (WORK / "part.txt").write_text("\n".join(part), encoding="utf-8")
            counts.append(groundlex.count(**{kind: WORK / "part.txt"}))
        seen, held = (one.pairs.filter(relation="obj") for one in counts)
        triples = with_false_nouns(held, pl.concat([seen, held]))
        judges = {
            "base": base,
            "domain alone": groundlex.train(counts=counts[0]),
            "adapted": groundlex.train(counts=counts[0], base=base),
        }
        row = {
            "domain": name,
            "pairs": len(triples),
            "weight": judges["adapted"].preferences.user_weight,
        }
        row |= {title: told_apart(judge, triples) for title, judge in judges.items()}
        for title in ("base", "adapted"):
            row[f"sp10k-dev, {title}"] = groundlex.evaluate(
                "preferences",
                GOLD / "preferences/sp10k-dev.tsv",
                methods="blend",
                model=judges[title],
            )[0]["spearman"]
        rows.append(row)
    show("Telling distinct held-out objects from frequency-matched false ones", rows)


if __name__ == "__main__":
    main(ratings, what_pictures_add, concreteness, speed, adaptation)
