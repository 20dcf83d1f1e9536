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
from vcforget.streams import choosing, columns, formats, tables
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
        ("rupees.csv", 0.038),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("word", ["é", "€", "℃ ₹ №", "класс", "类别"])
def test_unicode_needs_no_flag(saved, word, encoding):
    assert tables.read(saved(f'"{word}";x\n1;0,5\n0;2\n'.encode(encoding)), word).label == word


@pytest.mark.parametrize(
    ("word", "encoding"), [("año", "cp1252"), ("класс", "cp1251"), ("类别", "gbk")]
)
def test_a_code_page_matters_only_for_a_name_that_is_asked_for(saved, word, encoding):
    path = saved(CSV.replace("x,z", f"{word},z").encode(encoding))
    assert_array_equal(tables.read(path, "class").rows, NUMBERS)
    assert tables.read_column(path, word, encoding=encoding).name == word
    with pytest.raises(InputError, match="--encoding"):
        tables.read_column(path, word.encode(encoding).decode("cp437"))


@pytest.mark.parametrize(
    ("content", "values"),
    [
        (column(935, "1.375", 800, "12.000", 410), [935, 1375, 800, 12000, 410]),
        (column("-935 €", "1,375 €", 410, 500, delimiter=";"), [-935, 1375, 410, 500]),
        (column(*[935, 410] * 900, "1.375", 700), [*[935, 410] * 900, 1375, 700]),
        (column(935, "1.375", "0.25", 410), [935, 1.375, 0.25, 410]),
        (column("2.125", "1.375", 3, delimiter=","), [2.125, 1.375, 3]),
        (column('"2,125"', '"1,375"', 3, delimiter=","), [2125, 1375, 3]),
        ("amount;x;class\n2,125;0,5;0\n1,375;2;1\n", [2.125, 1.375]),
        (column("₹1,23,456.50", "₩12", "(₺3.5)", "−2", "4-"), [123456.5, 12, -3.5, -2, -4]),
        (column("1\xa0234,5", "12 %", "1e-2", "1’000"), [1234.5, 0.12, 0.01, 1000]),
    ],
    ids=range(9),
)
def test_numbers_as_they_are_written(saved, content, values):
    assert tables.read(saved(content), "class").rows[:, 0].tolist() == values


@pytest.mark.parametrize(
    "content",
    [
        column("2.125", "1.375", 3),
        column("2,125", "1,375", 999, delimiter=";"),
        column(935, "1.375", 4100, 410),
        column(935, "120.125", 410, "333.500", 200),
        column(999, "1.375", 888, "2.125", 999),
        "amount,x,class\n935,.5,0\n1.375,.1,1\n410,.3,1\n200,1,0",
    ],
    ids=range(6),
)
def test_a_thousand_or_a_decimal_is_not_guessed(saved, content):
    with pytest.raises(InputError, match=r"in 'amount' could be .* --decimal"):
        tables.read(saved(content), "class")
    mark = "," if ";" in content else "."
    assert tables.read(saved(content), "class", decimal=mark).rows[1, 0] in (1.375, 120.125)


@pytest.mark.parametrize(
    "style",
    ["{} kg", "Rs. {}", "USD {}", "EUR{}", "R${}", "{}k", "{} m2", "{} units sold", "tensor({}.5)"],
)
def test_amounts_that_cannot_be_read_are_never_left_out(saved, style):
    path = saved(FRAME.assign(z=FRAME["z"].map(style.format)))
    with pytest.raises(InputError, match=r"column 'z'.*--ignore"):
        tables.read(path, "class")
    assert tables.read(path, "class", ignore=["z"]).features == ["x"]


@pytest.mark.parametrize(
    "style", ["C{}", "CUST-{}", "SKU1{:04}", "user_{}", "{} Main Street", "a{}@b.org"]
)
def test_codes_and_addresses_are_left_out(saved, style):
    table = tables.read(saved(FRAME.assign(who=FRAME["z"].map(style.format))), "class")
    assert table.left_out == {"who": "text"}
    assert tables.read(saved(FRAME.assign(who="one")), "class", features=["who"]).categories == {
        0: 1
    }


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


@pytest.mark.parametrize("name", ["days_ago", "Lag"])
def test_a_count_from_now_runs_against_time(saved, name):
    with pytest.raises(InputError, match=r"rises.*--newest-first"):
        tables.read(saved(FRAME.assign(**{name: np.arange(120)})), "class")
    table = tables.read(saved(FRAME.assign(**{name: np.arange(120)[::-1]})), "class")
    assert_array_equal(table.rows, NUMBERS)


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


def test_a_few_rows_out_of_order_are_sorted(saved):
    swapped = np.array([*range(20), 21, 20, *range(22, 120)])
    for stamps in (DAYS, 17 * 10**8 + 60 * np.arange(120), DAYS.strftime("%d/%m/%Y")):
        for places in (swapped, swapped[::-1]):
            table = tables.read(saved(FRAME.assign(when=stamps).iloc[places]), "class")
            assert_array_equal(table.rows, NUMBERS)
            assert table.source == {"sheet": None, "order": "sorted", "ordered_by": "when"}


def test_a_log_in_rough_order_is_sorted(saved):
    hours = pd.date_range("2023-12-01", periods=120, freq="6h")
    jumbled = np.argsort(np.arange(120) + CHANCE.normal(0, 2, 120))[::-1]
    for places in (jumbled, np.argsort(-hours.day, kind="stable")):
        table = tables.read(saved(FRAME.assign(when=hours).iloc[places]), "class")
        assert_array_equal(table.rows, NUMBERS)


@pytest.mark.parametrize(
    "values", [CHANCE.permutation(DAYS.strftime("%m/%d/%Y")), np.roll(DAYS, 50)], ids=range(2)
)
def test_dates_in_no_order_are_a_question(saved, values):
    path = saved(FRAME.assign(day=values))
    with pytest.raises(InputError, match=r"'day' is not in time order.*--oldest-first"):
        tables.read(path, "class")
    assert_array_equal(tables.read(path, "class", newest_first=False).rows, NUMBERS)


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
            values = columns.numbers(frame[name].astype(formats._TEXT), mark)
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


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        (FRAME["x"], 0),
        (FRAME["z"], 0),
        (FRAME["x"].map("${:,.2f}".format), 0),
        ((20 + 4 * FRAME["x"]).round(), 0),
        (FRAME["z"] % 5, 5),
        (np.arange(120) * 7 % 12, 12),
        (FRAME["z"] % 2 + 0.5, 2),
    ],
    ids=range(7),
)
def test_a_label_is_a_number_or_a_class(saved, values, classes):
    assert len(tables.read(saved(FRAME.assign(y=values)), "y").classes) == classes


def test_whole_numbers_that_could_be_either_are_a_question(saved):
    path = saved(FRAME.assign(y=CHANCE.permutation([0] * 70 + [*range(1, 17)] * 3 + [20, 30])))
    with pytest.raises(InputError, match="--task"):
        tables.read(path, "y")
    assert tables.read(path, "y", task="regression").labels.max() == 30
    assert len(tables.read(path, "y", task="classification").classes) == 19
