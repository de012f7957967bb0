"""Image encoders: the paper's two networks, and any image model from Hugging Face."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
lazy from PIL.Image import Image

from groundlex._arrays import Array
from groundlex._encoders import runtime
from groundlex._errors import InputError, SetupError, needs_extra

PAPER_NETWORKS = ("googlenet", "alexnet")
_BATCH = 8  # Larger batches fall out of the processor's cache.
_PAPER_SIDE = 256  # What torchvision resizes to for the paper's networks.
_UNSTATED_SIDE = 512  # Chosen for a processor that names no size.


@dataclass(frozen=True)
class PictureEncoder:
    """``side`` is the shortest side that ``prepare`` needs; ``network`` takes a batch of those."""

    side: int
    prepare: Callable[[Image], Any]
    network: Callable[[Any], Any]
    model: Any

    def encode(self, prepared: list[Any]) -> Array:
        import torch

        parameter = next(self.model.parameters())
        size = _BATCH if parameter.device.type == "cpu" else len(prepared)
        if len({picture.shape for picture in prepared}) > 1:
            size = 1
        blocks = []
        for start in range(0, len(prepared), size):
            batch = torch.stack(prepared[start : start + size]).to(parameter)
            blocks.append(self.network(batch).flatten(1).float().cpu().numpy())
        return np.concatenate(blocks)


def identity(name: str, weights: str | None) -> str:
    if name in PAPER_NETWORKS:
        return name + (runtime.identity(weights) if weights else "")
    if weights:
        raise InputError("--weights is for googlenet and alexnet. Give another model as a folder.")
    return runtime.identity(name)


@lru_cache(maxsize=1)
def picture_encoder(name: str, weights: str | None, version: str) -> PictureEncoder:
    """``version`` only keeps a changed model from being answered by its earlier self."""
    return _torchvision(name, weights) if name in PAPER_NETWORKS else _hugging_face(name)


def _torchvision(name: str, weights: str | None) -> PictureEncoder:
    with needs_extra("neural"):
        import torch
        from torchvision import models

    published = models.get_model_weights(name).DEFAULT
    options = {"aux_logits": False, "transform_input": True, "init_weights": False}
    model = models.get_model(name, **(options if name == "googlenet" else {}))
    try:
        if weights:
            state = torch.load(weights, "cpu", weights_only=True)
        else:
            state = published.get_state_dict(check_hash=True)
        model.load_state_dict(
            {key: value for key, value in state.items() if not key.startswith("aux")}
        )
    except (OSError, RuntimeError, EOFError, AttributeError, pickle.UnpicklingError) as error:
        raise SetupError(
            f"{weights or 'The published weights'} could not be loaded into {name}. "
            "Give --weights a file that holds torchvision's state dictionary for it."
        ) from error
    # Without its classifier, GoogLeNet ends at its last pooling layer, AlexNet at its last hidden
    # one.
    if name == "googlenet":
        model.fc = torch.nn.Identity()
    else:
        model.classifier[-1] = torch.nn.Identity()
    return PictureEncoder(_PAPER_SIDE, published.transforms(), runtime.placed(model), model)


def _hugging_face(name: str) -> PictureEncoder:
    with runtime.loading(name) as transformers:
        from transformers.models.auto.image_processing_auto import AutoImageProcessor

        processor = AutoImageProcessor.from_pretrained(name)
        whole, report = transformers.AutoModel.from_pretrained(name, output_loading_info=True)
    # A checkpoint that was trained as a classifier has no weights for its pooler.
    pooled = not any("pooler" in key for key in report["missing_keys"])
    model = runtime.placed(whole)

    def network(batch: Any) -> Any:
        output = getattr(model, "get_image_features", model)(pixel_values=batch)
        if pooled and (vectors := getattr(output, "pooler_output", None)) is not None:
            return vectors
        states = output.last_hidden_state
        return states[:, 0] if states.ndim == 3 else states.mean((2, 3))

    def prepare(picture: Image) -> Any:
        batch = processor(images=picture, return_tensors="pt", input_data_format="channels_last")
        return batch["pixel_values"][0]

    sides = [dict(processor.size).get(key) or 0 for key in ("shortest_edge", "height", "width")]
    return PictureEncoder(max(sides) or _UNSTATED_SIDE, prepare, network, model)
