"""A guess that could change a result is the right reading, or a refusal that names the remedy."""

import datetime as dt
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from support import counted, refused, workbook, write

import groundlex

pytestmark = pytest.mark.usefixtures("cases")


def file(text, name="t.csv"):
    """Return one of the cases by name, or else a file with this text."""
    return Path(text) if "\n" not in text else write(Path(name), text)


def pairs(results):
    return [" ".join(row) for row in results.frame.select("^.*_lemma$").rows()]


RATED = [("cut", "hair", 1), ("cut", "democracy", 7), ("read", "book", 2), ("read", "hair", 6)]


def rated(header, extra=""):
    rows = (
        f"{verb},{noun},{rating}{extra.format(at)}\n"
        for at, (verb, noun, rating) in enumerate(RATED)
    )
    return file(f"verb,noun,{header}\n" + "".join(rows))


@pytest.mark.parametrize(
    ("header", "extra", "scored", "column"),
    [
        ("human", "", True, "human"),
        ("Mean rating", "", True, "Mean rating"),
        ("Ratings,mean", ",{}", False, None),
        ("likert", "", True, None),
        ("score", "", True, None),
        ("score,item", ",{}", False, "score"),
        ("rating,mean", ",{}", True, "rating"),
    ],
)
def test_only_peoples_ratings_are_evaluated(bundled, header, extra, scored, column):
    gold = rated(header, extra)
    if scored:
        bundled.score(input=gold).write(gold := "s.csv")
    if column is None:
        with refused("--rating-column"):
            groundlex.evaluate("preferences", gold)
    else:
        (row,) = groundlex.evaluate("preferences", gold, methods="blend")
        assert (row["column"], row["spearman"] < -0.5) == (column, True)


def test_composes_own_scores_are_not_ratings(bundled):
    bundled.compose(["butterfly", "sunlight", "hogwash", "doorbell"]).write("s.csv")
    with refused("--rating-column"):
        groundlex.evaluate("compose", "s.csv")


@pytest.mark.parametrize(
    ("task", "header", "items"),
    [
        ("preferences", "verb,noun,rating", "cut,hair cut,idea read,book read,hair eat,cake"),
        ("similarity", "word1,word2,rating", "cat,dog cat,tax bus,van bus,pie sun,moon"),
        ("compose", "expression,head_rating", "butterfly sunlight hogwash doorbell teacup"),
    ],
)
def test_raters_are_averaged(capsys, task, header, items):
    means = dict(zip(items.split(), (4, 2, 6, 3, 5), strict=True))
    rows = [f"{item},{mean + shift}\n" for shift in (-1, 1) * 10 for item, mean in means.items()]
    many = groundlex.evaluate(task, file(f"{header}\n" + "".join(rows))).frame
    assert "100 rows judge 5 items" in capsys.readouterr().err
    once = file(f"{header}\n" + "".join(f"{item},{mean}\n" for item, mean in means.items()))
    assert many.equals(groundlex.evaluate(task, once).frame)


def test_raters_of_metaphors_vote_and_their_paraphrases_are_pooled():
    header = "verb,noun,metaphorical,paraphrases\n"
    rows = "cut,cost,1,reduce\ncut,cost,yes,lower\ncut,cost,0,\ncut,hair,0,trim\neat,pie,no,\n"
    many = groundlex.evaluate("paraphrase", file(header + rows), methods="blend").frame
    once = file(header + "cut,cost,1,reduce;lower\ncut,hair,0,trim\neat,pie,0,\n")
    assert many.equals(groundlex.evaluate("paraphrase", once, methods="blend").frame)


