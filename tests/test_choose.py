"""`vcforget choose`, on files as people save them."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from synthetic import stream

from vcforget.commands import progress
from vcforget.commands.main import main
from vcforget.streams import choosing, formats

ROWS, LABELS = stream("gradual", 150, features=2)
LINES = [
    f"{a - 0.5:.4f},{3000 * b:.1f},{int(y > 0)}" for (a, b), y in zip(ROWS, LABELS, strict=True)
]
CLEAN = "\n".join(["température,load,class", *LINES, ""])
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def relabelled(no, yes):
    return CLEAN.replace(",0\n", f",{no}\n").replace(",1\n", f",{yes}\n")


def with_column(name, cell):
    header, *lines = CLEAN.splitlines()
    return "\n".join([f"{name},{header}", *(f"{cell(k)},{line}" for k, line in enumerate(lines))])


def with_row(line):
    return "\n".join(["température,load,class", *LINES[:40], line, *LINES[40:]])


def errors(found):
    return [(row["prequential_error"], row["r_emp"]) for row in found["rates"]]


@pytest.fixture
def choose(tmp_path, capsys):
    def run(content, *options):
        (path := tmp_path / "data.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return main(["choose", str(path), "--label", "class", *options]), *capsys.readouterr()

    return run


@pytest.fixture
def result(choose):
    def run(content, *options):
        code, out, err = choose(content, "--json", *options)
        assert (code, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return run


SAVED = {
    "semicolons and decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces": CLEAN.replace(",", "  "),
    "quoted decimal commas": re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "thousands": re.sub(r";(\d)(\d{3}),", r";\1.\2,", GERMAN),
    "NumPy": "# " + CLEAN.replace(",", " "),
    "comment": "# columns: x, y, class\n" + CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows": GERMAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title rows": "Sales by class\nclass\n\nExported, today\n" + CLEAN,
    "padded title": "class;;\n;;\n" + GERMAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n \n"),
    "spaces and case": CLEAN.replace(",", " , ").replace("class", "CLASS "),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "yes and no": relabelled("No", "yes").replace("yes\n", " YES\n", 9),
    "up and down": relabelled("UP", "DOWN"),
    "signs": relabelled("-1", "+1").replace("+1\n", "1.0\n", 9),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_saved_reads_like_a_clean_one(result, name):
    wording = {"label": "", "classes": ""}
    assert result(SAVED[name]) | wording == result(CLEAN) | wording


def test_a_long_file_reads_like_a_short_one(result, choose, monkeypatch):
    expected = result(CLEAN)
    monkeypatch.setattr(formats, "_CHUNK_CELLS", 100)
    assert result(SAVED["thousands"]) == result(SAVED["UTF-16"]) == expected
    assert "row 42 has more cells" in choose(with_row("1,2,1,4,5,6"))[2]


@pytest.mark.parametrize(
    ("name", "cell", "why"),
    [
        ("when", lambda k: f"{k // 6 + 1}.02.2024", "a date or time"),
        ("Order Date", lambda k: 20240100 + k // 9, "a date or time"),
        ("customerId", lambda k: k * 37 % 101, "an id"),
        ("created", lambda k: 10**9 + k // 3, "a counter"),
        ("Time (s)", lambda k: k / 8, "a date or time"),
        ("n", lambda k: 3 * k, "a counter"),
        ("city", lambda k: "Köln", "text"),
        ("notes", lambda k: "", "empty"),
    ],
)
def test_what_is_left_out_is_said(result, name, cell, why):
    found, clean = result(with_column(name, cell)), result(CLEAN)
    assert (found["left_out"], errors(found)) == ({name: why}, errors(clean))
    # Other values would have made it a feature, unless the user had ruled that out.
    assert found["rates"][-1]["bound"] > clean["rates"][-1]["bound"]
    assert result(with_column(name, cell), "--ignore", name)["rates"] == clean["rates"]


@pytest.mark.parametrize("name", ["NO", "index", "days since last date", "response time", "acid"])
def test_a_name_alone_does_not_drop_a_feature(result, name):
    assert name in result(with_column(name, lambda k: k * 37 % 101 / 8))["features"]


def test_a_class_may_share_the_name_of_its_column(result):
    indexed = (with_column("", str) + "\n").replace(",1\n", ",class\n")
    assert result(indexed)["rates"] == result(CLEAN)["rates"]


def test_a_feature_that_starts_late_is_reported(result):
    rows = (f"{k * 37 % 101 * (k > 1100)},{k * 7 % 13},{k % 2}" for k in range(1300))
    assert result("\n".join(["late,fine,class", *rows]))["outgrown"] == ["late"]


def test_columns_can_be_named(result):
    assert result(with_column("n", str), "--features", "N", "load")["features"] == ["n", "load"]
    assert result(CLEAN, "--ignore", "load")["left_out"] == {"load": "not wanted"}


def test_empty_cells_are_counted(result):
    found = result(with_row(",n/a,1\n1,2,"))
    assert (found["rows"], found["empty_cells"], found["unlabelled_rows"]) == (151, 2, 1)


def test_newest_first(result, choose):
    header, *lines = with_column("day", lambda k: f"{1800 + k}-01-01").splitlines()
    backwards = "\n".join([header, *lines[::-1]])
    _, out, err = choose(backwards, "--json")
    assert "--newest-first" in json.loads(out)["warnings"][0] in err
    assert errors(json.loads(out)) == errors(result(CLEAN))
    assert errors(result(backwards, "--newest-first")) == errors(result(CLEAN))
    assert errors(result(backwards, "--oldest-first")) != errors(result(CLEAN))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ("a,class\n", "no rows"),
        (
            GERMAN.replace("class", "kind"),
            "no column 'class'; the columns are 'température', 'load'",
        ),
        (CLEAN.replace("load", "class"), "both named"),
        (with_row("1,2,maybe"), "'maybe' (from row 42)"),
        (relabelled(1, 1), "only one"),
        (with_row("1,lots,1"), "row 42, column 'load': 'lots'"),
        (with_row("inf,2,1"), "row 42, column 'température'"),
        (with_row("1,2,1,1"), "row 42 has more cells"),
        (with_row('1,"2,1'), "row 42 opens a quotation"),
        (with_column("note", lambda k: '"' * (k in (5, 30))), "row 7 has a stray quote"),
        ("0.5,class\n1.5,other\n2.5,class\n", "needs a name in a header"),
        ("a b class\n1 2 0\n3 1\n", "row 3 lacks a cell"),
        ("fare,ticket class\n1,0\n2,1\n", "no column"),
        ("id,class\n1,0\n2,1\n", "id is an id"),
        ("a\tclass\n1,234\t0\n999\t1\n", "--decimal"),
        (b"PK\x03\x04", "save the table as CSV"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_a_bad_file_gets_its_cause(choose, content, cause):
    code, out, err = choose(content)
    assert (code, out) == (2, "")
    assert cause in err


def test_json_has_the_whole_grid(result):
    found = result(CLEAN)
    assert (found["version"], found["rows"]) == (1, 150)
    assert [row["alpha"] for row in found["rates"]] == [*(2.0**-k for k in range(1, 14)), 0]
    assert all(row["r_emp"] < row["bound"] <= 1 for row in found["rates"])
    for method, expected in found["methods"].items():
        assert expected.items() <= result(CLEAN, "--method", method).items()


def test_the_report_says_what_is_not_bounded(choose, tmp_path):
    code, out, _ = choose(CLEAN, "--plot", str(tmp_path / "rates.png"))
    text = " ".join(out.split())
    assert code == 0
    assert "If the rows are independent samples" in text
    assert "does not bound tomorrow's risk" in text
    assert (tmp_path / "rates.png").read_bytes().startswith(b"\x89PNG")
    assert choose(CLEAN, "--plot", str(tmp_path / "data.csv"))[0] == 2


def test_the_command_loads_no_prover():
    code = "import sys, vcforget.commands.main, vcforget.streams.choosing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"sympy", b"z3"} & {*loaded.split()}


@pytest.mark.parametrize("classes", [2, 3])
def test_labels_in_runs_are_pointed_out(choose, classes):
    for length, in_runs in ((20, True), (1, False)):
        rows = (f"{k * 37 % 101},{k // length % classes}" for k in range(200))
        assert ("labels come in runs" in choose("\n".join(["x,class", *rows]))[1]) == in_runs


def test_a_long_run_shows_in_a_log_how_far_it_is(choose, monkeypatch):
    lines = []

    @contextmanager
    def shown(line, logged_after):
        lines.append(line(logged_after))
        yield
        lines.append(line(9))

    monkeypatch.setattr(progress, "shown", shown)
    choose(CLEAN)
    assert lines == ["reading the file (5 s)", "150 of 150 rows learnt (9 s)"]
    counts = []
    choosing.run(np.zeros((100, 1000)), np.resize([1.0, -1.0], 100), done=counts.append)
    assert len(counts) > 2
