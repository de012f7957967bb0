"""The nouns that a set may use, and their properties."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged
from groundlex._errors import InputError
from groundlex._languages.everyday import KINDS, REALM_OF, REALMS
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import OBJ
from groundlex._stimuli.design import Design
from groundlex._stimuli.items import Items

NO_KIND = len(KINDS)
KIND_REALMS = np.append(REALM_OF, -1)  # The last is for ``NO_KIND``.
ABSTRACT = list(REALMS).index("abstract")

# These are chosen.
_FEW = 200  # With fewer everyday nouns than this, a model's or the norms' others serve too.
_COMMONEST = 4000
_UNASKED = 0.6  # The say of concreteness where the user did not ask for it.
_AS_OBJECT = 0.1  # The least share of its uses in which such another noun is an object.
_OWN_USES = 3  # So often a user's own corpus has a noun that belongs to its field.


class Pool:
    """A noun's *place* is its row in the arrays here. Given nouns have one, whatever they are."""

    def __init__(
        self, model: Preferences, properties: Properties, design: Design, items: Items
    ) -> None:
        self._model, everyday = model, model.language.everyday.nouns
        size = len(model.vocabulary) + 1
        self._listed = model.vocabulary.spelled(everyday["word"], "n")
        use = everyday["use"]
        if design.offensive:
            use = use.replace("offensive", "good")
        is_good, is_known, is_barred = np.zeros((3, size), bool)
        is_good[self._listed[((use == "good") & (everyday["number"] != "plural")).to_numpy()]] = (
            True
        )
        is_known[self._listed[use.is_in(["good", "ambiguous"]).to_numpy()]] = True
        is_barred[self._listed[(use == "offensive").to_numpy()]] = True
        is_barred[[UNKNOWN, *(noun for verb, noun in items.bans if verb == UNKNOWN)]] = True
        pinned = np.setdiff1d(np.append(items.pins, items.subjects.numbers), [UNKNOWN])

        def complete(numbers: Array) -> Array:
            numbers = numbers[~is_barred[numbers]]
            values = _values(properties, model, numbers, design.properties).to_numpy().astype(float)
            return numbers[np.isfinite(values).all(axis=1)] if design.properties else numbers

        numbers = complete(np.flatnonzero(is_known))
        if is_good[numbers].sum() < _FEW:
            numbers = np.union1d(numbers, complete(_plain_nouns(model))[:_COMMONEST])
            is_good[numbers] = True
        elif model.user_weight > 1:
            own = complete(
                np.flatnonzero(model.pairs(OBJ).totals("users").as_argument >= _OWN_USES)
            )
            numbers = np.union1d(numbers, own)
        self.numbers = np.union1d(numbers, pinned)
        self.is_usable = np.isin(self.numbers, numbers)
        self.is_good = is_good[self.numbers] & self.is_usable
        """The others serve only where they are listed or attested, which shows what they mean."""
        self.is_barred = is_barred
        self.is_mass = np.isin(
            self.numbers, self._listed[(everyday["number"] == "mass").to_numpy()]
        )
        self._seed = design.seed
        self.place = np.full(size, -1)
        self.place[self.numbers] = np.arange(len(self.numbers))
        kinds = np.full(size, NO_KIND)
        kinds[self._listed] = everyday["kind"].to_numpy()
        self.kind_of = np.append(kinds[:-1], NO_KIND)
        """By a noun's number."""
        self.kinds = self.kind_of[self.numbers]
        self.realms = KIND_REALMS[self.kinds]
        self.properties = _values(properties, model, self.numbers, design.properties)
        # Nouns that fit no verb are often of another kind, so concreteness always has some say.
        says = dict.fromkeys(design.properties, 1.0)
        columns = [column.to_numpy() for column in self.properties]
        if "concreteness" not in says:
            says["concreteness"] = _UNASKED
            columns.append(np.nan_to_num(model.stated_concreteness[self.numbers], nan=0.5))
        values = np.column_stack(columns).astype(np.float32)
        usual = values[self.is_usable] if self.is_usable.any() else np.zeros((1, len(says)))
        spread = np.maximum(usual.std(axis=0), 1e-6) / list(says.values())
        self.scaled = np.nan_to_num((values - usual.mean(axis=0)) / spread).astype(np.float32)
        """In standard deviations."""
        limits = [design.tolerances.get(name, np.inf) for name in says]
        self._is_limited = bool(design.tolerances)
        self.tolerances = np.array(limits) / spread + 1e-4

    def __len__(self) -> int:
        return len(self.numbers)

    def fillers(self, name: str, slots: Array) -> tuple[Array, Array]:
        """Return, for each noun that some slots list, the index of the slot and its number."""
        lists: Ragged = self._model.language.everyday.fillers(name)
        which, rows = lists.items(slots)
        return which, np.append(self._listed, UNKNOWN)[rows]

    def chances(self, verbs: Array, places: Array) -> Array:
        """Return a number from 0 to 1 for each pair. It stays the same when the set changes."""
        keys = (verbs * len(self.place) + self.numbers[places] + self._seed % 2**31 * 7919).astype(
            np.uint64
        )
        for _ in range(2):
            keys = (keys ^ keys >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15)
        return np.asarray((keys >> np.uint64(40)) / 2**24)

    def are_alike(self, first: Array, second: Array) -> Array:
        """Say whether the nouns at these places are within the tolerances of each other."""
        alike = np.ones(np.broadcast_shapes(first.shape, second.shape), bool)
        for values, limit in zip(self.scaled.T, self.tolerances, strict=True):
            if np.isfinite(limit):
                alike &= np.abs(values[first] - values[second]) <= limit
        return alike

    def distances(self, first: Array, second: Array) -> Array:
        """Return squared distances, or infinity beyond a tolerance."""
        gaps = np.square(self.scaled[first] - self.scaled[second]).sum(axis=-1)
        return np.where(self.are_alike(first, second), gaps, np.inf) if self._is_limited else gaps


def _values(
    properties: Properties, model: Preferences, numbers: Array, names: list[str]
) -> pl.DataFrame:
    lemmas = model.vocabulary.lemmas(numbers)
    frame = pl.DataFrame(properties.of(lemmas, numbers, name).alias(name) for name in names)
    if texts := [column.name for column in frame if not column.dtype.is_numeric()]:
        raise InputError(f"{texts[0]} does not hold numbers, so nothing can be matched on it.")
    return frame


def _plain_nouns(model: Preferences) -> Array:
    """Return the nouns that nobody would take for a verb or an abbreviation, commonest first."""
    vocabulary = model.vocabulary
    nouns = np.array(vocabulary.span("n"), int)
    words = vocabulary.lemmas(nouns)
    usable = words.str.contains(r"^\p{L}{3,}$").to_numpy() & (vocabulary.frequency[nouns] > 0)
    for pos in "va":
        other = vocabulary.exactly(words, pos)
        usable &= (other == UNKNOWN) | (vocabulary.frequency[other] < vocabulary.frequency[nouns])
    if len(nouns) > _COMMONEST and OBJ in model.relations:
        # Nouns such as sake and midst live in set phrases, and fit no verb.
        as_object = model.pairs(OBJ).totals().as_argument[nouns]
        usable &= as_object >= _AS_OBJECT * vocabulary.frequency[nouns]
    return np.asarray(nouns[usable])
