"""A log of losses gives the right risk, or an error that names the flag that settles the doubt."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pytest import approx  # noqa: PT013

from vcforget.commands.main import main
from vcforget.errors import InputError
from vcforget.streams import tables

DATA = Path(__file__).parent / "data" / "tables"
LOSSES = np.random.default_rng(0).random(150).round(3)
COUNT, DAYS = np.arange(150), pd.date_range("2023-11-05", periods=150)
HOURS = pd.date_range("2023-12-28", periods=150, freq="h")
ALONE = "loss\n" + "".join(f"{x}\n" for x in LOSSES)


def log(**columns):
    return pd.DataFrame({**columns, "loss": LOSSES})


@pytest.fixture
def read(tmp_path):
    def values(content, name=None, **options):
        text = content if isinstance(content, str) else content.to_csv(index=False)
        (path := tmp_path / "log.csv").write_bytes(text.encode())
        return tables.read_column(path, name, **options).values

    return values


@pytest.mark.parametrize(
    ("name", "cause", "flags", "risk"),
    [
        ("semicolons.csv", None, "", 0.506),
        ("one_column_gaps.csv", None, "", 0.424),
        ("title.csv", None, "", 0.497),
        ("total_row.csv", "row 402", "--skip-rows 402", 0.497),
        ("average_row.csv", "row 402", "--skip-rows 402", 0.497),
        ("two_periods.xlsx", "--sheet which is meant: 'H1', 'H2'", "--sheet h2", 0.501),
        *(
            (f"falling_{kind}.csv", "--newest-first or --oldest-first", "--newest-first", 0.497)
            for kind in ("german_date", "seconds", "split_date", "syslog")
        ),
    ],
)
def test_logs_that_were_misread(capsys, name, cause, flags, risk):
    command = ["risk", str(DATA / name), "--half-life", "30", "--json"]
    command += ["--column", "loss"] * name.startswith("falling")
    if cause:
        assert main(command) == 2
        assert cause in capsys.readouterr().err
    assert main([*command, *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out)["weighted_risk"] == approx(risk, abs=5e-4)


def test_the_report_says_what_was_read(capsys):
    command = ["choose", str(DATA / "with_pivot.xlsx"), "--label", "class"]
    assert main(command) == 2
    assert "'Data', 'Pivot'" in capsys.readouterr().err
    assert main([*command, "--sheet", "Data"]) == 0
    assert "400 rows in sheet 'Data', oldest first by 'date'" in capsys.readouterr().out


def test_a_sheet_of_notes_is_no_doubt(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "log.xlsx") as writer:
        pd.DataFrame({"Notes": ["none"]}).to_excel(writer, sheet_name="About", index=False)
        pd.DataFrame().to_excel(writer, sheet_name="Sheet2")
        log(day=DAYS).to_excel(writer, sheet_name="Log", index=False, startrow=1, startcol=1)
    for name in (None, "loss"):
        assert_array_equal(tables.read_column(path, name).values, LOSSES)


STEPS = log(step=COUNT).to_csv(index=False)
ORDINARY = {
    "alone": ALONE,
    "decimal commas alone": ALONE.replace(".", ","),
    "a name with a space": ALONE.replace("loss", "val loss"),
    "a title alone": "Model losses\n" + ALONE,
    "a title with a year": "Losses 2024\n\n" + ALONE,
    "double spacing": ALONE.replace("\n", "\r\r\n"),
    "blank lines at the end": ALONE + "\n\n\n",
    "a series": pd.Series(LOSSES).to_csv(),
    "a title with a comma": "Losses, by step\n" + STEPS.replace(",", ";").replace(".", ","),
    "a comma in a name": STEPS.replace(",", ";").replace(".", ",").replace("loss", "loss, mean"),
    "a title of more cells than the header": "Losses, model A, final\n" + STEPS,
    "details of the export": "Model,resnet\nEpochs,150\n\n" + STEPS,
    "a date under the title": "Losses\n2024-01-05\n" + STEPS,
    "comments": "# Exported: 2024-01-13\n# Model: v2\n" + STEPS,
    "a line for Excel": "sep=;\n" + STEPS.replace(",", ";"),
    "two rows of names": "Run,Result\n" + STEPS,
    "units": STEPS.replace("loss\n", "loss\n,-\n"),
    "a footer": STEPS + "\nExported by the monitor\n",
    "a total with no value": STEPS + "Total,\n",
    "aligned": log(step=COUNT).to_string(index=False),
    "bars": STEPS.replace(",", " | "),
    "times with spaces": log(when=HOURS),
    "times with zones": log(when=HOURS.tz_localize("Europe/Berlin")),
    "American times": log(when=HOURS.strftime("%m/%d/%Y %I:%M %p"))[::-1],
    "a category that is called average": log(rating=np.resize(["poor", "average"], 150)),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_log_needs_no_flag(read, name):
    assert_array_equal(read(ORDINARY[name]), LOSSES)


@pytest.mark.parametrize("gap", ["", '""', "NA", "nan"])
def test_a_gap_in_one_column_is_kept(read, gap):
    assert_array_equal(read(f"loss\n1\n{gap}\n{gap}\n0\n1\n"), [1, np.nan, np.nan, 0, 1])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("who,loss\nNorth,1\nSouth,NA\nNorth,0\nSouth,1\nNorth,1", [1, np.nan, 0, 1, 1]),
        ("who,loss\nNorth,-\nSouth,1\nNorth,0", [np.nan, 1, 0]),
        ("note,loss\na,1\n,0\nb,0\nc,1\nd,1", [1, 0, 0, 1, 1]),
        ("loss,who\nNA,North\n,South\n1,North", [np.nan, np.nan, 1]),
        ("wrong\nno\nyes\nno", [0, 1, 0]),
    ],
    ids=range(5),
)
def test_no_early_row_is_taken_for_the_header(read, text, values):
    assert_array_equal(read(text), values)


CLOCKS = {
    "a count": {"n": COUNT},
    "seconds": {"Sekunden": COUNT * 1.37},
    "seconds in rough order": {"sec": COUNT + 1.2 * (COUNT % 9 == 0)},
    "serial dates": {"Tag": 45000 + COUNT},
    "a split date": {"Jahr": DAYS.year, "Monat": DAYS.month, "Tag": DAYS.day},
    "days of the month": {"jour": DAYS.day},
    "a time of day": {"Uhrzeit": HOURS.strftime("%H:%M")},
    "syslog": {"at": HOURS.strftime("%b %d %H:%M:%S")},
    "weeks": {"week": pd.date_range("2020", periods=150, freq="W").strftime("%G-W%V")},
    "foreign months": {"wann": DAYS.strftime("%d. Mär %Y").str.replace("Mär", "Brumaire")},
    "checkpoints": {"file": [f"ckpt_{k}.pt" for k in COUNT]},
    "epochs": {"epoch": COUNT // 10},
}


@pytest.mark.parametrize("name", CLOCKS)
def test_whatever_falls_like_a_clock_is_a_question(read, name):
    frame = log(**CLOCKS[name])
    assert_array_equal(read(frame, "loss"), LOSSES)
    for text in (frame[::-1], frame[::-1].reset_index(drop=True).to_csv()):
        with pytest.raises(InputError, match="--newest-first or --oldest-first"):
            read(text, "loss")
        assert_array_equal(read(text, "loss", newest_first=True), LOSSES)


def test_a_log_that_was_sorted_by_its_losses_is_a_question(read):
    with pytest.raises(InputError, match="'step' is not in time order"):
        read(log(step=COUNT).sort_values("loss"), "loss")


def test_a_caption_among_other_numbers_is_a_question(read):
    with pytest.raises(InputError, match="row 152"):
        read(log(accuracy=LOSSES[::-1]).to_csv(index=False) + "Gesamt,0.7\n", "loss")


def test_what_falls_as_a_model_learns_is_no_clock(read):
    falling = {"train_loss": 1 / (1 + COUNT), "lr": 0.5 ** (COUNT // 30)}
    for frame in (log(**falling), log(epoch=COUNT, epsilon=0.99**COUNT)):
        assert_array_equal(read(frame, "loss"), LOSSES)


TOTAL, MEAN = f"{LOSSES.sum():.2f}", f"{LOSSES.mean():.3f}"
NAMED = log(sample=[f"img{k * 37 % 151}" for k in COUNT]).to_csv(index=False)
SUMMARIES = {
    "in any language": (STEPS + "Mittelwert,0.5\n", [152]),
    "with no caption": (STEPS + "\n,0.5\n", [153]),
    "with a count": (log(day=DAYS).to_csv(index=False) + f"All (150 days),{MEAN}\n", [152]),
    "several": (STEPS + "Min,0\nMax,1\n", [152, 153]),
    "on top": (STEPS.replace("loss\n", "loss\nTotal,70\n"), [2]),
    "in the middle": (STEPS.replace("\n70,", "\nSubtotal,35\n70,"), [72]),
    "beside names": (NAMED + "Average,0.5\n", [152]),
    "a foreign one beside names": (NAMED + f"Summe,{TOTAL}\n", [152]),
    "a bare sum": (f"{ALONE}{TOTAL}\n", [152]),
    "a bare mean": (f"{ALONE}{MEAN}\n", [152]),
}


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_summary_is_not_a_loss(read, name):
    text, rows = SUMMARIES[name]
    with pytest.raises(InputError, match=f"--skip-rows {' '.join(map(str, rows))},"):
        read(text)
    assert_array_equal(read(text, skip_rows=rows), LOSSES)
    assert len(read(text, all_rows=True)) == 150 + len(rows)
