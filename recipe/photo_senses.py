"""What `senses` knows of each sense: how it stands as a tag, and a vector for its scene.

The vector adds up the words that define the sense, a sentence encoder's reading of its definition,
carried into the space of the bundled word vectors, and any tags that are listed as going with it.
"""

import nltk
import numpy as np
import polars as pl
import torch
from labelled import table
from scipy import sparse
from transformers import AutoModel, AutoTokenizer

from groundlex._arrays import places, unit
from groundlex._languages.registry import language_of
from groundlex._lexicon.compile import nltk_data
from groundlex._lexicon.wordnet import NOUN, lexicon
from groundlex._store import BUNDLE, save_folder
from groundlex._tags.pictured import PICTURED, Standing
from groundlex._vectors import packing
from groundlex._vectors.reading import bundled_vectors

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 128
TAGS = 2.0  # The say of the tags that go with a sense, beside that of its definition.
ABOVE = (0.5, 0.35, 0.15)  # The say of a sense's own names, its kind's, and the kind's above that.


def standing(nouns):
    net, names = lexicon(), lexicon().synsets["name"].to_list()
    is_named = np.array(
        [name in nouns and bool(nouns[name].instance_hypernyms()) for name in names]
    )
    found = np.where(is_named[net.senses.values], Standing.NAMED, Standing.UNJUDGED).astype(
        np.uint8
    )
    for word, pos, usual, possible in table("photo-senses").iter_rows():
        judged = dict.fromkeys((possible or "").split(), Standing.POSSIBLE)
        judged |= dict.fromkeys(usual.split(), Standing.USUAL) | {usual.split()[0]: Standing.FIRST}
        _, senses = net.senses.places(np.array([net.index(pos)[word]]))
        found[senses] = [
            judged.get(names[one], Standing.UNLIKELY) for one in net.senses.values[senses]
        ]
    return found


def by_words(synsets, entries):
    """``entries`` has a vector for each entry of the lexicon."""
    net, shape = lexicon(), (len(synsets), len(entries))
    rarity = np.log(
        net.synsets.height / (1 + np.bincount(net.definitions.values, minlength=shape[1]))
    )
    owner, words = net.definitions.items(synsets)
    defined = unit(sparse.csr_array((rarity[words], (owner, words)), shape) @ entries)
    owner, links = net.ancestors.places(synsets)
    near = net.steps[links] < len(ABOVE)
    which, senses = net.members.items(net.ancestors.values[links[near]])
    say = (
        np.take(ABOVE, net.steps[links[near]])[which]
        * net.sense_share[senses]
        / np.sqrt(np.bincount(which))[which]
    )
    return unit(
        defined
        + sparse.csr_array((say, (owner[near][which], net.sense_entry[senses])), shape) @ entries
    )


def by_tags(synsets, vectors):
    listed = table("scenes").with_columns(pl.col("tags").str.split(" ")).explode("tags")
    rows = places(lexicon().synsets["name"][synsets], listed["synset"])
    found = np.zeros((len(synsets) + 1, vectors.dimensions), np.float32)
    np.add.at(found, rows, vectors.units(vectors.find(listed["tags"]), centred=True))
    return unit(found[:-1])


def told(synset):
    def names(one, most):
        return ", ".join(name.replace("_", " ") for name in one.lemma_names()[:most])

    kinds = sorted(synset.hypernyms() + synset.instance_hypernyms())[:2]
    return (
        f"{names(synset, 4)} ({', '.join(names(kind, 1) for kind in kinds)}): {synset.definition()}"
    )


@torch.inference_mode()
def encoded(texts):
    tokenizer, model = (
        AutoTokenizer.from_pretrained(ENCODER),
        AutoModel.from_pretrained(ENCODER).eval(),
    )
    found = np.empty((len(texts), model.config.hidden_size), np.float32)
    for rows in np.array_split(np.argsort([*map(len, texts)]), len(texts) // 128):
        batch = tokenizer(
            [texts[row] for row in rows],
            padding=True,
            truncation=True,
            max_length=48,
            return_tensors="pt",
        )
        found[rows] = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
    return unit(unit(found) - unit(found).mean(axis=0))


def build():
    nltk.data.path.insert(0, str(nltk_data()))
    net, vectors = lexicon(), bundled_vectors(language_of("en"))
    nouns = {synset.name(): synset for synset in nltk.corpus.wordnet.all_synsets("n")}
    synsets = np.unique(net.senses.values[np.diff(net.senses.starts)[net.sense_entry] > 1])
    synsets = synsets[net.synset_pos[synsets] == NOUN]
    words = vectors.units(np.arange(len(vectors)), centred=True)
    to_encoder = np.linalg.solve(
        words.T @ words + np.eye(words.shape[1]), words.T @ encoded(vectors.words.to_list())
    )
    by_encoder = unit(
        encoded([told(nouns[name]) for name in net.synsets["name"][synsets]]) @ to_encoder.T
    )
    scenes = unit(
        by_words(synsets, vectors.units(vectors.find(net.entries["lemma"]), centred=True))
        + by_encoder
    )
    scenes = unit(scenes + TAGS * by_tags(synsets, vectors))
    axes = np.linalg.svd(scenes, full_matrices=False)[2][:DIMENSIONS].T
    codes = packing.pack(reduced := unit(scenes @ axes))
    # The rotation that packing applies.
    rotation = np.linalg.lstsq(reduced, unit(packing.unpack(codes, DIMENSIONS)))[0]
    parts = {
        "standing": standing(nouns),
        "synsets": synsets,
        "codes": codes,
        "projection": (axes @ rotation).astype(np.float32),
    }
    save_folder(BUNDLE / "pictured", PICTURED, {"encoder": ENCODER}, parts, force=True)
