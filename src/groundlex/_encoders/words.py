"""A vision-language model's text tower, which places words in its picture space."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from groundlex._arrays import Array
from groundlex._encoders import runtime
from groundlex._errors import InputError
from groundlex._jobs.cache import digest, keep
from groundlex._jobs.items import ItemCache, item_parts
from groundlex._jobs.job import job
from groundlex._jobs.progress import progress

_BATCH, _SHARD = 16, 512


def imagine(words: Sequence[str], name: str, threads: int) -> Array:
    """Return a vector for each word. Each is computed once, and kept in the cache."""
    version = runtime.identity(name)
    keys = [digest(word.lower()) for word in words]  # So that the cache holds no list of words.
    with job("imagine"):
        cache = ItemCache("words-" + digest(version))
        by_key = dict(zip(keys, words, strict=True))
        new = [key for key in by_key if key not in cache.keys]
        with progress("Imagining", len(new)) as advance:
            for start in range(0, len(new), _SHARD):
                shard = new[start : start + _SHARD]
                vectors = _encode([by_key[key].lower() for key in shard], name, version, threads)
                cache.add(keep(cache.section, digest(shard), item_parts(shard, vectors)))
                advance(len(shard))
        return cache.vectors(keys)


def _encode(words: list[str], name: str, version: str, threads: int) -> Array:
    tokenizer, model = _tower(name, version)
    # SigLIP was trained on texts padded to their full length, and reads the last position.
    length = model.config.text_config.max_position_embeddings
    blocks = []
    with runtime.threads(threads):
        for start in range(0, len(words), _BATCH):
            batch = tokenizer(
                words[start : start + _BATCH],
                padding="max_length",
                max_length=length,
                truncation=True,
                return_tensors="pt",
            )
            features = model.get_text_features(**batch.to(model.device))
            blocks.append(getattr(features, "pooler_output", features).float().cpu().numpy())
    return np.concatenate(blocks)


@lru_cache(maxsize=1)
def _tower(name: str, version: str) -> tuple[Any, Any]:
    with runtime.loading(name) as transformers:
        model = transformers.AutoModel.from_pretrained(name)
        if not hasattr(model, "get_text_features"):
            raise InputError(
                f"{name} has no text tower. Use a vision-language model, such as "
                f"{runtime.DEFAULT_ENCODER}."
            )
        return transformers.AutoTokenizer.from_pretrained(name), runtime.placed(model)
