"""``serve``: the explorer on a local port."""

import socket
from pathlib import Path

import uvicorn

from groundlex._compose.filters import Filtered
from groundlex._errors import InputError
from groundlex._jobs.progress import notice
from groundlex._model.model import Model
from groundlex._tables.norms import Norms
from groundlex._vectors.reading import load_vectors
from groundlex._web.api import make_app
from groundlex._web.compounds import Compounds
from groundlex._web.guard import LOOPBACK


def serve(
    model: Model,
    *,
    host: str,
    port: int,
    text_vectors: str | None,
    image_vectors: str | None,
    images: str | None,
    norms: str | None,
    norms_sheet: str | None,
) -> None:
    if images and not (image_vectors and Path(images).is_dir()):
        raise InputError("--images is the folder that --image-vectors was made from. Give both.")
    pictures = None
    if image_vectors:
        vectors = load_vectors(image_vectors)
        pictures = Filtered(vectors, norms=Norms(norms, sheet=norms_sheet) if norms else None)
    text = load_vectors(text_vectors) if text_vectors else None
    compounds = Compounds(model, text, pictures, Path(images) if images else None)
    is_ipv6 = ":" in host
    name = f"[{host}]" if is_ipv6 else host.lower()
    app = make_app(model, compounds, {*LOOPBACK, name})
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
    # Replies go out in two pieces, and the second must not wait for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    notice(f"groundlex is at http://{name}:{listener.getsockname()[1]}/ (stop it with Ctrl-C)")
    uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run([listener])
