from support import clause, conllu, world_text, write

import groundlex


def test_one_sentence_gives_a_model(tmp_path):
    model = groundlex.train(
        text=write(tmp_path / "a.conllu", conllu(clause("girl", "eat", "cake")))
    )
    assert model.score("eat", "cake").evidence == "seen"
    assert model.prefs("eat").frame["word"].to_list() == ["cake", "girl"]
    assert "cake" in str(model.prefs("eat"))
    assert model.paraphrase("eat", "cake").suggestions == []


def test_a_model_is_the_same_for_any_jobs_and_after_saving(tmp_path, cache):
    files = [write(tmp_path / f"{seed}.conllu", world_text(1000, seed)) for seed in (1, 2)]
    groundlex.train(text=files, jobs=2).save(tmp_path / "m")
    assert (
        groundlex.load(tmp_path / "m").folder.manifest
        == groundlex.train(text=files, jobs=1).folder.manifest
    )
