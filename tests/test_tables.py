"""The reader gives the numbers that were meant, in time order, or says why it cannot."""

import bz2
import gzip
import io
import lzma
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from vcforget.errors import InputError
from vcforget.streams import cells, choosing, formats, tables
from vcforget.streams.rates import GRID
from vcforget.streams.stumps import Stumps

DATA = Path(__file__).parent / "data" / "tables"
CHANCE = np.random.default_rng(0)
FRAME = pd.DataFrame({"x": CHANCE.normal(size=120).round(2), "z": CHANCE.integers(1, 900, 120)})
FRAME["class"] = np.where(FRAME["x"] > 0, "up", "down")
NUMBERS, CSV = FRAME[["x", "z"]].to_numpy(), FRAME.to_csv(index=False)
DAYS = pd.date_range("2023-12-05", periods=120)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.csv"):
        content = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def column(*texts, delimiter="\t"):
    return "\n".join(
        [f"amount{delimiter}class", *(f"{c}{delimiter}{k % 2}" for k, c in enumerate(texts))]
    )


def error_on(table):
    found = choosing.run(table.rows, table.labels, categories=table.categories)
    return found.selector.error("leader")


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("thousands_reference.csv", 0.015),
        ("thousands_de.tsv", 0.015),
        ("thousands_en_semicolon.csv", 0.015),
        ("amount_paid.csv", 0.025),
        ("r_table.txt", 0.092),
        ("weka.arff", 0.092),
        ("newest_oneswap.csv", 0.092),
        ("cat_only.csv", 0.034),
    ],
)
def test_files_that_were_misread_or_refused(name, error):
    assert error_on(tables.read(DATA / name, "class")) == pytest.approx(error, abs=5e-4)


def workbook():
    with pd.ExcelWriter(content := io.BytesIO()) as writer:
        pd.DataFrame({"Notes": ["none"]}).to_excel(writer, sheet_name="About")
        FRAME.set_index(DAYS)[::-1].to_excel(writer, sheet_name="Data", startrow=2)
    return content.getvalue()


ARFF = (
    "% A\n@relation r\n@attribute x real\n@attribute z numeric\n@attribute class {up, down}\n@data"
)
FORMATS = {
    "a.csv.gz": lambda: gzip.compress(CSV.encode("utf-16")),
    "a.bz2": lambda: bz2.compress(CSV.encode()),
    "a.xz": lambda: lzma.compress(CSV.encode()),
    "a.XLSX": workbook,
    "a.parquet": lambda: FRAME.set_index(DAYS)[::-1].astype({"class": "category"}).to_parquet(),
    "a.arff.gz": lambda: gzip.compress(CSV.replace("x,z,class", ARFF).encode()),
    "r.txt": lambda: FRAME.to_csv(sep=" ", index_label=False, quoting=2),
    "r.tsv": lambda: FRAME.rename(index="row {}".format).to_csv(sep="\t", index_label=False),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_table(saved, name):
    table = tables.read(saved(FORMATS[name](), name), "class")
    assert_array_equal(table.rows, NUMBERS)
    assert_array_equal(table.labels > 0, FRAME["class"] == FRAME["class"][0])
    assert (table.features, table.readings) == (["x", "z"], 6)


@pytest.mark.parametrize("name", [name for name in FORMATS if name.startswith("a.")])
def test_a_damaged_file_gets_a_message(saved, name):
    with pytest.raises(InputError, match="cannot be read"):
        tables.read(saved(FORMATS[name]()[:200], name), "class")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(CSV.encode()))))
    assert_array_equal(tables.read(Path("-"), "class").rows, NUMBERS)


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("MAX_BYTES", "r.txt"),
        ("MAX_UNPACKED_BYTES", "a.bz2"),
        ("MAX_WORKBOOK_BYTES", "a.XLSX"),
        ("MAX_PARQUET_CELLS", "a.parquet"),
    ],
)
def test_limits_of_size(saved, monkeypatch, limit, name):
    monkeypatch.setattr(formats, limit, 100)
    with pytest.raises(InputError, match="past the limit"):
        tables.read(saved(FORMATS[name](), name), "class")


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}, {"sep": " "}, {"sep": "\t"}])
def test_no_header(saved, style):
    path = saved(text := FRAME.to_csv(index=False, header=False, **style))
    assert_array_equal(tables.read(path, "3", header=False).rows, NUMBERS)
    for label in ("3", "class", "up"):
        with pytest.raises(InputError, match="--no-header"):
            tables.read(path, label)
    assert_array_equal(tables.read(saved("# My data\n" + text), "3", header=False).rows, NUMBERS)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *((word, "cp1252") for word in ("año", "Größe", "qualité", "prix €", "œuf", "søn")),
        *(("€", "utf-8"), ("é", "utf-8-sig"), ("é", "utf-32")),
        *(("třída", "cp1250"), ("класс", "cp1251"), ("クラス", "cp932"), ("类别", "gbk")),
    ],
)
def test_a_short_file_with_one_accented_word(saved, word, encoding):
    assert tables.read(saved(f'"{word}";x\n1;0,5\n0;2\n'.encode(encoding)), word).label == word


