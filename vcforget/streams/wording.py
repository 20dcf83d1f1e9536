"""The report of `vcforget choose`, for a person."""

import math
import textwrap
from collections.abc import Iterator
from typing import Any

from vcforget.streams.selection import MEMORY

METHOD_NAMES = {
    "leader": "fewest recent errors",
    "hedge": "a mixture of the rates",
    "printed": "equation 9, as printed",
    "valid": "equation 9, valid bound",
}
_CONVENTIONS = {
    "keep": "1 − α, the factor on older weights; the λ of RLS",
    "half_life": "rows",
    "span": "rows; also the effective sample size",
    "center_of_mass": "rows; the mean age",
    "time_constant": "rows",
}


def as_fraction(alpha: float) -> str:
    return f"1/{1 / alpha:g}" if alpha else "0"


def _upwards(bound: float) -> str:
    return "vacuous" if bound >= 1 else f"{math.ceil(bound * 1000) / 1000:.1%}"


def wrapped(text: str) -> str:
    return textwrap.fill("".join(c if c.isprintable() else " " for c in text), 92)


def source(found: dict[str, Any]) -> str:
    """The sheet that was read, and the order that its rows were taken to have."""
    sheet = f" in sheet {found['sheet']!r}" if found["sheet"] else ""
    by = f" by {found['ordered_by']!r}" if found["ordered_by"] else ""
    return f"{sheet}, {found['order']}{by}"


def _data(found: dict[str, Any]) -> Iterator[str]:
    classes = " or ".join(found["classes"]) or "a number"
    yield wrapped(f"{found['rows']:,} rows{source(found)}. Label: {found['label']} ({classes}).")
    yield wrapped(f"Features: {', '.join(found['features'])}.")
    if categories := ", ".join(found["categories"]):
        yield wrapped(f"Taken as categories: {categories}.")
    if left_out := [f"{name} ({why})" for name, why in found["left_out"].items()]:
        yield wrapped(f"Left out: {', '.join(left_out)}.")
    if outgrown := ", ".join(found["outgrown"]):
        yield wrapped(f"Poorly used, since the first rows did not show their range: {outgrown}.")
    if found["empty_cells"]:
        taken = "lower than any number" if found["classes"] else "the mean of those above it"
        yield f"Empty cells, each taken as {taken}: {found['empty_cells']:,}."
    if found["unlabelled_rows"]:
        yield f"Rows without a label, which were skipped: {found['unlabelled_rows']:,}."


def _rate(found: dict[str, Any]) -> Iterator[str]:
    likeliest = "Likeliest rate" if found["method"] == "hedge" else "Rate"
    by = METHOD_NAMES[found["method"]] if found["classes"] else "least recent squared error"
    yield f"{likeliest} for the next row, by {by}:"
    meaning = "the weight of the newest row" if found["alpha"] else "no forgetting"
    yield f"  {'alpha':<16}{found['alpha']:<12.6g}{meaning}"
    for name, unit in _CONVENTIONS.items():
        value = "endless" if found[name] is None else f"{found[name]:.6g}"
        yield f"  {name.replace('_', ' '):<16}{value:<12}{unit}"


def _grid(found: dict[str, Any]) -> Iterator[str]:
    yield "The best stump on a grid of thresholds, by rate. Each row is predicted, then learnt."
    yield f"  {'α':>7}{'error':>9}{'R_emp':>9}{'certified':>11}{'printed (7), not valid':>25}"
    for row in found["rates"]:
        yield (
            f"  {as_fraction(row['alpha']):>7}{row['prequential_error']:>9.1%}{row['r_emp']:>9.1%}"
            f"{_upwards(row['bound']):>11}{row['printed_not_valid']:>25.1%}"
            + "   ← chosen"
            * (row["alpha"] == found["alpha"])
        )


