import random

import polars as pl

from groundlex._arrays import Lookup


def test_a_lookup_answers_alike_before_and_after_it_has_built_its_dictionary():
    rng = random.Random(0)
    keys = [f"w{number}" for number in rng.sample(range(100), 60)]
    lookup = Lookup(pl.Series(keys), first=7)
    for size in [*range(20), 3000]:
        words = [rng.choice([None, f"w{rng.randrange(100)}"]) for _ in range(size)]
        expected = [keys.index(word) + 7 if word in keys else -1 for word in words]
        assert lookup(pl.Series(words, dtype=pl.String)).tolist() == expected