@pytest.mark.parametrize(
    ("content", "values", "warns"),
    [
        (column(935, "1.375", 800, "12.000", 410), [935, 1375, 800, 12000, 410], False),
        (column("-935 €", "1,375 €", 410, 500, delimiter=";"), [-935, 1375, 410, 500], False),
        (column(*[935, 410] * 900, "1.375", 700), [*[935, 410] * 900, 1375, 700], False),
        (column(935, "1.375", "0.25", 410), [935, 1.375, 0.25, 410], False),
        (column("2.125", "1.375", 3), [2.125, 1.375, 3], True),
        (column("2,125", "1,375", 999, delimiter=";"), [2.125, 1.375, 999], True),
        (column(935, "1.375", 4100, 410), [935, 1.375, 4100, 410], True),
        (column(935, "120.125", 410, "333.500", 200), [935, 120.125, 410, 333.5, 200], True),
        (column(999, "1.375", 888, "2.125", 999), [999, 1.375, 888, 2.125, 999], True),
        ("amount,x,class\n935,.5,0\n1.375,.1,1\n410,.3,1\n200,1,0", [935, 1.375, 410, 200], True),
    ],
    ids=range(10),
)
def test_a_thousand_or_a_decimal(saved, content, values, warns):
    table = tables.read(saved(content), "class")
    assert table.rows[:, 0].tolist() == values
    assert [("'amount'" in text, "--decimal" in text) for text in table.warnings] == [
        (1, 1)
    ] * warns
    assert not tables.read(saved(content), "class", decimal=".").warnings


@pytest.mark.parametrize(
    "name", ["bid", "humid", "NO", "air_quality_index", "response_time", "id", "date", "year"]
)
@pytest.mark.parametrize("scale", [1, 20_000])
def test_a_column_is_judged_by_its_values(saved, name, scale):
    frame = FRAME.assign(**{name: FRAME["z"] * scale})
    assert name in tables.read(saved(frame), "class").features


def test_a_date_with_slips_is_no_feature_and_a_time_of_day_is_one(saved):
    frame = FRAME.assign(date=np.arange(120) % 100 / 100, time=np.arange(120) % 24)
    assert tables.read(saved(frame), "class").left_out == {"date": "a date or time"}


def test_a_falling_price_is_not_a_unix_time(saved):
    prices = 19 * 10**8 - 10**6 * np.arange(120) + 10**4 * FRAME["z"]
    table = tables.read(saved(FRAME.assign(value=prices)), "class")
    assert_array_equal(table.rows, np.column_stack([NUMBERS, prices]))


@pytest.mark.parametrize("step", ["7h", "1D", "7D", "MS"])
@pytest.mark.parametrize(
    "style", ["%m/%d/%Y", "%d/%m/%Y %H:%M", "%d.%m.%y", "%b %d, %Y", "%Y-%m-%dT%H:%MZ", "%Y%m%d%H"]
)
def test_dates_give_the_order(saved, step, style):
    frame = FRAME.assign(when=pd.date_range("2010-02-05", periods=120, freq=step).strftime(style))
    forwards, backwards = (tables.read(saved(frame[::way]), "class") for way in (1, -1))
    assert_array_equal([forwards.rows, backwards.rows], [NUMBERS, NUMBERS])
    assert (len(forwards.warnings), len(backwards.warnings)) == (0, 1)


