import subprocess
import sys

import pytest
from support import world_text, write


def test_prefs_shows_text_pictures_and_both_with_bars(cli):
    shown = cli("prefs", "cut").stdout
    assert all(
        part in shown for part in ("classes in text", "classes in pictures", "classes in both", "█")
    )


def test_a_corpus_goes_from_standard_input_to_answers(cli):
    cli("count", "--text", "-", "--examples", "-o", "c", stdin=world_text())
    cli("train", "--counts", "c", "--classes", 4, "-o", "m")
    assert "--force" in cli("train", "--counts", "c", "-o", "m", ok=False).stderr
    (row,) = cli(
        "score", "--input", "-", "--model", "m", "--format", "json", stdin="verb,noun\neat,cake\n"
    )
    assert row["evidence"] == "seen"
    about = [
        {row["property"]: row["value"] for row in cli("info", path, "--format", "json")}
        for path in "cm"
    ]
    assert [one["sentences"][:4] for one in about] == ["yes,", "none"]
    assert "consumption" in about[0]["verb classes in text"]
    assert "MB" in about[1]["cache"]


def test_vectors_go_from_a_corpus_to_an_evaluation(cli, world, tmp_path):
    cli("embed", "text", world, "--dim", 16, "--sample", 0, "-o", "v")
    cli("embed", "export", "v", "-o", "v.txt")
    write(
        tmp_path / "gold.csv",
        "word1,word2,rating\ncake,soup,9\ncake,bus,1\nbus,van,9\nbus,poem,1\n",
    )
    (row,) = cli(
        "evaluate", "similarity", "gold.csv", "--text-vectors", "v.txt", "--format", "json"
    )
    assert row["spearman"] > 0.8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score cut hair --relation objekt", "Use subj, obj"),
        ("score cut", "--input"),
        ("score cut hair --weight 0.5", "--method isp"),
        ("prefs cut --model nowhere", "nowhere does not exist"),
        ("count --text missing.txt -o c", "missing.txt does not exist"),
        ("compose butterfly --method mid", "real pictures"),
        ("evaluate preferences nowhere.csv --filter dispersion", "takes no --filter"),
    ],
)
def test_a_mistake_gets_a_message_and_no_output(cli, tmp_path, arguments, message):
    done = cli(*arguments.split(), ok=False)
    assert message in done.stderr
    assert not done.stdout
    assert not list(tmp_path.iterdir())


def test_force_never_replaces_a_source(cli, tmp_path):
    (tmp_path / "corpus").mkdir()
    write(tmp_path / "corpus/a.conllu", world_text(10))
    assert (
        "would replace the source"
        in cli("count", "--text", "corpus", "-o", "corpus", "--force", ok=False).stderr
    )


def test_queries_import_nothing_slow():
    script = """
import sys, groundlex
import groundlex._cli.main
model = groundlex.load()
model.score("Cutting", "hair"), str(model.prefs("cut")), model.paraphrase("leak", "report")
model.compose("butterfly"), model.compose("Feuerwerk", lang="de")
print({"spacy", "torch", "sklearn", "numba", "scipy", "pandas", "matplotlib"} & set(sys.modules))
"""
    assert (
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        ).stdout
        == "set()\n"
    )
