import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_equal
from support import WORLD, clause, conllu, write

import groundlex
from groundlex._encoders import runtime
from groundlex._encoders.language_model import LanguageModel
from groundlex._relations.relation import OBJ
from groundlex._training.distillation import Votes
from groundlex._training.teacher import Answers


def test_distilling_recovers_what_either_question_showed():
    rng = np.random.default_rng(0)
    truth = rng.normal(size=(300, 4)) @ rng.normal(size=(4, 400))
    forward, backward = truth + rng.normal(size=400), truth + rng.normal(size=(300, 1))
    votes = Votes((np.ones(300), np.ones(400)))
    votes.add([Answers(forward[:, :200], np.arange(300), np.arange(200), 1)], sought=1)
    votes.add([Answers(backward[:250].T, np.arange(400), np.arange(250), 1)], sought=0)
    left, right = votes.factors(8, seed=0)
    rows, columns = rng.integers(250, size=2000), rng.integers(400, size=2000)
    found = (left[rows] * right[columns]).sum(axis=1)
    assert np.corrcoef(found, truth[rows, columns])[0, 1] > 0.95


WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "they", "to", "."]
WORDS += ["tee", "milch", "bier", "buch", "essen", "lesen"]
WORDS += sorted({word for verbs, nouns in WORLD.items() for word in (*verbs.split(), *nouns)})
SMALL = {
    "vocab_size": len(WORDS), "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2,
    "intermediate_size": 16, "initializer_range": 0.3,
    "pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3,
}  # fmt: skip
MASKED = {
    "BertForMaskedLM": {},
    "RobertaForMaskedLM": {},
    "ModernBertForMaskedLM": {"cls_token_id": 2, "sep_token_id": 3},
    "MobileBertForMaskedLM": {"embedding_size": 8, "intra_bottleneck_size": 8},
    "DebertaV2ForMaskedLM": {"legacy": False},
    "BartForConditionalGeneration": {"decoder_layers": 1, "init_std": 0.3},
}
CAUSAL = {
    "GPT2LMHeadModel": {},
    "OPTForCausalLM": {"ffn_dim": 16, "word_embed_proj_dim": 8, "init_std": 0.3},
    "GemmaForCausalLM": {"num_key_value_heads": 1, "head_dim": 8},
    "LlamaForCausalLM": {},
    "BertLMHeadModel": {"is_decoder": True},
    "XLMWithLMHeadModel": {"causal": True, "init_std": 0.3, "embed_init_std": 0.3},
    "Gemma2ForCausalLM": {"num_key_value_heads": 1, "head_dim": 8, "final_logit_softcapping": 2.0},
    "MambaForCausalLM": {},
}


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """Save a model with random weights, whose tokenizer has a mask token whatever its kind."""
    transformers = pytest.importorskip("transformers")
    import torch

    # 32 bits on any machine, so that the tolerance can be tight.
    monkeypatch.setattr(runtime, "placed", lambda model: model.eval().requires_grad_(False))

    def save(architecture, **options):
        torch.manual_seed(0)
        kind = getattr(transformers, architecture)
        model = kind(kind.config_class(**SMALL | options)).eval().requires_grad_(False)
        pieces = transformers.BertTokenizer(vocab={word: at for at, word in enumerate(WORDS)})
        tokenizer = transformers.PreTrainedTokenizerFast(
            tokenizer_object=pieces.backend_tokenizer,
            unk_token="[UNK]",
            mask_token="[MASK]",
            bos_token="[CLS]",
        )
        for part in (tokenizer, model):
            part.save_pretrained(tmp_path / "teacher")
        return str(tmp_path / "teacher"), model

    return save


@pytest.fixture(params=["BertForMaskedLM", "GPT2LMHeadModel"])
def teacher(request, tiny):
    return tiny(request.param)


def full_pass(model, prompt, masked):
    """Return the log probabilities at every position, and the position that predicts the gap."""
    import torch

    before, after = (part.split() for part in prompt.split("_"))
    words = ["[CLS]", *before, *(["[MASK]", *after, "[SEP]"] if masked else [])]
    logits = model(input_ids=torch.tensor([[WORDS.index(word) for word in words]])).logits
    return logits[0].log_softmax(1).numpy(), len(before) + masked


@pytest.mark.parametrize("architecture", MASKED | CAUSAL)
def test_a_gap_gets_the_models_own_probabilities(tiny, architecture):
    path, model = tiny(architecture, **(MASKED | CAUSAL)[architecture])
    prompts = ["they eat the _ .", "to read the _ .", "they _ the cake .", "the bus to park _"]
    found = LanguageModel(path).fill(prompts, np.arange(len(WORDS)))
    for prompt, answer in zip(prompts, found, strict=True):
        everywhere, gap = full_pass(model, prompt, architecture in MASKED)
        close = np.abs(everywhere - answer).max(axis=1) < 1e-4
        assert np.flatnonzero(close).tolist() == [gap]