def _errors(found: dict[str, Any]) -> Iterator[str]:
    yield "A vote of the stumps for each pair of classes. Each row is predicted, then learnt."
    yield f"  {'α':>7}{'error':>9}"
    for row in found["rates"]:
        mark = "   ← chosen" * (row["alpha"] == found["alpha"])
        yield f"  {as_fraction(row['alpha']):>7}{row['prequential_error']:>9.1%}{mark}"
    yield "There is no certified bound and no equation 9: they are proved for two classes only."


def _squared_errors(found: dict[str, Any]) -> Iterator[str]:
    first = found["unscored_rows"]
    yield f"Least squares, by rate. Each row after the first {first} is predicted, then learnt."
    yield f"  {'α':>7}{'λ':>11}{'mean squared error':>21}"
    for row in found["rates"]:
        mark = "   ← chosen" * (row["alpha"] == found["alpha"])
        rate = f"{as_fraction(row['alpha']):>7}{1 - row['alpha']:>11.6f}"
        yield f"  {rate}{row['prequential_error']:>21.5g}{mark}"
    yield f"{'Choosing again at each row':<30}{found['prequential_error']:>11.5g}"
    yield f"{'Just repeating the last label':<30}{found['repeat_last_label_error']:>11.5g}"
    yield ""
    yield "There is no certified bound: none is proved for least squares."


def _methods(found: dict[str, Any]) -> Iterator[str]:
    yield f"{'Choosing again at each row by':<30}{'error':>8}   α now"
    for name, method in found["methods"].items():
        words = METHOD_NAMES[name]
        yield f"  {words:<28}{method['prequential_error']:>8.1%}   {as_fraction(method['alpha'])}"
    yield f"{'Just repeating the last label':<30}{found['repeat_last_label_error']:>8.1%}"


def _guarantees(found: dict[str, Any]) -> Iterator[str]:
    regret = found["methods"]["hedge"]["regret_bound"]
    yield wrapped(
        f"The mixture's error is sure to be at most {math.ceil(regret * 1000) / 10:.1f} points "
        "above the best fixed rate's (Theorem H, which holds on any sequence of rows). That is for "
        "the expected error of a rate drawn from the mixture, and not for its majority vote."
    )
    yield ""
    yield wrapped(
        f"The recent error of --method {found['method']}, fading by 1/{MEMORY} a row, is "
        f"{found['recent_error']:.1%}, and its bound is {_upwards(found['recent_error_bound'])} "
        f"(Theorem M). With probability at least 1 − {found['delta']:g}, even if the rows depend "
        "on each other, that bounds the weighted average of the chances of error that those "
        "predictions had, each given the rows before it. It does not bound the next row's."
    )


def _certificate(found: dict[str, Any]) -> Iterator[str]:
    best = min(reversed(found["rates"]), key=lambda row: row["bound"])
    text = f"The certified bound at the chosen rate is {_upwards(found['bound'])}"
    if best["bound"] < found["bound"]:
        text += f"; the least is {_upwards(best['bound'])}, at α = {as_fraction(best['alpha'])}"
    yield wrapped(
        f"{text}. If the rows are independent samples, then with probability at least "
        f"1 − {found['delta']:g}, at all these rates at once, the weighted average of the stump's "
        "PAST risks is within its bound. It does not bound tomorrow's risk, or the errors above."
    )


def _runs(found: dict[str, Any]) -> Iterator[str]:
    yield wrapped(
        "Here the labels come in runs. Unless drift alone explains that, the rows are not "
        "independent. A certified bound then does not apply, and a low error may only mean that "
        "a fast rate repeats the last label."
    )


def in_words(found: dict[str, Any]) -> str:
    parts = [_data, _rate]
    if not found["classes"]:
        parts.append(_squared_errors)
    else:
        parts += [_errors, _methods] if found["bound"] is None else [_grid, _methods, _certificate]
        parts += [_runs, _guarantees] if found["labels_come_in_runs"] else [_guarantees]
    return "\n\n".join("\n".join(part(found)) for part in parts)