def test_a_pair_in_two_relations_is_two_items(bundled):
    rows = "bark,dog,subj,7\nbark,dog,obj,1\neat,pie,obj,6\neat,pie,dobj,7\neat,pie,subj,2\n"
    row = groundlex.evaluate("preferences", file("verb,noun,relation,rating\n" + rows))[0]
    items = [
        ("bark", "dog", "subj"),
        ("bark", "dog", "obj"),
        ("eat", "pie", "obj"),
        ("eat", "pie", "subj"),
    ]
    expected = stats.pearsonr(bundled.score(input=items).frame["score"], [7, 1, 6.5, 2])
    assert (row["n"], row["pearson"]) == (4, pytest.approx(expected.statistic))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("thousands.csv", 1000),
        ("verb;noun;count\ncut;hair;1.000\ncut;grass;5\n", 1000),
        ("verb\tnoun\tfreq\ncut\thair\t12,345\n", 12345),
        ("verb,noun,count\ncut,hair,1 234 567\n", 1234567),
        ("verb;noun;n\ncut;hair;1'000\n", 1000),
        ("verb,noun,count\ncut,hair,1000.0\n", 1000),
        ("verb,noun,count\ncut,hair,1.000\ncut,grass,5\n", None),
    ],
)
def test_a_count_may_have_a_thousands_mark(text, count):
    if count is None:
        with refused("line 2.*thousands mark"):
            counted(counts=file(text))
    else:
        assert counted(counts=file(text))["obj cut hair"] == count


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("norms.csv", "thousands mark"),
        ("Word;Freq\nhair;1.234\nknife;5\n", "thousands mark"),
        ("Word\tFreq\nhair\t1,234\n", "thousands mark"),
        ("Word;Freq\nhair;1,234\nknife;987\n", "thousands mark"),
        ("Word;Freq\nhair;1,234\nknife;5\n", 1.234),
        ('Word,Freq\nhair,"1,234"\nknife,"2,000,000"\n', 1234),
        ("Word,Freq\nhair,3\nhair,4\n", '"hair" has two values'),
        ("Word,Freq\nHair,3\nHAIR,4\n", '"hair" has two values'),
        ("Word,Freq\nhair,3\n hair ,3.0\nsoup,1\nsoup,2\n", 3),
        ("Word,Freq\nhair,NA\nhair,3\n", 3),
        ("Word,Freq\nHair,4\nhair,3\n", 3),
    ],
)
def test_a_norm_has_one_value_or_is_refused(bundled, text, value):
    if isinstance(value, str):
        with refused(value):
            bundled.score("cut", "hair", norms=file(text))
    else:
        assert bundled.score("cut", "hair", norms=file(text)).results[0]["dependent_Freq"] == value


def test_match_refuses_norms_that_rate_a_noun_twice(bundled):
    with refused('lines 2 and 3: "cake"'):
        bundled.match("eat", norms="repeated-norms.csv", on="AoA")


OLD, NEW = ([["verb", "noun"], pair.split()] for pair in ("eat cake", "cut hair"))


@pytest.mark.parametrize(
    ("sheets", "options", "message"),
    [
        ({"a": OLD, "b": NEW}, {}, '"a" or "b". Choose one with --sheet'),
        ({"a": OLD, "b": NEW}, {"sheet": "B"}, None),
        ({"a": OLD, "b": NEW}, {"sheet": "c"}, 'no visible sheet "c". Use a or b'),
        ({"a": OLD, "b": NEW, "hidden": {"a": "veryHidden"}}, {}, None),
        ({"a": OLD, "b": NEW, "hidden": {"a": "hidden"}}, {"sheet": "a"}, "no visible sheet"),
        ({"a": OLD, "b": [], "hidden": {"a": "hidden"}}, {}, "hidden sheet"),
        ({"a": OLD[1:], "b": NEW[1:]}, {}, "--sheet"),
        ({"notes": [["Read me"]], "empty": [], "b": [["Study 2"], [], *NEW]}, {}, None),
    ],
)
def test_the_sheet_is_the_only_one_that_fits_or_the_chosen_one(bundled, sheets, options, message):
    book = workbook("t.xlsx", **sheets)
    if message:
        with refused(message):
            bundled.score(input=book, **options)
    else:
        assert pairs(bundled.score(input=book, **options)) == ["cut hair"]


