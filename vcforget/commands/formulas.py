"""Rewrites the modules of `vcforget.formulas` from the derivations. It is for developers."""

import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from vcforget.codegen.definitions import Definition, distinct, safe_sums
from vcforget.codegen.programs import Program
from vcforget.derivations.exporting import Argument, Formula
from vcforget.derivations.exports import FORMULAS
from vcforget.derivations.returned.guarantees import GUARANTEES
from vcforget.derivations.stable import rewritten
from vcforget.derivations.symbols import r_emp
from vcforget.files import write_atomically
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.proofs.steps import Step
from vcforget.proofs.support import UnavailableError
from vcforget.syntax.matching import match
from vcforget.syntax.printing import as_text

COMMAND = "python -m vcforget.commands.formulas"
_WIDTH = 100
_ABOUT = {
    "printed": "The paper's formulas as printed. They are not valid guarantees.",
    "repaired": "Formulas from the steps that hold.",
    "_parts": "Small formulas for the rates, the streams and the tuning of the bounds.",
}
_KEYWORDS = {"gt": "above", "ge": "least", "lt": "below", "le": "most"}


def sources() -> dict[str, str]:
    """The text of each module, by its file name."""
    return {
        f"{name}.py": _module(name, [f for f in FORMULAS if f.module == name]) for name in _ABOUT
    } | {"_guarantees.py": _guarantees()}


def _guarantees() -> str:
    """Each bound is computed as its step's claim writes it, so no other step stands between."""
    bounds = {each.step.id: each.computed for each in GUARANTEES}
    blocks, table = list[str](), ""
    for each in GUARANTEES:
        _standing(each.step)
        blocks += _guarantee(each.step.id, bounds)
        table += f'    "{each.step.id}": {_function_of(each.step.id)},\n'
    head = _docstring_of_module("The bound in the claim of each step that `Bound.step` can name.")
    imports = "from collections.abc import Callable\nfrom typing import Any"
    by_step = f"BY_STEP: dict[str, Callable[..., Any]] = {{\n{table}}}\n"
    return "\n\n\n".join([f"{head}\n{imports}", *dict.fromkeys(blocks), by_step])


def _guarantee(step: str, bounds: Mapping[str, Term]) -> Iterator[str]:
    """A bound that is the one for any weights, with terms for its variables, calls that one."""
    family, general = step.split(".")[1], re.sub(r"^bound\.\w+\.", "bound.weights.", step)
    values = match(bounds[general], bounds[step], bounds[general].free)
    if general == step or values is None:
        yield _code(_function_of(step), bounds[step])
        return
    arguments: list[str] = []
    for name, v in _arguments(bounds[general]).items():
        if values[v].op == "variable":
            arguments += _arguments(values[v])
        else:
            yield _code(f"_{family}_{name}", values[v])
            arguments.append(f"_{family}_{name}({', '.join(['m', *_arguments(values[v])])})")
    head = _code(_function_of(step), bounds[step]).splitlines()[0]
    yield head + "\n" + _listed(f"    return {_function_of(general)}(", ["m", *arguments], ")")


def _function_of(step: str) -> str:
    return "_" + step.replace(".", "_")


def _arguments(t: Term) -> dict[str, Term]:
    return {"r_emp" if v is r_emp else v.value: v for v in sorted(t.free, key=lambda v: v.value)}


def _code(name: str, t: Term) -> str:
    return Program(t, [*_arguments(t).values()]).code(name, [*_arguments(t)], typed=True)


def _docstring_of_module(about: str) -> str:
    return f'"""{about}\n\nGenerated from the derivations by `{COMMAND}`. Do not edit.\n"""\n'


def _module(name: str, formulas: Sequence[Formula]) -> str:
    public = not name.startswith("_")
    exported = sorted(f'"{f.name}{twin}"' for f in formulas for twin in ("", "_mp"))
    used = "Floats, Formula, Precise" if public else "Formula"
    head = [
        _docstring_of_module(_ABOUT[name]),
        "# ruff: noqa: E501\n",
        f"from typing import Any{', overload' if public else ''}\n",
        "from numpy.typing import ArrayLike\n",
        "from vcforget.codegen.arguments import Range",
        f"from vcforget.codegen.runtime import {used}\n",
        *[f"__all__ = [\n{textwrap.indent(textwrap.fill(', '.join(exported), 96), '    ')}\n]"]
        * public,
    ]
    return (
        "\n\n\n".join(
            ["\n".join(head).rstrip(), *(b for f in formulas for b in _blocks(f, public))]
        )
        + "\n"
    )


