"""Asking a language model, masked or causal, what belongs in a gap."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
lazy import torch
lazy from transformers.models.auto import modeling_auto

from groundlex._arrays import Array
from groundlex._encoders import runtime
from groundlex._encoders.prefix_tree import prefix_trees
from groundlex._errors import SetupError

GAP = "_"
_GAP = re.compile(rf"(?<!\S){GAP}(?!\w)")  # A word may hold the same sign.
_BATCH = 1024  # Tokens.
_TREE = 512  # Tokens. Attention costs more in a larger tree than is saved.
_LARGE = 1e9  # Weights.


def _config(name: str) -> Any:
    """Older models, German BERTs among them, name only their architecture and not their type."""
    with runtime.loading(name) as transformers:
        stated, _ = transformers.PreTrainedConfig.get_config_dict(name)
        if "model_type" not in stated and (names := stated.get("architectures")):
            kind = getattr(getattr(transformers, names[0], None), "config_class", None)
            return (kind or transformers.AutoConfig).from_pretrained(name)
        return transformers.AutoConfig.from_pretrained(name)


def is_masked(name: str) -> bool:
    """Tell a masked model from a causal one by its configuration, and refuse any other kind."""
    config = _config(name)
    masked = modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES.get(config.model_type)
    causal = modeling_auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.get(config.model_type)
    if masked and causal and not config.is_encoder_decoder:  # BERT's kin can be trained either way.
        saved_as_causal = causal != masked and causal in (config.architectures or ())
        set_to_causal = any(getattr(config, flag, False) for flag in ("is_decoder", "causal"))
        return not (saved_as_causal or set_to_causal)
    if not masked and config.is_encoder_decoder:
        raise _unfit(name, "it is an encoder-decoder model")
    if not masked and not causal:
        raise _unfit(name, "it is not a language model")
    return bool(masked)


def is_large(name: str) -> bool:
    config = _config(name)
    layers, width = (getattr(config, one, 0) for one in ("num_hidden_layers", "hidden_size"))
    return bool(12 * layers * width**2 > _LARGE)


def _unfit(name: str, cause: str) -> SetupError:
    return SetupError(
        f'"{name}" cannot be a teacher: {cause}. Give a masked model such as '
        "FacebookAI/roberta-base, or a causal one such as openai-community/gpt2."
    )


class LanguageModel:
    def __init__(self, name: str) -> None:
        self.masked, config = is_masked(name), _config(name)
        with runtime.loading(name) as transformers:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, config=config)
            kind = (
                transformers.AutoModelForMaskedLM
                if self.masked
                else transformers.AutoModelForCausalLM
            )
            model, report = kind.from_pretrained(name, config=config, output_loading_info=True)
            self._model = runtime.placed(model)
        if report["missing_keys"]:  # They would be drawn at random.
            raise _unfit(name, "it was saved without the layers that predict words")
        if self.masked and self._tokenizer.mask_token is None:
            raise _unfit(name, "its tokenizer has no mask token")
        self._token_of: dict[str, int] = {}
        self._gaps: Any = None
        if (output_layer := self._model.get_output_embeddings()) is not None:
            output_layer.register_forward_pre_hook(self._only_gaps)

    def tokens(self, words: Sequence[str]) -> Array:
        """Return the token of each word in mid-sentence, or -1 if it takes several."""
        if new := [word for word in words if word not in self._token_of]:
            # After a word, since SentencePiece may make a token of a space that opens a text.
            texts = ["the", *(f"the {word}" for word in new)]
            opening, *pieces = self._tokenizer(texts, add_special_tokens=False).input_ids
            for word, ids in zip(new, pieces, strict=True):
                whole = len(ids) == len(opening) + 1 and ids[-1] != self._tokenizer.unk_token_id
                self._token_of[word] = ids[-1] if whole else -1
        return np.array([self._token_of[word] for word in words], np.int64)

    def fill(self, prompts: Sequence[str], tokens: Array) -> Array:
        """Return the log probability of each token in each prompt's gap.

        A causal model sees only what comes before the gap.
        """
        batches = self._in_trees if self._reads_trees else self._in_rows
        log_probabilities = np.empty((len(prompts), len(tokens)), np.float32)
        wanted = torch.as_tensor(tokens, device=self._model.device)
        for rows, logits in batches(self._encoded(prompts)):
            normalised = logits[:, wanted] - logits.logsumexp(1, keepdim=True)
            log_probabilities[rows] = normalised.cpu().numpy()
        return log_probabilities

    def _in_rows(self, encoded: list[list[int]]) -> Iterator[tuple[list[int], Any]]:
        by_length = defaultdict(list)  # So that no batch needs padding.
        for number, ids in enumerate(encoded):
            by_length[len(ids)].append(number)
        for length, numbers in by_length.items():
            size = max(1, _BATCH // length)
            for start in range(0, len(numbers), size):
                rows = numbers[start : start + size]
                batch = torch.tensor([encoded[row] for row in rows], device=self._model.device)
                gaps: Any = length - 1
                if self.masked:
                    gaps = (batch == self._tokenizer.mask_token_id).int().argmax(1)
                yield rows, self._logits((range(len(rows)), gaps), input_ids=batch)

    def _in_trees(self, encoded: list[list[int]]) -> Iterator[tuple[list[int], Any]]:
        device, precision = self._model.device, self._model.dtype
        for tree in prefix_trees(encoded, _TREE):
            visible = torch.as_tensor(tree.visible, device=device)
            inputs = {
                "input_ids": torch.tensor([tree.tokens], device=device),
                "position_ids": visible.sum(1)[None] - 1,
                "attention_mask": (~visible[None, None]).to(precision) * torch.finfo(precision).min,
            }
            yield tree.prompts, self._logits((0, tree.ends), **inputs)

    @cached_property
    def _reads_trees(self) -> bool:
        """Some families refuse a mask or positions of ours, and some ignore them."""
        if self.masked:
            return False
        trial = self._encoded(["the cake to _", "the bus they _", "they eat the _"])
        try:
            answers = [
                {row: one for batch in way(trial) for row, one in zip(*batch, strict=True)}
                for way in (self._in_rows, self._in_trees)
            ]
        except TypeError, ValueError, RuntimeError, AssertionError, IndexError:
            return False
        plain, packed = answers
        tolerance = 0.05 if self._model.dtype.itemsize == 2 else 1e-3
        return all((packed[row] - one).std() < tolerance * one.std() for row, one in plain.items())

    def _encoded(self, prompts: Sequence[str]) -> list[list[int]]:
        if self.masked:
            texts = [_GAP.sub(self._tokenizer.mask_token, prompt) for prompt in prompts]
            return list(self._tokenizer(texts).input_ids)
        before = [_GAP.split(prompt)[0].rstrip() for prompt in prompts]
        start_token = self._tokenizer.bos_token_id
        start = [] if start_token is None else [start_token]
        return [start + ids for ids in self._tokenizer(before, add_special_tokens=False).input_ids]

    def _logits(self, gaps: tuple[Any, Any], **inputs: Any) -> Any:
        self._gaps = gaps
        logits = self._model(**inputs).logits
        # Some families use the output layer's weights without calling it, and keep every position.
        return (logits[:, 0] if logits.shape[1] == 1 else logits[gaps]).float()

    def _only_gaps(self, module: Any, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        """Spare the output layer, which costs as much as the rest, every other position."""
        states, *others = inputs
        return states[self._gaps][:, None], *others
