"""Asking a language model, masked or causal, what belongs in a gap."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from groundlex._encoders import runtime
from groundlex._lexicon.ragged import Array

GAP = "_"
_BATCH = 1024  # Tokens.


def is_masked(name: str) -> bool:
    with runtime.loading(name) as transformers:
        return transformers.AutoTokenizer.from_pretrained(name).mask_token is not None


class LanguageModel:
    def __init__(self, name: str) -> None:
        with runtime.loading(name) as transformers:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self.masked = is_masked(name)
            kind = (
                transformers.AutoModelForMaskedLM
                if self.masked
                else transformers.AutoModelForCausalLM
            )
            self._model = runtime.placed(kind.from_pretrained(name))
        self._known: dict[str, int] = {}
        self._gaps: Any = None
        self._model.base_model.register_forward_hook(self._only_gaps)

    def tokens(self, words: Sequence[str]) -> Array:
        """Return the token of each word in mid-sentence, or -1 if it takes several."""
        if new := [word for word in words if word not in self._known]:
            pieces = self._tokenizer(
                [f" {word}" for word in new], add_special_tokens=False
            ).input_ids
            for word, ids in zip(new, pieces, strict=True):
                whole = len(ids) == 1 and ids[0] != self._tokenizer.unk_token_id
                self._known[word] = ids[0] if whole else -1
        return np.array([self._known[word] for word in words], np.int64)

    def fill(self, prompts: Sequence[str], tokens: Array) -> Array:
        """Return the log probability of each token in each prompt's gap.

        A causal model sees only what comes before the gap.
        """
        import torch

        mask = self._tokenizer.mask_token
        if self.masked:
            encoded = self._tokenizer([prompt.replace(GAP, mask) for prompt in prompts]).input_ids
        else:
            before = [prompt.partition(GAP)[0].rstrip() for prompt in prompts]
            start = [self._tokenizer.bos_token_id] * (self._tokenizer.bos_token_id is not None)
            encoded = [
                start + ids for ids in self._tokenizer(before, add_special_tokens=False).input_ids
            ]
        by_length = defaultdict(list)  # So that no batch needs padding.
        for number, ids in enumerate(encoded):
            by_length[len(ids)].append(number)
        found = np.empty((len(prompts), len(tokens)), np.float32)
        wanted = torch.as_tensor(tokens, device=self._model.device)
        for length, numbers in by_length.items():
            for at in range(0, len(numbers), size := max(1, _BATCH // length)):
                rows = numbers[at : at + size]
                ids = torch.tensor([encoded[row] for row in rows], device=self._model.device)
                is_gap = ids == self._tokenizer.mask_token_id if self.masked else None
                self._gaps = length - 1 if is_gap is None else is_gap.int().argmax(1)
                logits = self._model(input_ids=ids).logits[:, 0].float()
                found[rows] = (logits[:, wanted] - logits.logsumexp(1, keepdim=True)).cpu().numpy()
        return found

    def _only_gaps(self, module: Any, inputs: Any, output: Any) -> None:
        """Spare the output layer, which costs as much as the rest, every other position."""
        states = output.last_hidden_state
        output["last_hidden_state"] = states[range(len(states)), self._gaps][:, None]
