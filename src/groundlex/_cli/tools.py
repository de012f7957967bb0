"""``serve``, ``info`` and ``clear-cache``."""

from typing import Annotated

from typer import Argument, Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import emit
from groundlex._jobs.progress import notice
lazy from groundlex._web.server import serve as run


def serve(
    port: Annotated[
        int, Option(min=0, max=65535, help="0 takes any free port.", metavar="N")
    ] = 8000,
    host: Annotated[
        str, Option(help="The address to listen on. The page has no login.")
    ] = "127.0.0.1",
    lang: o.Lang = None,
    model: o.ModelPath = None,
    text_vectors: o.TextVectors = None,
    image_vectors: o.ImageVectors = None,
    images: Annotated[
        str | None, Option(help="The pictures behind --image-vectors.", metavar="FOLDER")
    ] = None,
    norms: o.Norms = None,
    norms_sheet: o.NormsSheet = None,
) -> None:
    """Explore a model in the browser."""
    run(
        groundlex.load(model, lang=lang),
        host=host,
        port=port,
        text_vectors=text_vectors,
        image_vectors=image_vectors,
        images=images,
        norms=norms,
        norms_sheet=norms_sheet,
    )


def info(
    path: Annotated[str | None, Argument(help="A model, counts or vectors.")] = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Describe a saved folder or the bundled model, and show the cache's place and size."""
    emit(groundlex.info(path or model or groundlex.load(lang=lang)), format, output)


def clear_cache() -> None:
    """Remove kept parses, unfinished jobs and other results from the cache. Pipelines stay."""
    notice(f"Freed {groundlex.clear_cache() / 1e6:,.1f} MB.")
