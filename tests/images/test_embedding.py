import json
import unicodedata

import numpy as np
import pytest
from PIL import Image

import groundlex
from groundlex._images.embedding import is_update
from groundlex._store import MANIFEST


def noise(seed, size=(48, 40)):
    return Image.fromarray(
        np.random.default_rng(seed).integers(256, size=(5, 6, 3), dtype=np.uint8)
    ).resize(size)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A tiny vision transformer with random weights."""
    transformers = pytest.importorskip("transformers")
    import torch

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("encoder")
    config = transformers.ViTConfig(
        image_size=32,
        patch_size=8,
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        initializer_range=0.2,
    )
    transformers.ViTModel(config).save_pretrained(folder)
    (folder / "preprocessor_config.json").write_text(
        '{"image_processor_type": "ViTImageProcessor", "size": {"height": 32, "width": 32}}'
    )
    return str(folder)


@pytest.fixture
def folder(tmp_path):
    for word, seeds in {
        "cat": (1, 2, 2),
        unicodedata.normalize("NFD", "Bär"): (3,),
        "ice_cream": (4, 5),
    }.items():
        (place := tmp_path / "pictures" / word).mkdir(parents=True)
        for at, seed in enumerate(seeds):
            noise(seed).save(place / f"{at}.png")
    (tmp_path / "pictures/cat/0-broken.png").write_text("no picture")
    return tmp_path / "pictures"


def test_each_picture_gets_the_models_own_vector(cache, encoder, folder):
    import transformers
    from transformers.models.auto.image_processing_auto import AutoImageProcessor

    vectors = groundlex.embed_images(folder, encoder=encoder)
    files, pictures = vectors.pictures
    assert files["word"].to_list() == ["Bär", "cat", "cat", "ice cream", "ice cream"]
    batch = AutoImageProcessor.from_pretrained(encoder)(
        [noise(seed) for seed in (3, 1, 2, 4, 5)], return_tensors="pt"
    )
    expected = (
        transformers.AutoModel.from_pretrained(encoder)(**batch).pooler_output.detach().numpy()
    )
    assert pictures.values == pytest.approx(expected, abs=0.05)
    assert vectors["cat"] == pytest.approx(expected[1:3].mean(axis=0), abs=0.05)
    assert (vectors.meta["duplicates"], vectors.meta["skipped"][0]["file"]) == (
        1,
        "cat/0-broken.png",
    )


def test_a_second_run_encodes_only_new_pictures(cache, encoder, folder, tmp_path, capsys):
    first = groundlex.embed_images(folder, encoder=encoder).save(tmp_path / "v")
    noise(9).save(folder / "cat/new.png")
    second = groundlex.embed_images(folder, encoder=encoder)
    assert "Encoded 1 new" in capsys.readouterr().err
    assert np.array_equal(first["ice cream"], second["ice cream"])
    assert is_update(tmp_path / "v", folder, encoder)
    assert not is_update(tmp_path / "v", tmp_path, encoder)


def test_pictures_can_be_encoded_on_dask(cache, encoder, folder):
    distributed = pytest.importorskip("distributed")
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        assert len(groundlex.embed_images(folder, encoder=encoder, scheduler=client)) == 3


@pytest.mark.parametrize(("name", "dimensions"), [("googlenet", 1024), ("alexnet", 4096)])
def test_the_papers_networks_end_at_the_papers_layers(cache, folder, tmp_path, name, dimensions):
    models = pytest.importorskip("torchvision.models")
    import torch

    torch.manual_seed(0)
    model = (
        models.googlenet(init_weights=False, transform_input=True)
        if name == "googlenet"
        else models.alexnet()
    )
    torch.save(model.state_dict(), tmp_path / "weights.pth")
    seen = []
    (model.fc if name == "googlenet" else model.classifier[-1]).register_forward_pre_hook(
        lambda _, inputs: seen.append(inputs[0])
    )
    model.eval()(models.get_model_weights(name).DEFAULT.transforms()(noise(3))[None])
    ours = groundlex.embed_images(folder, encoder=name, weights=tmp_path / "weights.pth")["Bär"]
    assert ours.shape == (dimensions,)
    assert torch.cosine_similarity(seen[0], torch.tensor(ours)[None]).item() > 0.99


def test_words_are_imagined_by_a_text_tower(cache, tmp_path, bundled):
    transformers = pytest.importorskip("transformers")
    import string

    small = {
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        *string.ascii_lowercase,
        *(f"##{c}" for c in string.ascii_lowercase),
    ]
    text = small | {"vocab_size": len(pieces), "max_position_embeddings": 24}
    transformers.SiglipModel(
        transformers.SiglipConfig(text_config=text, vision_config=small | {"image_size": 16})
    ).save_pretrained(tmp_path / "vl")
    transformers.BertTokenizer(
        vocab={piece: at for at, piece in enumerate(pieces)}
    ).save_pretrained(tmp_path / "vl")
    vectors = groundlex.embed_words(["sunflower", "sun", "flower"], encoder=str(tmp_path / "vl"))
    assert (len(vectors), vectors.meta["signal"], vectors.pictures) == (3, "imagined", None)
    with pytest.raises(groundlex.GroundlexError, match="real pictures"):
        bundled.compose("sunflower", method="visual", image_vectors=vectors)
    alone = bundled.compose("walrus spoon", encoder=str(tmp_path / "vl"))
    assert alone.signals == ["imagined", "parts"]
    assert (
        bundled.compose(["walrus spoon", "yak fork"], encoder=str(tmp_path / "vl"))[0]["score"]
        == alone.score
    )


def test_vectors_of_a_newer_format_are_not_taken_for_an_update(cache, encoder, folder, tmp_path):
    groundlex.embed_images(folder, encoder=encoder).save(tmp_path / "vectors")
    manifest = tmp_path / "vectors" / MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 99}))
    with pytest.raises(groundlex.GroundlexError, match="Upgrade groundlex"):
        is_update(tmp_path / "vectors", folder, encoder)
