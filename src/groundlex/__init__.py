"""Word meaning grounded in text and pictures.

    >>> import groundlex
    >>> groundlex.load().score("cut", "hair").evidence
    'seen'

Each name is imported when it is first used, so that a query does not wait for the trainers.
"""

from groundlex._version import VERSION
lazy from groundlex._counts.counts import Counts, count
lazy from groundlex._errors import GroundlexError
lazy from groundlex._evaluation.evaluate import evaluate
lazy from groundlex._images.embedding import embed_images, embed_words
lazy from groundlex._images.fetching import fetch_images
lazy from groundlex._jobs.cache import clear_cache
lazy from groundlex._model.info import info
lazy from groundlex._model.model import Model, load
lazy from groundlex._model.records import Composition, Event, Paraphrase, Score
lazy from groundlex._model.training import train
lazy from groundlex._stimuli.stimuli import Stimuli
lazy from groundlex._tables.results import Results
lazy from groundlex._vectors.reading import load_vectors
lazy from groundlex._vectors.skipgram import embed_text
lazy from groundlex._vectors.vectors import Vectors

__version__ = VERSION
__all__ = [
    "Composition",
    "Counts",
    "Event",
    "GroundlexError",
    "Model",
    "Paraphrase",
    "Results",
    "Score",
    "Stimuli",
    "Vectors",
    "clear_cache",
    "count",
    "embed_images",
    "embed_text",
    "embed_words",
    "evaluate",
    "fetch_images",
    "info",
    "load",
    "load_vectors",
    "train",
]
