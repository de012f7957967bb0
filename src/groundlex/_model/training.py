"""``train``: from sources or counts to a model."""

from collections.abc import Sequence
from typing import Any

from groundlex._corpus.readers.folders import Paths
from groundlex._counts.counts import Counts, counting
from groundlex._encoders import runtime
from groundlex._errors import InputError, choose, within
from groundlex._jobs.shards import Workers
from groundlex._model.model import Model, load
from groundlex._outputs import PathLike, inputs_of
from groundlex._training.classes import FEATURES
from groundlex._training.learning import Recipe, learn
from groundlex._vectors.reading import VectorsLike, load_vectors


def train(
    *,
    text: Paths = None,
    tags: Paths = None,
    captions: Paths = None,
    counts: Paths | Counts | list[Counts] = None,
    examples: bool = False,
    classes: int = 200,
    class_features: str | None = None,
    min_count: int = 1,
    base: PathLike | Model | None = None,
    teacher: str | Sequence[str] = (),
    text_vectors: VectorsLike | None = None,
    lang: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    **reading: Any,
) -> Model:
    """Learn a model. Sources, and any further options for reading them, are as for ``count``.

    ``class_features`` is "contexts", "text" or "visual".
    ``base`` is a model to adapt, or "bundled".
    ``teacher`` names language models whose judgements are distilled into the model.
    ``text_vectors`` bring in ordinary words that the sources lack, and place the rare ones.
    """
    within("--classes", classes, 1)
    within("--min-count", min_count, 1)
    within("--seed", seed, 0, 2**32 - 1)
    features = class_features and choose("--class-features", class_features, FEATURES)
    teachers = [teacher] if isinstance(teacher, str) else list(teacher)
    for name in teachers:
        runtime.identity(name)  # A wrong name should not wait for hours of parsing to be noticed.
    base_model = None if base is None else load(base, lang=lang if base == "bundled" else None)
    base_preferences = base_model.preferences if base_model else None
    workers = Workers(jobs, scheduler)
    vectors = None if text_vectors is None else load_vectors(text_vectors)
    recipe = Recipe(
        classes, features, min_count, seed, teachers, base_preferences, workers, vectors
    )
    with counting(
        text=text,
        tags=tags,
        captions=captions,
        counts=counts,
        examples=examples,
        lang=lang or (base_model.lang if base_model else None),
        jobs=jobs,
        scheduler=scheduler,
        **reading,
    ) as counted:
        model = _trained(counted, recipe, base_model)
    model.inputs = counted.inputs + inputs_of(text_vectors)
    if base_model:
        model.inputs += (base_model.folder.path.absolute(),)
    return model


def _trained(counted: Counts, recipe: Recipe, base: Model | None) -> Model:
    if base and base.lang != counted.lang:
        raise InputError(f'The base model is for "{base.lang}", but the sources are not.')
    fields, files = learn(counted, recipe).written()
    inherited = base.folder.manifest if base else {}
    teachers = [runtime.public_name(name) for name in recipe.teachers]
    parameters = {"classes": recipe.classes, "min_count": recipe.min_count, "seed": recipe.seed}
    manifest = counted.folder.manifest | {
        "format_version": Model.kind.version,
        "parameters": parameters,
        "teachers": teachers or inherited.get("teachers", []),
        "vectors": [one["name"] for one in recipe.vectors.meta.get("sources", ())]
        if recipe.vectors
        else [],
        "base_sources": [*inherited.get("base_sources", ()), *inherited.get("sources", ())],
    }
    return Model.unsaved(manifest | fields, files, compression_level=15)
