"""spaCy's encoder, run so that each distinct token of a batch is embedded once."""

from collections.abc import Sequence

import numpy as np
lazy import polars as pl
lazy from spacy.language import Language as Pipeline
lazy from spacy.tokens import Doc

ENCODER = "tok2vec"
_SLICE = 1200  # Tokens that are encoded together: their numbers fit the processor's cache.
_KEY: list[int | str] = ["ORTH", "NORM", "SPACY"]
_FOLLOW_FROM_KEY = {*_KEY, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}


def is_encodable(nlp: Pipeline) -> bool:
    """Say whether the pipeline starts with an encoder whose first layer sees tokens one by one."""
    if nlp.pipe_names[:1] != [ENCODER]:
        return False
    embed = nlp.get_pipe_config(ENCODER)["model"].get("embed", {})
    hashed = embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
    return hashed and _FOLLOW_FROM_KEY.issuperset(embed["attrs"])


def encode(nlp: Pipeline, docs: Sequence[Doc]) -> None:
    """Set each document's tensor, as the encoder's own component would."""
    model = nlp.get_pipe(ENCODER).model  # type: ignore[attr-defined]
    tokens = np.concatenate([doc.to_array(_KEY).reshape(-1, len(_KEY)) for doc in docs])
    which = pl.DataFrame(tokens, orient="row").to_struct().rank("dense").to_numpy() - 1
    distinct = np.empty((which.max() + 1, len(_KEY)), tokens.dtype)
    distinct[which] = tokens
    words = [nlp.vocab.strings[key] for key in distinct[:, 0].tolist()]
    listed = Doc(nlp.vocab, words, (distinct[:, 2] == 1).tolist())
    listed.from_array(["NORM"], distinct[:, 1])  # type: ignore[arg-type]
    (embedded,) = model.get_ref("embed").predict([listed])
    ends = np.cumsum([len(doc) for doc in docs])
    rows = np.split(which, ends[:-1])
    for members in np.split(np.arange(len(docs)), np.flatnonzero(np.diff(ends // _SLICE)) + 1):
        encoded = model.layers[1].predict([embedded[rows[member]] for member in members])
        for member, tensor in zip(members, encoded, strict=True):
            docs[int(member)].tensor = tensor
