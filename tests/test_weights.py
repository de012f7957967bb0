"""A number is either fitted, by a tuner that can be run again, or chosen in the source."""

import json
from pathlib import Path

import pytest

from groundlex._metaphor import paraphrasing
from groundlex._store import BUNDLE
from groundlex._tags import objectives
from groundlex._weights import fitted

REPOSITORY = Path(__file__).parents[1]
FILES = {file.stem: file for file in sorted((BUNDLE / "weights").iterdir())}
CHOSEN = {
    "paraphrase": paraphrasing.CHOSEN,
    "senses": objectives.CHOSEN,
}


@pytest.mark.parametrize("name", FILES)
def test_fitted_weights_name_their_tuner_and_their_data(name):
    record = json.loads(FILES[name].read_bytes())
    assert (REPOSITORY / record["tuner"]).is_file()
    assert record["fitted_on"]
    assert record["weights"]


@pytest.mark.parametrize("name", CHOSEN)
def test_no_chosen_weight_is_also_fitted(name):
    assert not CHOSEN[name].keys() & fitted(name).keys()
