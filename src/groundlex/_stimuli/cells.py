"""What has been chosen for a set: a row for each item, and a column for each condition."""

from dataclasses import dataclass, field

import numpy as np

from groundlex._arrays import Array
from groundlex._preferences.vocabulary import UNKNOWN


@dataclass
class Cells:
    places: Array
    """In the pool, or -1."""
    subjects: Array
    objects: Array
    """The rest of the event, as the model's numbers."""
    is_listed: Array
    groups: Array
    """For each item. Items that share nouns have one number."""
    others: dict[tuple[int, int], Array] = field(default_factory=dict)
    """The places of a cell's next best nouns."""

    @classmethod
    def empty(cls, items: int, conditions: int) -> Cells:
        places, subjects, objects = np.full((3, items, conditions), UNKNOWN)
        return cls(places, subjects, objects, np.zeros((items, conditions), bool), np.arange(items))

    @property
    def is_complete(self) -> Array:
        return np.asarray((self.places >= 0).all(axis=1))
