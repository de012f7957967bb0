"""Loading neural models on the best device at hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from groundlex._errors import SetupError, needs_extra
from groundlex._jobs.cache import digest

DEFAULT_ENCODER = "google/siglip2-base-patch16-224"


def placed(model: Any) -> Any:
    """Move a model to CUDA or Apple's GPU if there is one, in 16 bits where that is faster."""
    import torch

    if torch.cuda.is_available():
        device, halved = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    elif torch.backends.mps.is_available():
        device, halved = "mps", False
    else:
        device, halved = "cpu", has_bfloat16()
    precision = torch.bfloat16 if halved else torch.float32
    return model.to(device, precision).eval().requires_grad_(False)


def has_bfloat16() -> bool:
    import torch

    is_supported = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    return bool(is_supported and is_supported())


@contextmanager
def loading(name: str) -> Iterator[Any]:
    """Give the ``transformers`` module, and explain a model that cannot be loaded."""
    with needs_extra("neural"):
        import torch  # noqa: F401
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            yield transformers
        except (OSError, ValueError, KeyError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0][:200]
            raise SetupError(
                f'The model "{name}" could not be loaded ({cause}). Give the name of a suitable '
                "model on huggingface.co, or a folder that holds one."
            ) from error


def identity(name: str) -> str:
    """Tell models apart for the cache: a local one by its files, any other by its revision."""
    if (path := Path(name)).exists():
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        return digest([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
    with loading(name) as transformers:
        revision = Path(transformers.utils.cached_file(name, "config.json")).parent.name
        return digest(name, revision)


def public_name(name: str) -> str:
    """Return the name for a manifest, which people share: of a local model, not its path."""
    return Path(name).resolve().name if Path(name).exists() else name


@contextmanager
def threads(count: int) -> Iterator[None]:
    with needs_extra("neural"):
        import torch

    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(before)