def test_items_and_norms_may_share_a_workbook(bundled):
    book = workbook("t.xlsx", items=NEW, aoa=[["word", "AoA"], ["hair", 3.5]])
    with refused("--norms-sheet"):
        bundled.score(input=book, norms=book)
    assert bundled.score(input=book, norms=book, norms_sheet="aoa")[0]["dependent_AoA"] == 3.5


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("deprel.csv", "subj"),
        ("verb,noun,GR\nbark,dog,ncsubj\n", "subj"),
        ("verb,noun,Funktion\nbark,dog, SUBJ\nbark,dog,obl:at\n", "subj"),
        ("verb,noun,Relations\nbark,dog,nsubj:pass\n", "obj"),
        ("bark,dog,subj\n", "subj"),
        ("verb,noun,cond\nbark,dog,subject\neat,pie,object\n", None),
        ("verb,noun,role\nbark,dog,agent\n", None),
        ("verb,noun,a,b\nbark,dog,subj,obj\n", None),
        ("verb,noun,Relation\nbark,dog,related\nbark,cat,unrelated\n", None),
    ],
)
def test_a_column_of_relations_is_used_or_refused(bundled, text, relation):
    if relation is None:
        with refused("--ignore-column"):
            bundled.score(input=file(text))
    else:
        row = bundled.score(input=file(text))[0]
        assert row["relation"] == relation
        assert row["score"] == bundled.score("bark", "dog", relation).score


def test_a_column_can_be_left_alone(bundled):
    table = file("verb,noun,Relation,subject\nbark,dog,related,S01\n")
    row = bundled.score(input=table, ignore_columns="relation", relation="subj")[0]
    assert (row["Relation"], row["groundlex_relation"]) == ("related", "subj")
    assert bundled.paraphrase(input=table, ignore_columns=["relation", "subject"])[0]["suggestions"]
    with refused('no column "Relatoin"'):
        bundled.score(input=table, ignore_columns="Relatoin")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plural-header.csv", None),
        ("read;book\ncut;hair\n", None),
        ("Substantiv\tVerb\nbook\tread\nhair\tcut\n", None),
        ("Object,Verb,Subject\nbook,read,girl\nhair,cut,man\n", None),
        ("unknown-header.csv", "--head-column"),
        ("prime,target\nread,book\ncut,hair\n", "--head-column"),
        ("w_1,w_2\nread,book\ncut,hair\n", "--head-column"),
        ("Act,Thing\nread,book\ncut,hair\n", "--head-column"),
        ("tätigkeit,ding\nread,book\ncut,hair\n", "may be a header"),
        ("book,read\nhair,cut\n", "second column looks like the heads"),
        ("verb,noun,head\nread,book,x\ncut,hair,y\n", None),
        ("verb,argument,object\nread,book,x\n", "--dependent-column"),
        ("read,book\nverb,noun\ncut,hair\n", "Move the header"),
    ],
)
def test_a_header_is_never_an_item_and_roles_are_never_swapped(bundled, text, message):
    if message:
        with refused(message):
            bundled.score(input=file(text))
    else:
        assert pairs(bundled.score(input=file(text))) == ["read book", "cut hair"]


@pytest.mark.parametrize(
    "cells",
    [
        [1.5e-12, 1e300, -0.1],
        [(7, "000"), (0.25, "0%"), (3.5, '0.00 "ms"')],
        [1, "two", None],
        ["007", "1.50", "TRUE"],
        [True, False, 0],
        [dt.datetime(2024, 3, 1), dt.datetime(2024, 3, 1, 10, 30, 5), None],
        [dt.time(10, 30), dt.timedelta(hours=30), "#N/A"],
        [dt.timedelta(hours=30), dt.timedelta(hours=25), None],
    ],
)
def test_each_cell_of_a_workbook_keeps_its_type_value_and_look(bundled, cells):
    rows = [["Title"], [], [None, "verb", "noun", "x"], *([None, "cut", "hair", c] for c in cells)]
    results = bundled.score(input=workbook("t.xlsx", items=rows))
    results.write("r.xlsx")
    results[1:].write("rest.xlsx")
    before, after, rest = (
        [(cell.value, cell.data_type, cell.number_format) for cell in sheet[column][skip:]]
        for name, column, skip in (("t", "D", 3), ("r", "C", 1), ("rest", "C", 1))
        for sheet in [openpyxl.load_workbook(f"{name}.xlsx", data_only=True).active]
    )
    assert before == after == [before[0], *rest]
    assert all(results.to_bytes(format) for format in ("table", "csv", "json"))


