"""What counts and models have in common: each is a folder."""

import weakref
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, ClassVar, Self

from groundlex._jobs.cache import scratch
from groundlex._outputs import Inputs, PathLike
from groundlex._store import Folder, Kind, Part, open_folder, save_folder, write_folder


class FolderBacked:
    """Something that is read from a folder: a saved one, or while it is new, a temporary one."""

    kind: ClassVar[Kind]
    inputs: Inputs = ()

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return cls(open_folder(path, cls.kind))

    @classmethod
    def unsaved(
        cls, manifest: Mapping[str, Any], parts: Mapping[str, Part], *, compression_level: int = 3
    ) -> Self:
        with ExitStack() as stack:
            place = stack.enter_context(scratch()) / cls.kind.name
            folder = write_folder(place, cls.kind, manifest, parts, compression_level)
            weakref.finalize(folder, stack.pop_all().close)
        return cls(folder)

    def save(self, path: PathLike, *, force: bool = False) -> Self:
        """Write the folder, whole or not at all. Only ``force`` replaces an earlier one."""
        manifest, files = self.folder.manifest, self.folder.files()
        save_folder(path, self.kind, manifest, files, force=force, inputs=self.inputs)
        return self
