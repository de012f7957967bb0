"""The data of a compound's view: its scores, and its words' pictures under each filter."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from groundlex._compose.filters import FILTERS, Filtered, imageability_column
from groundlex._errors import InputError
from groundlex._images.decoding import open_picture
from groundlex._model.model import Model
from groundlex._tables.results import Results
from groundlex._vectors.vectors import Vectors

_THUMBNAIL = 128


@dataclass(frozen=True)
class Compounds:
    model: Model
    text: Vectors | None
    pictures: Filtered | None
    folder: Path | None

    @property
    def options(self) -> dict[str, Any]:
        return {"text_vectors": self.text, "image_vectors": self.pictures and self.pictures.vectors}

    def results(self, expression: str, lang: str | None) -> Results:
        return self.model.compose([expression], lang=lang, **self.options)

    def view(self, expression: str, lang: str | None) -> dict[str, Any]:
        row = self.results(expression, lang)[0]
        words = [row[role] for role in ("expression", "modifier", "head") if row[role]]
        shown = self.pictures and self.pictures.vectors.pictures and self.folder
        return row | {"pictures": [self._pictures(word) for word in words] if shown else None}

    def _pictures(self, word: str) -> dict[str, Any]:
        assert self.pictures and self.pictures.vectors.pictures
        row = int(self.pictures.vectors.find(pl.Series([word]))[0])
        if row < 0:
            return {"word": word, "numbers": [], "kept": {}}
        stored = self.pictures.vectors.pictures
        starts = stored.vectors.starts
        names = [
            name
            for name in FILTERS
            if name != "imageability" or imageability_column(self.pictures.norms)
        ]
        kept = {name: self.pictures.kept(row, name).tolist() for name in names}
        return {"word": word, "numbers": list(range(starts[row], starts[row + 1])), "kept": kept}

    def thumbnail(self, number: int) -> bytes:
        """Return a picture by number, drawn afresh: no request names a path or gets raw bytes."""
        stored = self.pictures and self.pictures.vectors.pictures
        if not (stored and self.folder and 0 <= number < stored.files.height):
            raise InputError("There is no such picture.")
        name = Path(stored.files["file"][number])
        if name.is_absolute() or ".." in name.parts or not (self.folder / name).is_file():
            raise InputError("That picture is not in the folder of pictures.")
        picture = open_picture((self.folder / name).read_bytes(), _THUMBNAIL)
        picture.thumbnail((_THUMBNAIL, _THUMBNAIL))
        data = io.BytesIO()
        picture.save(data, "PNG")
        return data.getvalue()