def test_rows_out_of_order(saved):
    swapped = np.array([*range(20), 21, 20, *range(22, 120)])
    for stamps in (DAYS, 17 * 10**8 + 60 * np.arange(120)):
        frame = FRAME.assign(when=stamps).iloc[swapped]
        assert_array_equal(tables.read(saved(frame[::-1]), "class").rows, NUMBERS)
        assert "not in time order" in tables.read(saved(frame), "class").warnings[0]
    frame = FRAME.assign(when=DAYS.strftime("%m/%d/%Y")).iloc[swapped[::-1]]
    with pytest.raises(InputError, match="--newest-first"):
        tables.read(saved(frame), "class")
    table = tables.read(saved(FRAME.assign(n=range(120, 0, -1))), "class")
    assert_array_equal(table.rows, NUMBERS)
    assert "'n' counts down" in table.warnings[0]


def test_a_log_in_rough_order_is_sorted(saved):
    hours = pd.date_range("2023-12-01", periods=120, freq="6h")
    jumbled = np.argsort(np.arange(120) + CHANCE.normal(0, 2, 120))[::-1]
    for places in (jumbled, np.argsort(-hours.day, kind="stable")):
        table = tables.read(saved(FRAME.assign(when=hours).iloc[places]), "class")
        assert_array_equal(table.rows, NUMBERS)


@pytest.mark.parametrize(
    ("name", "values", "warning"),
    [
        ("time to failure", range(5000, 4880, -1), "counts down"),
        ("week", pd.date_range("2020", periods=120, freq="W").strftime("%G-W%V"), "may hold dates"),
        ("day", CHANCE.permutation(DAYS.strftime("%m/%d/%Y")), "not in time order"),
    ],
)
def test_a_doubtful_order_is_kept_with_a_warning(saved, name, values, warning):
    table = tables.read(saved(FRAME.assign(**{name: values})), "class")
    assert_array_equal(table.rows, NUMBERS)
    assert warning in table.warnings[0]


@pytest.mark.parametrize(
    "names",
    [("blue", "green", "red"), ("yes", "no", "maybe"), ("2", "3", "5+"), ("low", "none", "top")],
)
def test_any_one_category_can_be_told_from_the_rest(saved, names):
    drawn = np.array(names)[FRAME["z"] % 3]
    notes = [f"note {k}" for k in range(120)]
    frame = pd.DataFrame({"kind": drawn, "notes": notes, "class": drawn == names[1]})
    table = tables.read(saved(frame), "class")
    assert (table.categories, table.left_out, table.readings) == ({0: 3}, {"notes": "text"}, 6)
    assert error_on(table) < 0.06


def test_the_capacity_covers_every_way_to_read_every_column(saved):
    amounts = [f"{k}.{k * 37 % 900 + 100}" if k % 2 else str(k * 7) for k in range(1, 21)]
    frame = pd.DataFrame({"a": amounts, "n": map(str, range(20)), "class": [0, 1] * 10})
    table = tables.read(saved(frame), "class")
    asked = []
    for name in "an":
        asked += [frame[name] == cell for cell in frame[name]]
        for mark in ".,":
            values = np.array([cells.number(cell, mark) for cell in frame[name]])
            asked += [values > cut for cut in values]
    patterns = {(*(side ^ answers),) for answers in asked for side in (True, False)}
    assert table.features == ["a"]
    assert Stumps(GRID, 2).growth(20) < len(patterns)
    assert len(patterns) <= Stumps(GRID, 1, readings=table.readings).growth(20)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("loss\n0.5\nNA\n1\n", None),
        ("My log\n\nloss\n0,5\nNA\n1\n", "LOSS"),
        ("loss\n0,5\nNA\n1\n", None),
        ("day;loss\n2024-01-03;1\n2024-01-02;\n2024-01-01;0,5\n", None),
        ("x,loss\n3,0.5\n1,\n2,1\n", "loss"),
    ],
)
def test_one_column_in_time_order(saved, content, name):
    found = tables.read_column(saved(content), name)
    assert found.name == "loss"
    assert_array_equal(found.values, [0.5, np.nan, 1])


@pytest.mark.parametrize(
    ("content", "cause"),
    [("1\n0\n1\n", "--no-header"), (CSV, "which column"), ("loss\n1\nlots\n", "row 3")],
    ids=range(3),
)
def test_one_column_is_not_guessed(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        tables.read_column(saved(content))
