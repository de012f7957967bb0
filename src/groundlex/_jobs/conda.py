"""Fetching data packages, such as spaCy's pipelines, from conda-forge into the cache."""

import os
import subprocess
import sys
from pathlib import Path

lazy from filelock import FileLock

from groundlex._errors import SetupError
from groundlex._jobs.cache import cache_section, scratch
from groundlex._jobs.progress import notice


def conda_package(name: str, version: str) -> Path:
    """Return the unpacked files of a package's newest ``version.*``, fetching them once."""
    target = cache_section("packages") / f"{name}-{version}"
    with FileLock(f"{target}.lock"):
        if not target.exists():
            notice(f"Fetching {name} from conda-forge into {target.parent} (once).")
            with scratch() as folder:
                # py-rattler can crash at interpreter exit, so it gets a process of its own.
                command = [sys.executable, "-P", "-m", __name__, f"{name} {version}.*", "files"]
                child = subprocess.run(command, cwd=folder, capture_output=True, text=True)
                if child.returncode:
                    cause = child.stderr.strip().rpartition("\n")[2]
                    raise SetupError(
                        f"{name} could not be fetched from conda-forge ({cause}). "
                        "Check the name and the network, or install it yourself."
                    )
                for path in (folder / "files").rglob("*"):  # Archives can carry loose modes.
                    if not path.is_symlink():
                        path.chmod(path.stat().st_mode & ~0o022)
                (folder / "files").rename(target)
    return target


async def _download(spec: str, target: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    gateway = Gateway(cache_dir=target.with_name("index"))  # Its default is in the home folder.
    found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
    records = [record for channel in found for record in channel]
    if not records:
        raise SetupError(f"it has no package {spec}")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    await package_streaming.download_and_extract(Client(), newest.url, target, newest.sha256)


if __name__ == "__main__":
    import asyncio

    asyncio.run(_download(sys.argv[1], Path(sys.argv[2]).absolute()))
    os._exit(0)
