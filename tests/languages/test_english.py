import pytest

from groundlex._languages.en.inflection import regular
from groundlex._languages.en.lemmas import lemma


@pytest.mark.parametrize(
    ("form", "pos", "expected"),
    [
        ("hoping", "v", "hope"),
        ("singing", "v", "sing"),
        ("found", "v", "find"),
        ("googled", "v", "google"),
        ("leaves", "n", "leaf"),
        ("eyes", "n", "eye"),
        ("species", "n", "species"),
        ("apps", "n", "app"),
        ("showcased", "v", "showcase"),
        ("miniseries", "n", "miniseries"),
        ("selfies", "n", "selfie"),
        ("hoodies", "n", "hoodie"),
        ("bases", "n", "base"),
        ("axes", "n", "axe"),
        ("crises", "n", "crisis"),
        ("superheroes", "n", "superhero"),
        ("clothes", "n", "clothes"),
        ("mothers-in-law", "n", "mother-in-law"),
        ("co-wrote", "v", "co-write"),
        ("spoon-fed", "v", "spoon-feed"),
        ("resold", "v", "resell"),
        # No dictionary has these.
        ("unglorbified", "v", "unglorbify"),
        ("zorbulating", "v", "zorbulate"),
        ("zorbolished", "v", "zorbolish"),
        ("zorbules", "n", "zorbule"),
    ],
)
def test_lemmas_of_inflected_forms(form, pos, expected):
    assert lemma(form, pos, True) == expected


def test_regular_inflection():
    pairs = [("stop", "VBD"), ("carry", "VBZ"), ("bake", "VBG"), ("tie", "VBG"), ("open", "VBN")]
    assert [regular(*pair) for pair in pairs] == ["stopped", "carries", "baking", "tying", "opened"]