def test_a_workbooks_values_reach_python_and_text_files(bundled):
    results = bundled.score(input="typed-cells.xlsx")
    row = results[0]
    assert (row["item"], row["big"], row["flag"]) == (7, 1.5e-12, True)
    assert (row["date"], row["t"]) == (dt.date(2024, 3, 1), dt.time(10, 30))
    cells = b"7,cut,hair,0.1234567890123,2024-03-01,0.25,1.5e-12,true,#DIV/0!,10:30:00,"
    assert cells in results.to_bytes("csv")


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("ditto.tsv", ['"', '"']),
        ('verb,noun,cond\neat,cake,a\nread,book,"\ncut,hair,"\n', ["a", '"', '"']),
        ('verb;noun;cond;x\neat;cake;";"\nread;book;"a;b";"\n', ['"', "a;b"]),
        ('verb\tnoun\tcond\neat\tcake\t12"\nread\tbook\t"so-called\n', ['12"', '"so-called']),
        ('verb,noun,cond\neat,cake,"two\nlines, at least, here"\n', ["two\nlines, at least, here"]),
        ('verb\tnoun\tcond\neat\tcake\t"big\nread\tbook\tsmall"\n', None),
        ('verb,noun,cond\neat,cake,"big\ncut,hair,x\nread,book,small"\n', None),
    ],
)
def test_no_row_vanishes_between_quotation_marks(bundled, text, notes):
    if notes is None:
        with refused("line 2: a quotation mark"):
            bundled.score(input=file(text))
    else:
        assert bundled.score(input=file(text)).frame["cond"].to_list() == notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("comma-list.txt", ["butterfly", "ladybird", "couch potato"]),
        ("butterfly;ladybird\n", ["butterfly", "ladybird"]),
        ("sunlight\tdoorbell\thogwash\tteacup\n", ["sunlight", "doorbell", "hogwash", "teacup"]),
        ("sunlight, word, hogwash\n", None),
        ("sunlight,sun,light\ndoorbell,door,bell\n", ["sunlight", "doorbell"]),
        ("sunlight\n\ncompound\ndoorbell\n", ["sunlight", "compound", "doorbell"]),
        ("Study 2\nCompounds\nsunlight\n", ["sunlight"]),
        ("sunlight, doorbell, teacup\nhogwash, ladybird, deadline\n", None),
        ("sunlight, doorbell\nhogwash\nteacup\ndeadline\n", None),
        ("Stimuli\nsunlight\n", None),
    ],
)
def test_a_list_of_words_keeps_every_word(bundled, text, words):
    if words is None:
        with refused("header"):
            bundled.compose(input=file(text))
    else:
        assert bundled.compose(input=file(text)).frame[:, 0].to_list() == words


@pytest.mark.parametrize(
    "text",
    [
        "id-tags.txt",
        "IMG_0.jpg: girl, eating, cake\nIMG_1.jpg: man, cutting, hair\n",
        "1\tgirl eating cake\n2\tman cutting hair\n",
        "a.jpg,girl,eating,cake\nb.jpg,man,cutting,hair\n",
        "girl|eating|cake;a.png\nman|cutting|hair;b.png\n",
        'p1,"girl,eating,cake"\np2,"man,cutting,hair"\n',
        "17\thttps://example.org/1\tgirl;eating;cake\n18\thttps://example.org/2\tman;cutting;hair\n",
    ],
)
def test_a_pictures_name_is_no_tag(bundled, text):
    tags = bundled.senses(input=file(text, "t.txt")).frame["tag"]
    assert tags.to_list() == ["girl", "eating", "cake", "man", "cutting", "hair"]


def test_lists_of_tags_beside_other_words_are_refused(bundled):
    with refused("--input-format tags"):
        bundled.senses(input=file("party\tgirl,cake\nbarber\tman,hair\n", "t.txt"))
    with refused("a row for each tag"):
        bundled.senses(input=file("photo_id,tag\n1,man\n1,hair\n"))


