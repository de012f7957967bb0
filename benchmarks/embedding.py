"""Vectors from text and pictures, beside gensim and a plain transformers loop."""

import os
import re
import subprocess
import time

import numpy as np
import polars as pl
from common import DATA, GOLD, WORK, gold, icons, main, read, show, timed

import groundlex
from groundlex._arrays import unit
from groundlex._vectors.vectors import Vectors

SETS = [GOLD / f"similarity/{name}.tsv" for name in ("men", "simlex-999", "wordsim-353")]


def tokenized(words):
    lines = [
        re.findall("[a-z]+", line.lower())
        for line in read(DATA / "text/en/wikipedia-5.txt.xz").splitlines()
    ]
    kept = np.searchsorted(np.cumsum([len(line) for line in lines]), words)
    (WORK / "tokens.txt").write_text("\n".join(map(" ".join, lines[:kept])))
    return WORK / "tokens.txt"


def quality(vectors):
    return " ".join(
        f"{row['spearman']:.3f}"
        for row in groundlex.evaluate("similarity", SETS, text_vectors=vectors)
    )


def with_gensim(call, path, then=""):
    """Return the seconds that a call takes. gensim needs an older Python, so it has its own."""
    script = (
        "import sys, time; from gensim.models import KeyedVectors, Word2Vec; path = sys.argv[1];"
        f"start = time.perf_counter(); made = {call}; print(time.perf_counter() - start); {then}"
    )
    return float(subprocess.check_output([os.environ["GENSIM_PYTHON"], "-c", script, path]))


def skip_gram():
    """File to vectors in wall time, both with our settings. Compiling happens beforehand."""
    corpus, rows = tokenized(2_000_000), []
    for dim in (100, 300, 500):
        groundlex.embed_text(corpus, tokenized=True, dim=dim, epochs=1, min_count=5000)
        for threads in (1, 2):
            settings = f"vector_size={dim}, sg=1, alpha=0.05, workers={threads}"
            call = f"Word2Vec(corpus_file=path, {settings})"
            by_peer = with_gensim(call, corpus, "made.wv.save_word2vec_format(path + '.vec')")
            start = time.perf_counter()
            ours = groundlex.embed_text(corpus, tokenized=True, dim=dim, jobs=threads)
            seconds = by_peer, time.perf_counter() - start
            peer = groundlex.load_vectors(f"{corpus}.vec")
            rows.append(
                {
                    "dim": dim,
                    "threads": threads,
                    "gensim, s": seconds[0],
                    "ours, s": seconds[1],
                    "times": seconds[0] / seconds[1],
                    "gensim": quality(peer),
                    "ours": quality(ours),
                }
            )
    show("Skip-gram on 2M words; the last columns are MEN, SimLex and WordSim", rows)


def loading():
    matrix = np.random.default_rng(0).normal(size=(100_000, 300)).astype(np.float32).round(6)
    vectors = Vectors.of(pl.Series([f"w{number}" for number in range(len(matrix))]), matrix, {})
    vectors.save(WORK / "large").export(WORK / "large.txt")
    Vectors.of(vectors.words[:10], matrix[:10], {}).save(WORK / "small")
    jobs = {
        "groundlex, text": lambda: groundlex.load_vectors(WORK / "large.txt"),
        "groundlex, own format": lambda: groundlex.load_vectors(WORK / "large"),
        "groundlex, own format, 10 words": lambda: groundlex.load_vectors(WORK / "small"),
    }
    seconds = {name: timed(job)[1] for name, job in jobs.items()}
    seconds["gensim, text"] = with_gensim(
        "KeyedVectors.load_word2vec_format(path)", WORK / "large.txt"
    )
    show(
        "Loading 100,000 vectors of 300",
        [{"run": name, "ms": 1000 * one} for name, one in seconds.items()],
    )


def pictures():
    """Photo-sized JPEGs, cut from scikit-learn's two sample photos; one thread each."""
    import torch
    from PIL import Image
    from sklearn.datasets import load_sample_images
    from transformers import AutoModel
    from transformers.models.auto.image_processing_auto import AutoImageProcessor

    from groundlex._encoders.runtime import DEFAULT_ENCODER, has_bfloat16

    rng, photos, rows = np.random.default_rng(), load_sample_images().images, []
    torch.set_num_threads(1)
    processor, model = (
        AutoImageProcessor.from_pretrained(DEFAULT_ENCODER),
        AutoModel.from_pretrained(DEFAULT_ENCODER),
    )

    def plain(files):
        with torch.inference_mode():
            batches = (
                processor(
                    [Image.open(file).convert("RGB") for file in files[at : at + 16]],
                    return_tensors="pt",
                )
                for at in range(0, len(files), 16)
            )
            return np.concatenate(
                [
                    getattr(model, "get_image_features", model)(**batch).pooler_output
                    for batch in batches
                ]
            )

    for size, count in (((64, 48), 2), ((1024, 768), 64), ((3264, 2448), 32)):
        (folder := WORK / str(size[0]) / "word").mkdir(parents=True)
        for number in range(count):  # Fresh cuts, so that the cache cannot answer.
            x, y = rng.uniform(0, 120, 2)
            Image.fromarray(photos[number % 2]).resize(size, box=(x, y, x + 400, y + 300)).save(
                folder / f"{number:03}.jpg", quality=90
            )
        peer, peer_seconds = timed(lambda folder=folder: plain(sorted(folder.iterdir())))
        ours, seconds = timed(lambda folder=folder: groundlex.embed_images(folder.parent, jobs=1))
        cosine = (unit(peer) * unit(ours.pictures[1].values)).sum(axis=1)
        rows.append(
            {
                "pixels": f"{size[0]} x {size[1]}",
                "plain loop": count / peer_seconds,
                "groundlex": count / seconds,
                "times": peer_seconds / seconds,
                "least cosine": cosine.min(),
            }
        )
    show(
        f"{DEFAULT_ENCODER}, pictures a second (bfloat16: {has_bfloat16()}); the first round only "
        "warmed up",
        rows[1:],
    )


def encoders():
    """Choose the default encoder on the similarity sets' pairs whose words have icons."""
    pairs = pl.concat(
        gold(f"similarity/{name}").select("word1", "word2") for name in ("men", "simlex-999")
    )
    pairs = pairs.filter(
        pl.all_horizontal(pl.all().is_in([path.name for path in icons().iterdir()]))
    )
    (folder := WORK / "rated").mkdir()
    for word in {*pairs["word1"], *pairs["word2"]}:
        (folder / word).mkdir()
        for file in sorted((icons() / word).iterdir())[:4]:
            (folder / word / file.name).write_bytes(file.read_bytes())
    rows = []
    for name in ("facebook/dinov2-small", "google/siglip2-base-patch16-224", "microsoft/resnet-50"):
        found = groundlex.evaluate(
            "similarity",
            SETS[:2],
            image_vectors=groundlex.embed_images(folder, encoder=name, jobs=1),
        )
        rows.append(
            {"encoder": name}
            | {
                f"{row['gold']} ({round(row['n'] * row['coverage'])} pairs)": row[
                    "spearman_covered"
                ]
                for row in found
            }
        )
    show("Spearman on the pairs that have icons, at most four a word", rows)


if __name__ == "__main__":
    main(skip_gram, loading, pictures, encoders)
