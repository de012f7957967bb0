"""The files in ``cases/`` on the command line. The modules beside this one try them from Python."""

import gzip
import shlex
import stat
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from support import world_text, write

import groundlex

pytestmark = pytest.mark.usefixtures("cases")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("count --counts thousands.csv -o thesis --force", "not a folder that groundlex saved"),
        ("check wrapped.txt -o wrapped.txt", "would replace the source"),
        ("score --input typed-cells.xlsx -o typed-cells.xlsx", "would replace the source"),
        ("score --input human.csv -o link.csv", "would replace the source"),
        ("score cut hair -o locked.csv", "read-only"),
        ("score cut hair -o a.png --plot a.png", "a file of its own"),
        ("score cut hair --norms norms.csv", '"1,234" in the column Freq'),
        ("score --input three-sheets.xlsx", '"Practice" or "Exp1". Choose one with --sheet'),
        ("score --input unknown-header.csv", "--head-column and --dependent-column"),
        ("score --input escape.csv", r'relation "\x1b[2Jx" is unknown'),
        ("check cp1252.txt", "line 1: this is not UTF-8. Name the file's encoding with --encoding"),
        ("count --text cp1252.txt -o c", "--encoding"),
        ("match eat --norms repeated-norms.csv --on AoA", '"cake" has two values of AoA'),
        ("embed export short-row.vec -o v.txt", "line 1"),
        ("count --text damaged.gz -o c", "damaged.gz"),
        ("evaluate compose human.csv --method nonsense", 'method "nonsense" is unknown'),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(cli, cases, command, message):
    (cases / "thesis/.git").mkdir(parents=True)
    write(cases / "thesis/.git/HEAD", "mine")
    write(cases / "locked.csv", "mine").chmod(0o444)
    (cases / "link.csv").symlink_to("human.csv")
    data = gzip.compress(world_text().encode())
    write(cases / "damaged.gz", data[:2000] + bytes(50) + data[2050:])
    before = {file: file.read_bytes() for file in cases.rglob("*") if file.is_file()}
    assert message in cli(*shlex.split(command), ok=False).stderr
    assert {file: file.read_bytes() for file in cases.rglob("*") if file.is_file()} == before


@pytest.mark.parametrize(
    ("command", "column", "values"),
    [
        ("score --input three-sheets.xlsx --sheet exp1", "noun", ["hair", "tea"]),
        ("score --input hidden-sheet.xlsx", "noun", ["hair"]),
        ("score --input deprel.csv", "relation", ["subj"]),
        ("score --input escape.csv --ignore-column relation", "groundlex_relation", ["obj"]),
        ("score --input plural-header.csv", "head_lemma", ["read", "cut"]),
        ("score --input ditto.tsv", "cond", ['"', '"']),
        ("match --input verbs.txt", "head", ["eat", "read", "head", "drive"]),
        ("compose --input comma-list.txt", "head", ["fly", "bird", "potato"]),
        ("senses --input id-tags.txt", "tag", ["girl", "eating", "cake", "man", "cutting", "hair"]),
        ("check cp1252.txt --encoding cp1252", "noun", ["staircase"]),
    ],
)
def test_a_file_is_read_as_its_author_meant(cli, command, column, values):
    assert [row[column] for row in cli(*command.split(), "--format", "json")] == values


@pytest.mark.parametrize(
    ("sources", "pairs"),
    [
        ("--counts thousands.csv", {"cut hair": 1000, "cut grass": 5}),
        ("--text wrapped.txt", {"cut bread": 1, "read book": 1}),
        ("--text markup.txt", {"cut bread": 1, "read book": 1, "open file": 1}),
        ("--text two-lemmas.conllu --lang de", {"loben Speise": 1}),
        ("--text empty-lemma.conllu", {"cut bread": 2, "cut loaf": 1}),
        ("--text seven-columns.conll", {"cut bread": 2}),
    ],
)
def test_a_source_gives_its_objects(cli, sources, pairs):
    cli("count", *sources.split(), "-o", "c")
    objects = groundlex.Counts.load("c").pairs.filter(relation="obj")
    assert {f"{head} {noun}": count for *_, head, noun, count in objects.rows()} == pairs


def test_an_owners_set_counts_once_together_and_apart(cli):
    for number in (1, 2):
        cli("count", "--tags", f"owner-{number}.csv", "-o", number)
    cli("count", "--counts", 1, "--counts", 2, "-o", "c")
    assert groundlex.Counts.load("c").pairs["count"].to_list() == [1, 1]


def test_our_own_scores_are_not_taken_for_ratings(cli):
    write(Path("s.csv"), "an earlier result").chmod(0o600)
    summary = cli("score", "--input", "human.csv", "-o", "s.csv").stderr
    assert 'head in "verb", dependent in "noun"; read as obj; 0 rows got no score' in summary
    assert stat.S_IMODE(Path("s.csv").stat().st_mode) == 0o600
    (row,) = cli("evaluate", "preferences", "s.csv", "--method", "blend", "--format", "json")
    expected = pl.read_csv("s.csv").select(pl.corr("human", "score", method="spearman")).item()
    assert (row["column"], row["spearman"]) == ("human", pytest.approx(expected))
    assert expected < 0


def test_a_workbooks_cells_come_back_as_they_were(cli):
    summary = cli("score", "--input", "typed-cells.xlsx", "-o", "y.xlsx").stderr
    assert 'sheet "Sheet1"' in summary
    before, after = (
        [(cell.value, cell.data_type, cell.number_format) for cell in book.active[2][:10]]
        for book in (
            openpyxl.load_workbook(name, data_only=True) for name in ("typed-cells.xlsx", "y.xlsx")
        )
    )
    assert after == before


def test_a_sentence_is_no_formula_in_a_csv_file(cli):
    write(Path("a.txt"), "=The committee drank the staircase.\n")
    cli("check", "a.txt", "-o", "a.csv")
    assert ",'=The committee" in Path("a.csv").read_text()
