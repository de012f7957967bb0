import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import HealthCheck, settings
from PIL import Image
from support import serving, world_text, write

import groundlex
from groundlex._images.embedding import picture_vectors
from groundlex._jobs.cache import cache_section

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Tests share the user's fetched pipelines, and nothing else."""
    packages, cache = cache_section("packages"), tmp_path_factory.mktemp("cache")
    (cache / "packages").symlink_to(packages)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GROUNDLEX_CACHE", str(cache))
        yield


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache."""
    (folder := tmp_path / "cache").mkdir()
    (folder / "packages").symlink_to(cache_section("packages").resolve())
    monkeypatch.setenv("GROUNDLEX_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def bundled():
    return groundlex.load()


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    return write(tmp_path_factory.mktemp("world") / "world.conllu", world_text())


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    sets = ["girl\teating\tcake"] * 9 + ["man\teating\tcar"] * 3 + ["boy\treading\tbook"] * 5
    return write(tmp_path_factory.mktemp("photos") / "tags.tsv", "\n".join(sets))


@pytest.fixture(scope="session")
def small(world, photos):
    return groundlex.train(text=world, tags=photos, classes=4, examples=True, jobs=1)


@pytest.fixture
def cli(tmp_path):
    """Run the command line in a scratch folder."""

    def run(*arguments, ok=True, stdin=None):
        command = [sys.executable, "-m", "groundlex", *map(str, arguments)]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"COLUMNS": "120"},
        )
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr
        return json.loads(done.stdout) if ok and "json" in arguments else done

    return run


@pytest.fixture
def cases(tmp_path, monkeypatch):
    """Work in a folder that has a copy of each file in ``cases/``."""
    shutil.copytree(Path(__file__).with_name("cases"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """The address of a server that has pictures of two words."""
    folder, rows = tmp_path_factory.mktemp("pictures"), []
    for word in ("sun", "sunflower"):
        (folder / word).mkdir()
        for number in range(4):
            Image.new("RGB", (20, 20), "gold").save(folder / word / f"{number}.png")
            rows.append({"word": word, "file": f"{word}/{number}.png"})
    matrix = np.array([[1, 0], [1, 0.1], [1, 0.2], [0, 1]] * 2, np.float32)
    picture_vectors(pl.DataFrame(rows), matrix, {"signal": "visual"}).save(folder / ".vectors")
    with serving("--image-vectors", folder / ".vectors", "--images", folder) as address:
        yield address
