import numpy as np
import pytest
from support import WORLD

import groundlex
from groundlex._preferences.distillation import distil
from groundlex._preferences.factors import cosines


def test_distilling_recovers_what_either_question_showed():
    rng = np.random.default_rng(0)
    truth = rng.normal(size=(300, 4)) @ rng.normal(size=(4, 400))
    forward, backward = (
        (truth + rng.normal(size=400)).astype(np.float16),
        (truth + rng.normal(size=(300, 1))).astype(np.float16),
    )
    forward[:, 200:], backward[250:] = np.nan, np.nan
    left, right = distil(
        [(True, forward), (False, backward)], range(300), range(300, 700), np.ones(700), 0
    )
    rows, columns = rng.integers(250, size=2000), rng.integers(400, size=2000)
    found = cosines(left, rows, right, columns) * left.scalars[rows, 0] * right.scalars[columns, 0]
    assert np.corrcoef(found, truth[rows, columns])[0, 1] > 0.95


@pytest.fixture(params=["masked", "causal"])
def teacher(request, tmp_path):
    transformers = pytest.importorskip("transformers")
    import torch

    torch.manual_seed(0)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "they", "to", "."]
    words += sorted({word for verbs, nouns in WORLD.items() for word in (*verbs.split(), *nouns)})
    masked = request.param == "masked"
    tokenizer = transformers.BertTokenizer(vocab={word: at for at, word in enumerate(words)})
    if masked:
        config = transformers.BertConfig(
            vocab_size=len(words),
            hidden_size=16,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=16,
            initializer_range=0.3,
        )
        model = transformers.BertForMaskedLM(config)
    else:
        tokenizer.mask_token = None
        tokenizer = transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer.backend_tokenizer, unk_token="[UNK]"
        )
        model = transformers.GPT2LMHeadModel(
            transformers.GPT2Config(
                vocab_size=len(words), n_embd=16, n_layer=1, n_head=2, initializer_range=0.3
            )
        )
    for part in (tokenizer, model.eval()):
        part.save_pretrained(tmp_path / "teacher")
    return str(tmp_path / "teacher"), tokenizer, model, masked


def test_a_gap_gets_the_models_own_probabilities(teacher):
    from groundlex._encoders.language_model import LanguageModel

    path, tokenizer, model, masked = teacher
    batch = tokenizer(
        "they eat the [MASK] ." if masked else "they eat the",
        add_special_tokens=masked,
        return_tensors="pt",
    )
    expected = (
        model(input_ids=batch.input_ids)
        .logits[0, 4 if masked else -1]
        .log_softmax(0)
        .detach()
        .numpy()
    )
    ours = LanguageModel(path)
    tokens = ours.tokens(["cake", "bus", "unheard"])
    assert tokens[2] == -1
    assert ours.fill(["to read the _ .", "they eat the _ ."], tokens[:2])[1] == pytest.approx(
        expected[tokens[:2]], abs=0.1
    )


def test_a_teacher_is_distilled_into_the_saved_model(teacher, world, tmp_path):
    groundlex.train(text=world, teacher=teacher[0], jobs=1).save(tmp_path / "m")
    model = groundlex.load(tmp_path / "m")
    assert model.folder.manifest["teachers"] == ["teacher"]
    taught = model.score("eat", "cake", explain=True).results[0]["from_teacher"]
    assert taught != 0
    adapted = groundlex.train(text=world, base=model)
    assert adapted.score("eat", "cake", explain=True).results[0]["from_teacher"] == taught
