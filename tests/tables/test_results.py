import json

import openpyxl
import pandas as pd
import polars as pl
import pytest

from groundlex import Results

FRAME = pl.DataFrame(
    {
        "word": ["=1+1", "007", "<b>\x1b[2J", "https://a.example"],
        "score": [0.5, None, 1, 0],
        "more": [["a", "b"], [], ["c"], []],
    }
)


def test_excel_cells_stay_text(tmp_path):
    Results(FRAME).write(tmp_path / "r.xlsx")
    cells = [
        row[0] for row in openpyxl.load_workbook(tmp_path / "r.xlsx").active.iter_rows(min_row=2)
    ]
    assert [cell.value for cell in cells[:2]] == ["=1+1", "007"]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


def test_json_is_an_array_of_rows_with_nulls_and_lists(tmp_path):
    Results(FRAME).write(tmp_path / "r.json")
    assert json.loads((tmp_path / "r.json").read_bytes()) == FRAME.to_dicts()


@pytest.mark.parametrize(("name", "separator"), [("r.csv", ","), ("r.tsv", "\t")])
def test_the_suffix_chooses_the_separator(tmp_path, name, separator):
    Results(FRAME).write(tmp_path / name)
    frame = pd.read_csv(tmp_path / name, sep=separator, dtype=str, keep_default_na=False)
    assert frame.iloc[0].tolist() == ["'=1+1", "0.5", "a;b"]
    assert frame.iloc[1].tolist() == ["007", "", ""]


def test_text_steers_neither_a_notebook_nor_a_terminal():
    assert "<b>" not in Results(FRAME)._repr_html_()
    assert "&lt;b&gt;" in Results(FRAME)._repr_html_()
    assert "\x1b" not in str(Results(FRAME))


def test_results_draw_themselves(bundled, tmp_path):
    drawn = [
        bundled.prefs("cut"),
        bundled.compare("cut", "slice"),
        bundled.score(input=[("cut", "hair"), ("cut", "$x^$")]),
        bundled.match(["eat", "read"]),
        bundled.compose(["butterfly", "sunlight"]),
    ]
    for results in drawn:
        assert any(axes.has_data() for axes in results.plot(tmp_path / "figure.svg").axes)
    assert drawn[2].plot()._repr_png_().startswith(b"\x89PNG")
    assert drawn[2].to_pandas().shape[0] == 2


@pytest.mark.parametrize("rows", [slice(2), slice(1, None), slice(None, None, -2), slice(9, 12)])
def test_a_slice_is_results_with_those_rows(bundled, rows):
    results = bundled.prefs("cut", "obj", top=4)
    assert list(results[rows]) == list(results)[rows]
    assert len(str(results[rows]).splitlines()) == 2 + len(list(results)[rows])