@pytest.mark.parametrize("architecture", ["BertForMaskedLM", "OPTForCausalLM"])
def test_the_output_layer_sees_only_the_gap(tiny, architecture):
    ours, seen = LanguageModel(tiny(architecture, **(MASKED | CAUSAL)[architecture])[0]), []
    ours.fill(["they read _"], np.arange(3))  # The first call also tries out the model.
    ours._model.get_output_embeddings().register_forward_hook(
        lambda module, inputs, output: seen.append(output.shape[:2])
    )
    ours.fill(["they eat the _ .", "to read the _ ."], np.arange(3))
    assert seen == [(2, 1)]


@pytest.mark.parametrize("architecture", ["GPT2LMHeadModel", "LlamaForCausalLM"])
def test_what_prompts_begin_with_is_read_once(tiny, architecture):
    ours, seen = LanguageModel(tiny(architecture)[0]), []
    ours._model.get_input_embeddings().register_forward_hook(
        lambda module, inputs, output: seen.append(inputs[0].numel())
    )
    ours.fill(["they eat the _", "they eat the cake to _", "they read _"], np.arange(3))
    assert seen[-1] == 1 + len(["they", "eat", "the", "cake", "to", "read"])


def test_only_a_word_of_one_token_can_fill_a_gap(teacher):
    tokens = LanguageModel(teacher[0]).tokens(["cake", "unheard", "cake bus"])
    assert tokens.tolist() == [WORDS.index("cake"), -1, -1]


def test_a_space_that_opens_a_text_is_not_counted_as_a_token(tiny):
    path, _ = tiny("LlamaForCausalLM")
    import tokenizers
    import transformers

    pieces = [("<unk>", 0.0), ("▁", -2.0), ("▁the", -1.0), ("▁cake", -1.0)]
    backend = tokenizers.Tokenizer(tokenizers.models.Unigram(pieces, unk_id=0))
    steps = tokenizers.normalizers
    backend.normalizer = steps.Sequence([steps.Prepend("▁"), steps.Replace(" ", "▁")])
    transformers.PreTrainedTokenizerFast(tokenizer_object=backend).save_pretrained(path)
    assert LanguageModel(path).tokens(["cake"]).tolist() == [3]


def test_an_underscore_in_a_word_is_not_the_gap(teacher):
    prompts = ["they eat_cake the _ .", "they eat-cake the _ ."]
    joined, hyphenated = LanguageModel(teacher[0]).fill(prompts, np.arange(len(WORDS)))
    assert joined == pytest.approx(hyphenated, abs=1e-4)


@pytest.mark.parametrize(
    ("architecture", "options", "cause"),
    [
        ("T5ForConditionalGeneration", {"d_ff": 16, "d_kv": 8}, "encoder-decoder"),
        ("BertModel", {}, "without the layers"),
        ("ViTModel", {"image_size": 16}, "not a language model"),
    ],
)
def test_a_model_that_cannot_fill_a_gap_is_refused(tiny, architecture, options, cause):
    with pytest.raises(groundlex.GroundlexError, match=cause):
        LanguageModel(tiny(architecture, **options)[0])


def test_a_teacher_is_distilled_into_the_saved_model(teacher, world, tmp_path):
    groundlex.train(text=world, teacher=teacher[0], jobs=1).save(tmp_path / "m")
    model = groundlex.load(tmp_path / "m")
    assert model.folder.manifest["teachers"] == ["teacher"]
    taught = model.score("eat", "cake", explain=True).results[0]["from_teacher"]
    assert taught != 0
    assert "teachers" in model.preferences.company
    adapted = groundlex.train(text=world, base=model)
    theirs, ours = (one.preferences.teacher(OBJ).arguments for one in (model, adapted))
    assert_equal(astuple(ours), astuple(theirs))


def test_a_model_that_names_only_its_architecture_teaches_german(tiny, tmp_path):
    path, _ = tiny("BertForMaskedLM")
    config = json.loads((file := Path(path, "config.json")).read_text())
    del config["model_type"]
    file.write_text(json.dumps(config))
    nouns = ("Tee", "Milch", "Bier", "Buch")
    text = conllu(*(clause("Kind", verb, noun) for verb in ("essen", "lesen") for noun in nouns))
    corpus = write(tmp_path / "de.conllu", text)
    model = groundlex.train(text=corpus, lang="de", teacher=path, jobs=1)
    assert model.score("essen", "Milch", explain=True).results[0]["from_teacher"] != 0


def test_answers_that_were_given_are_not_asked_for_again(tiny, world, cache, monkeypatch):
    path, _ = tiny("GPT2LMHeadModel")
    first = groundlex.train(text=world, teacher=path, jobs=1)
    monkeypatch.delattr(LanguageModel, "fill")
    again = groundlex.train(text=world, teacher=path, jobs=1)
    assert again.score("eat", "bus") == first.score("eat", "bus")