def _blocks(formula: Formula, public: bool) -> Iterator[str]:
    if not formula.step.ok:
        raise UnavailableError(f"{formula.step.id} is not proved: {formula.step.outcome.failure}")
    names, table = [a.name for a in formula.arguments], f"_{formula.name.upper()}"

    def signature(name: str, kind: str, result: str, *more: str) -> str:
        return _listed(
            f"def {name}(", ["*", *(f"{n}: {kind}" for n in names), *more], f") -> {result}:"
        )

    plain = signature(formula.name, "ArrayLike", "Any")
    about = _docstring(formula)  # which also requires that its steps have their verdicts
    if not public:
        about = f'    """{formula.summary} From {formula.source.id}."""'
    plain += f"\n{about}\n" + _listed(f"    return {table}(", names, ")")
    if public:
        kinds = (("float", "float"), ("ArrayLike", "Floats"))
        overloads = [f"@overload\n{signature(formula.name, *kind)} ..." for kind in kinds]
        yield "\n".join([*overloads, plain])
        twin = signature(f"{formula.name}_mp", "Precise", "Any", "digits: int | None = None")
        about = f'    """`{formula.name}` in mpmath, to `digits` or the working precision."""'
        yield f"{twin}\n{about}\n" + _listed(
            f"    return {table}.precisely(", ["digits", *names], ")"
        )
    else:
        yield plain
    ranges = [*map(_range, formula.arguments)]
    functions, fields = _definition(formula).code(f"_{formula.name}", names, ranges, typed=True)
    yield from [*functions, f"{table} = Formula{fields}"]


def _definition(formula: Formula) -> Definition:
    """The formula's step is what proves each stable form equal to the one that is written."""

    names = {argument.variable: argument.name for argument in formula.arguments}
    limits = [limit for argument in formula.arguments for limit in argument.limits]
    conditions = [  # also as written, since that is where a tie can be seen
        (distinct(rewritten(p)[0], p), message) for message, p in formula.conditions.items()
    ]
    form = rewritten(formula.original)[0]
    return Definition(names, [form], conditions, safe_sums(form, [*names], limits))


def _range(argument: Argument) -> str:
    limits = [f"{_KEYWORDS[limit.op]}={limit.args[1].value}" for limit in argument.limits]
    if not any(limit.op in ("gt", "ge") for limit in argument.limits):
        limits.insert(0, f"least={-sys.float_info.max}")  # or the range would start at 0
    whole = ["whole=True"] if argument.variable.sort == INT else []
    return f"Range({', '.join([*limits, *whole])})"


def _listed(opening: str, items: Iterable[str], closing: str) -> str:
    items, indent = list(items), " " * (len(opening) - len(opening.lstrip()))
    if len(line := opening + ", ".join(items) + closing) <= _WIDTH - len(" ..."):
        return line
    return f"{opening}\n{indent}    {', '.join(items)}\n{indent}{closing}"


def _docstring(formula: Formula) -> str:
    def wrapped(text: str, indent: int) -> str:
        margin = " " * indent
        return textwrap.fill(text, _WIDTH, initial_indent=margin, subsequent_indent=margin)

    symbols = ", ".join(
        f"{as_text(a.variable)} is `{a.name}`"
        for a in formula.arguments
        if as_text(a.variable) != a.name
    )
    paragraphs = [
        wrapped('"""' + formula.summary, 4),
        wrapped(as_text(formula.original), 8),
        *([wrapped(f"Here {symbols}.", 4)] if symbols else []),
        *(
            wrapped(f"In {formula.source.id}, {as_text(v)} stands for {as_text(meaning)}.", 4)
            for v, meaning in formula.meanings.items()
        ),
        wrapped(" ".join(["Standing:", *map(_standing, [formula.source, *formula.standing])]), 4),
    ]
    return "\n\n".join(paragraphs) + '\n    """'


def _standing(step: Step) -> str:
    if not step.ok or step.outcome.conditional_on:
        raise UnavailableError(f"{step.id} is {step.outcome.status}, or rests on an unproved step")
    return f"{step.id} ({step.title}) is {step.outcome.status}."


if __name__ == "__main__":
    for name, text in sources().items():
        write_atomically(Path(__file__).parents[1] / "formulas" / name, text)
        print(f"wrote vcforget/formulas/{name}")
