import polars as pl
from support import conllu, counted, write

import groundlex

EATING = (
    "Boys/boy/NOUN/NNS/2/nsubj eat/eat/VERB/VBP/0/root big/big/ADJ/JJ/5/amod "
    "hot/hot/ADJ/JJ/5/amod dogs/dog/NOUN/NNS/2/obj with/with/ADP/IN/7/case "
    "forks/fork/NOUN/NNS/2/obl"
)
PASSIVE = (
    "Cake/cake/NOUN/NN/3/nsubj:pass is/be/AUX/VBZ/3/aux:pass eaten/eat/VERB/VBN/0/root "
    "by/by/ADP/IN/5/case boys/boy/NOUN/NNS/3/obl:agent"
)


def corpus(tmp_path, *sentences):
    return write(tmp_path / "a.conllu", conllu(*sentences))


def test_an_established_noun_counts_as_a_whole_and_as_its_head(tmp_path):
    path = corpus(tmp_path, EATING)
    assert set(counted(text=path, jobs=1)) == {
        *("subj eat boy", "obj eat dog", "obj eat hot dog", "obl:with eat fork"),
        *("amod dog hot", "amod dog big", "amod hot dog big"),
    }
    words = groundlex.count(text=path, jobs=1).words
    assert words.filter(lemma="hot dog").rows() == [("text", "hot dog", "n", "hot dogs", "NNS", 1)]
    assert words["count"].sum() == 7


def test_clauses_join_each_two_arguments_and_add_up(tmp_path):
    path = corpus(tmp_path, EATING, PASSIVE)
    once = groundlex.count(text=path, jobs=1)
    twice = groundlex.count(text=path, counts=once, jobs=1)
    assert sorted(twice.clauses.drop("source").rows()) == [
        ("eat", "obj", "dog", "obl:with", "fork", 2),
        ("eat", "obj", "hot dog", "obl:with", "fork", 2),
        ("eat", "subj", "boy", "obj", "cake", 2),
        ("eat", "subj", "boy", "obj", "dog", 2),
        ("eat", "subj", "boy", "obj", "hot dog", 2),
        ("eat", "subj", "boy", "obl:with", "fork", 2),
    ]


def test_a_table_has_no_clauses_and_may_say_what_its_heads_are(tmp_path):
    rows = "head,dependent,relation,count,head_pos\nlove,hate,conj,2,v\nlove,hate,conj,3,\n"
    counts = groundlex.count(counts=write(tmp_path / "c.csv", rows))
    assert counts.clauses.is_empty()
    assert counts.pairs["count"].to_list() == [5]
    assert counts.pairs_by_pos.select("head_pos", "count").rows() == [("n", 3), ("v", 2)]
    assert counts.words.filter(pl.col("lemma") == "hate")["pos"].to_list() == ["n", "v"]


def test_dropped_tokens_are_counted(tmp_path, capsys):
    path = corpus(tmp_path, PASSIVE, "Mail/mail/VERB/VB/0/root a@b.org/a@b.org/NOUN/NN/1/obj")
    (source,) = groundlex.count(text=path, jobs=1).folder.manifest["sources"]
    assert source["dropped_tokens"] == 1
    assert "Dropped 1 " in capsys.readouterr().err


def test_another_language_is_noticed_unless_one_was_named(tmp_path, capsys):
    path = corpus(tmp_path, *["lukee/lukea/VERB/V/0/root kirjaa/kirja/NOUN/N/1/obj"] * 5)
    groundlex.count(text=path, lang="fi", jobs=1)
    assert "--lang" not in capsys.readouterr().err
    groundlex.count(text=path, jobs=1)
    assert "--lang" in capsys.readouterr().err


def test_an_example_is_the_sentence_as_written(tmp_path):
    stated = "# text = Boys  eat cake\n" + conllu(
        "Boys/boy/NOUN/NNS/2/nsubj eat/eat/VERB/VBP/0/root cake/cake/NOUN/NN/2/obj"
    )
    spanned = conllu(
        "geht/gehen/VERB/VVFIN/0/root zu/zu/ADP/APPR/4/case dem/der/DET/ART/4/det "
        "Arzt/Arzt/NOUN/NN/1/obl"
    ).replace("2\tzu", "2-3\tzum" + "\t_" * 8 + "\n2\tzu")
    path = write(tmp_path / "a.conllu", stated + spanned)
    counts = groundlex.count(text=path, examples=True, lang="qaa", jobs=1)
    sentences = pl.read_parquet(counts.examples_file)["sentence"]
    assert set(sentences) == {"Boys  eat cake", "geht zum Arzt"}
