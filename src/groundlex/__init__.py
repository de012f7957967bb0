"""Word meaning grounded in text and pictures.

    >>> import groundlex
    >>> groundlex.load().score("cut", "hair").evidence
    'seen'

Each name is imported when it is first used, so that a query does not wait for the trainers.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundlex._version import VERSION

__version__ = VERSION

if TYPE_CHECKING:
    from groundlex._counts.counts import Counts as Counts
    from groundlex._counts.counts import count as count
    from groundlex._errors import GroundlexError as GroundlexError
    from groundlex._evaluation.evaluate import evaluate as evaluate
    from groundlex._images.embedding import embed_images as embed_images
    from groundlex._images.embedding import embed_words as embed_words
    from groundlex._images.fetching import fetch_images as fetch_images
    from groundlex._jobs.cache import clear_cache as clear_cache
    from groundlex._model.info import info as info
    from groundlex._model.model import Model as Model
    from groundlex._model.model import load as load
    from groundlex._model.records import Composition as Composition
    from groundlex._model.records import Event as Event
    from groundlex._model.records import Paraphrase as Paraphrase
    from groundlex._model.records import Score as Score
    from groundlex._model.training import train as train
    from groundlex._tables.results import Results as Results
    from groundlex._vectors.reading import load_vectors as load_vectors
    from groundlex._vectors.skipgram import embed_text as embed_text
    from groundlex._vectors.vectors import Vectors as Vectors

_HOMES = {
    "Composition": "_model.records",
    "Counts": "_counts.counts",
    "Event": "_model.records",
    "GroundlexError": "_errors",
    "Model": "_model.model",
    "Paraphrase": "_model.records",
    "Results": "_tables.results",
    "Score": "_model.records",
    "Vectors": "_vectors.vectors",
    "clear_cache": "_jobs.cache",
    "count": "_counts.counts",
    "embed_images": "_images.embedding",
    "embed_text": "_vectors.skipgram",
    "embed_words": "_images.embedding",
    "evaluate": "_evaluation.evaluate",
    "fetch_images": "_images.fetching",
    "info": "_model.info",
    "load": "_model.model",
    "load_vectors": "_vectors.reading",
    "train": "_model.training",
}
if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'groundlex' has no attribute '{name}'")
        return getattr(import_module(f"groundlex.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*_HOMES, "__version__"]