ANN = 'owner,tags\nann,"girl,eating,cake"\n'


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        (["owner-1.csv", "owner-2.csv"], 1),
        ([ANN, ANN, ANN], 1),
        ([ANN, ANN.replace("ann", "bob")], 2),
        ([ANN, ANN.replace("girl,eating,cake", "Cake,girl,eating")], 1),
        ([ANN.replace("ann", "7"), '{"user": 7, "tags": ["girl", "eating", "cake"]}\n'], 1),
        ([ANN + ',"girl,eating,cake"\n'] * 2, 3),
    ],
)
def test_an_owners_set_counts_once_however_the_counts_are_added(texts, count):
    files = [file(text, f"{at}.txt") for at, text in enumerate(texts)]
    together = groundlex.count(tags=files)
    apart = [groundlex.count(tags=one) for one in files]
    stepwise = groundlex.count(counts=groundlex.count(counts=apart[:-1]), tags=files[-1])
    assert together.pairs["count"].to_list() == [count, count]
    for other in (groundlex.count(counts=apart), stepwise):
        assert other.pairs.equals(together.pairs)
        assert other.words.equals(together.words)


WORDS = st.sampled_from(["eat", "cut", "head", "verb", "noun", "word", "Book", "hair", "object"])
NOTES = st.sampled_from(['"', '"a', 'a"', '"a"', '""', "a", "", "3", "a b", "=1"])


@settings(max_examples=400)
@given(
    st.lists(st.tuples(WORDS, WORDS, NOTES, NOTES, st.booleans()), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.integers(1, 4),
    st.booleans(),
)
def test_a_typed_table_keeps_every_row_or_is_refused(bundled, rows, separator, width, headed):
    """Only the first line of a table without a header can rightly be taken for one."""
    first = ["verb", "noun", "a", "b"] if headed else ["read", "book", "1", "2"]
    lines = [separator.join(row[:width]) + "\n" * (1 + row[4]) for row in [(*first, 0), *rows]]
    query = bundled.match if width == 1 else bundled.score
    try:
        results = query(input=file("".join(lines)))
    except groundlex.GroundlexError:
        return
    expected = ["read"] * (not headed) + [row[0] for row in rows]
    assert results.frame[:, 0].to_list() == expected


@pytest.mark.parametrize(
    ("text", "relation", "pair"),
    [
        ("Subject,Verb,Object\nchild,eat,cake\n", "subj", "eat child"),
        ("Subject,Verb,Object\nchild,eat,cake\n", None, "eat cake"),
        ("adjective,noun\nred,car\n", None, "car red"),
        ("verb\tnoun\n1\teat\tcake\n", None, "eat cake"),
    ],
)
def test_columns_are_read_as_their_names_say(bundled, text, relation, pair):
    assert pairs(bundled.score(input=file(text), relation=relation)) == [pair]


def test_a_table_from_r_comes_back_with_its_header_and_na_is_no_word(bundled):
    results = bundled.score(input=file('"","verb","noun","x","x"\n"1","eat",NA,1,2\n'))
    assert results[0]["reason"] == "the noun is missing"
    header, row = results.to_bytes("csv").decode().splitlines()
    assert header.startswith(",verb,noun,x,x,relation")
    assert row.startswith("1,eat,NA,1,2,obj")
    norms = file('"","AoA"\n"hair",3.5\n')
    scored = bundled.score("cut", "hair", norms=norms, columns={"word": "column_1"})
    assert scored.results[0]["dependent_AoA"] == 3.5


def test_merged_cells_and_rows_of_means_change_no_figure():
    clean = groundlex.evaluate("preferences", rated("rating")).frame.drop("gold")
    frame = pd.DataFrame(RATED, columns=["verb", "noun", "rating"])
    frame.set_index(["verb", "noun"]).to_excel("t.xlsx")
    with_means = file(frame.to_csv(index=False) + "Mean,,4\nSD,,2.5\n")
    for gold in ("t.xlsx", with_means):
        assert groundlex.evaluate("preferences", gold).frame.drop("gold").equals(clean)


def test_cells_parted_by_spaces_are_refused_as_such(bundled):
    with refused("only one column.*Give each word a column"):
        bundled.score(input=file("verb noun\ncut hair\n"))
