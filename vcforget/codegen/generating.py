"""`generate`: from an expression to a function in a form that is proved equal to it."""

import inspect
import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from importlib.util import find_spec
from itertools import groupby
from numbers import Rational
from typing import Any

import mpmath
import numpy as np
import sympy

from vcforget.codegen import proving, references, sampling, source
from vcforget.codegen.accuracy import Accuracy, measured
from vcforget.codegen.conditions import tests_of
from vcforget.codegen.forms import Form, size
from vcforget.codegen.libraries import ARRAYS, IN_SCIPY
from vcforget.codegen.operations import computed, fused_in, operation
from vcforget.codegen.pieces import pieces
from vcforget.codegen.programs import Program
from vcforget.codegen.runtime import MAX_DIGITS, Formula, Range, checked_digits, using_mpmath
from vcforget.codegen.source import Definition
from vcforget.codegen.stabilising import Choice, stabilised
from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.constructs import NotAnIntegerError
from vcforget.syntax.parser import parse_number
from vcforget.syntax.printing import as_latex, as_text
from vcforget.syntax.reading import Reading, read
from vcforget.syntax.sympy_bridge import as_expression
from vcforget.tactics.search.deciding import ContradictionError

MAX_SIZE, MAX_POINTS = 300, 100_000  # operations in an expression, and points to measure at
_DOUBLE = sys.float_info.max


def generate(
    expr: Any,
    given: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    *,
    name: str = "f",
    form: Any = None,
) -> "Generated":
    """A NumPy function for `expr`, in an accurate form that the kernel proves equal to it.

    `expr` and each of `given` are text or SymPy. Variables are real unless named in `integers`.
    With `form`, your own rearrangement is proved and used, and none is searched for. If `expr` is
    not proved to be defined on all of `given`, a `ValueError` is raised, with any `witness`.
    """
    reading = _read(expr, given, integers)
    expression, own = (
        reading.statement.claim.args[0],
        None if form is None else reading.number(form),
    )
    if size(expression) > MAX_SIZE:
        raise InputError(f"an expression may have {MAX_SIZE} operations, numbers and variables")
    try:
        return generated(
            expression, reading.statement.given, name=name, form=own, typed=reading.typed
        )
    except ContradictionError as error:
        raise InputError(reading.contradiction(error.culprits)) from None
    except RefusedError as error:
        raise proving.NotProvedError(str(error)) from None


def _read(expr: Any, given: Any, integers: Any) -> Reading:
    """As the left side of a claim, so that it is read just as `check` reads one."""
    if isinstance(expr, str):
        with suppress(NotAnIntegerError):
            parse_number(expr)  # so that an error points into the user's own text
        return read(f"({expr}) >= 0", given, integers)
    if isinstance(expr, Term) and expr.sort in (REAL, INT):
        return read(expr >= 0, given, integers)
    if not isinstance(expr, sympy.Expr):
        raise InputError(f"give an expression as text or in SymPy, not {type(expr).__name__}")
    return read(sympy.Ge(expr, 0, evaluate=False), given, integers)


def generated(
    expression: Term,
    given: Sequence[Term],
    *,
    name: str = "f",
    form: Term | None = None,
    names: Mapping[Term, str] | None = None,
    typed: Mapping[Term, str] | None = None,
    hints: Sequence[Fact] = (),
) -> "Generated":
    """`generate` for terms. `hints` are facts that may show it defined, or equal to `form`.

    `names` gives the first arguments, in order. `typed` words the hypotheses, for messages.
    """
    parts = [expression, *Statement(tuple(given), all_of()).hypotheses]
    parts += [] if form is None else [form]
    variables = dict.fromkeys([*(names or ()), *(v for t in parts for v in t.free)])
    called = {v: (names or {}).get(v, v.value) for v in variables}
    _require_computable(parts, called)
    if (name := source.identifier(name)) == "np":
        raise InputError("generated code needs the name np for NumPy: rename the function")
    known = proving.equality(expression, expression if form is None else form, given, hints)
    if form is None:
        choice = stabilised(known, list(tests_of(tuple(given))), hints)
    else:
        choice = Choice(Form(form), known, "In the given form, which is proved equal to it")
    if assumed := ", ".join(choice.certificate.assumptions):
        choice = replace(choice, remark=f"{choice.remark}, taking {assumed} on trust")
    return Generated(name, expression, choice, called, typed or {})


def _require_computable(terms: Sequence[Term], names: Mapping[Term, str]) -> None:
    for part in (part for t in terms for part in computed(t)):
        if (number := rational(part)) is not None and abs(number) > _DOUBLE:
            raise InputError("a constant is too large for a double")
        if operation(part)[0] in IN_SCIPY and find_spec("scipy") is None:
            raise InputError(f"{as_text(part)} needs SciPy: pip install scipy")
    spelled = [source.identifier(name) for name in names.values()]
    for name in spelled:
        if spelled.count(name) > 1:
            raise InputError(f"two variables would both be {name} in Python: rename one")


class Generated:
    """Call it with a number or an array for each variable, by name. Arrays broadcast.

    `remark` says whether the expression was rewritten, and `form` is what is computed.
    """

    def __init__(
        self,
        name: str,
        expression: Term,
        choice: Choice,
        names: Mapping[Term, str],
        typed: Mapping[Term, str],
    ) -> None:
        fused = ", ".join(fused_in(choice.form.term))
        self.remark = choice.remark + f". It uses {fused}" * bool(fused)
        self.rewritten = choice.form.term is not expression or bool(fused)
        self.program = Program(choice.form.term, [*names])
        self.original, self._choice, self._names = expression, choice, names
        self._statement = choice.certificate.statement
        self._needs = {p: typed.get(p) or as_text(p) for p in self._statement.hypotheses}
        self._arguments = [source.identifier(name) for name in names.values()]
        self.__name__, self.__doc__ = name, f"{as_text(expression)}\n\n{self.remark}."
        self.__signature__ = inspect.Signature(
            [inspect.Parameter(a, inspect.Parameter.KEYWORD_ONLY) for a in self._arguments]
        )

    def __call__(self, /, **values: Any) -> Any:
        return self._formula(*self._in_order(values))

    def unchecked(self, values: Mapping[Term, Any]) -> Any:
        """For grids that may leave the domain. Only the variables that it uses need a value."""
        used = self._choice.form.term.free
        arguments = (values[v] if v in used else 0 for v in self._names)
        return _in_numpy(self.program)(None, *arguments)

    @cached_property
    def source(self) -> str:
        """A module that defines the function, with its checks, and needs nothing of vcforget."""
        return source.module([self.definition])

    @property
    def form(self) -> Any:
        """What is computed, as SymPy arranges it. `source` has the order of operations."""
        return as_expression(self._choice.form.term)

    @cached_property
    def definition(self) -> Definition:
        whole = [a for a, v in zip(self._arguments, self._names, strict=True) if v.sort == INT]
        domain = [self._needs[p] for p in self._statement.given] + [f"whole {a}" for a in whole]
        about = f"For {'; '.join(domain) or 'all reals'}. {self.remark}."
        conditions = [
            (Program(all_of(*(test for test, _ in run)), [*self._names]), self._message(p))
            for p, run in groupby(tests_of(self._statement.given).items(), lambda pair: pair[1])
        ]
        paragraphs = [as_text(self.original), about]
        return Definition(
            self.__name__, self._arguments, whole, paragraphs, conditions, self.program
        )

    @cached_property
    def _formula(self) -> Formula:
        tests = [(_in_numpy(test), message) for test, message in self.definition.conditions]
        ranges = {
            name: Range(least=-_DOUBLE, most=_DOUBLE, whole=v.sort == INT)
            for v, name in self._names.items()
        }
        return Formula(_in_numpy(self.program), *tests, **ranges)

    def _message(self, hypothesis: Term) -> str:
        return f"{self.__name__} needs {self._needs[hypothesis]}"

    def mp(self, /, **values: Any) -> Any:
        """The value at exact numbers or decimal text, as an mpmath number that is good to `digits`.

        Without `digits` it is good to mpmath's working precision.
        """
        with using_mpmath:
            digits = checked_digits(self._option(values, "digits", None)) or mpmath.mp.dps
        exact = dict(zip(self._names, map(exactly, self._in_order(values)), strict=True))
        for v, value in exact.items():
            if v.sort == INT and value.denominator != 1:
                raise InputError(f"{self._names[v]} must be a whole number")
        for condition in self._needs:
            if not (holds := _holds(condition, exact)):
                unsure = ", which could not be decided here" * (holds is None)
                raise InputError(self._message(condition) + unsure)
        fitting = (
            f.term for within, f in pieces(self._choice.form) if _holds(all_of(*within), exact)
        )
        program = Program(next(fitting, self.original), [*exact])
        bits = math.ceil(digits * math.log2(10)) + 10
        ball, precision = references.enclosed(
            program, [*exact.values()], bits, most := 4 * bits + 2**15
        )
        with using_mpmath, mpmath.workdps(digits):
            if precision is not None:
                return mpmath.mpf(tuple(map(int, ball.mid().man_exp())))
            if abs(ball) * 2 ** (most // 2) < 1:
                return mpmath.mpf(0)  # no precision tells an exact 0 from its neighbours
        raise InputError(f"the value was not found with {most} bits")

    def accuracy(self, /, **ranges: Any) -> Accuracy:
        """The error at 1,000 seeded `points`, against mpmath on the expression as written.

        Give each variable as (low, high) or as one number, or give none, for all of `given`.
        """
        count = self._option(ranges, "points", 1000)
        if type(count) is not int or not 1 <= count <= MAX_POINTS:
            raise InputError(f"points must be a whole number in [1, {MAX_POINTS}], not {count!r}")
        tests = list(tests_of(self._statement.given))
        if not self._names:
            rows = np.empty((0, 1))
        elif ranges:
            box = dict(zip(self._names, map(span, self._in_order(ranges)), strict=True))
            rows = sampling.in_box(box, tests, count)
        else:
            rows = sampling.anywhere([*self._names], tests, count, seed=1)  # the search's is 0
        if not rows.shape[1]:
            raise InputError("no point was found in these ranges that satisfies `given`")
        return measured(self._formula, self.original, self._names, rows)

    def _option(self, values: dict[str, Any], name: str, default: Any) -> Any:
        return default if name in self._names.values() else values.pop(name, default)

    def _in_order(self, values: Mapping[str, Any]) -> list[Any]:
        spellings = zip(self._names.values(), self._arguments, strict=True)
        keys = [name if name in values else spelled for name, spelled in spellings]
        if odd := [key for key in values if key not in keys]:
            raise InputError(
                f"there is no argument {odd[0]}: there are {', '.join(keys) or 'none'}"
            )
        if missing := [key for key in keys if key not in values]:
            raise InputError(f"give {' and '.join(missing)}")
        return [values[key] for key in keys]

    def __repr__(self) -> str:
        head = f"{self.__name__}({', '.join(self._arguments)})"
        return f"<{head} = {as_text(self.original)}. {self.remark}>"

    def _repr_markdown_(self) -> str:
        lines = [
            f"$${as_latex(form.term)}"
            + rf"\quad\text{{if }} {as_latex(all_of(*within))}" * bool(within)
            + "$$"
            for within, form in pieces(self._choice.form)
        ]
        head = f"$${as_latex(self.original)}$$\n\n{self.remark}"
        return "\n\n".join([f"{head}:", *lines]) if self.rewritten else f"{head}."


def _in_numpy(program: Program) -> Callable[..., Any]:
    """Also for single numbers, since Python's floats raise where an unused piece overflows."""

    def run(_: Any, *values: Any) -> Any:
        with np.errstate(all="ignore"):
            result = program(ARRAYS, *map(np.asarray, values))
        return result if np.ndim(result) else float(result)

    return run


def _holds(condition: Term, exact: Mapping[Term, Fraction]) -> bool | None:
    verdicts = (Evaluator(bits).value(substitute(condition, exact), {}) for bits in (128, 4096))
    return next((verdict for verdict in verdicts if verdict is not None), None)


def exactly(value: Any) -> Fraction:
    try:
        if isinstance(value, str | Decimal) and "/" not in str(value):
            if abs(Decimal(value).adjusted()) <= MAX_DIGITS:
                return Fraction(Decimal(value))
        elif isinstance(value, mpmath.mpf):
            if value == 0 or abs(mpmath.mag(value)) <= 4 * MAX_DIGITS:
                return int(mpmath.sign(value)) * int(value.man) * Fraction(2) ** int(value.exp)
        elif isinstance(value, Rational) and not isinstance(value, bool):
            return Fraction(int(value.numerator), int(value.denominator))
        elif isinstance(value, str | float | np.floating):
            return Fraction(value if isinstance(value, str) else float(value))
    except (ArithmeticError, ValueError):
        pass
    raise InputError(f"{repr(value)[:80]} is not one finite number within 1e±{MAX_DIGITS}")


def span(value: Any) -> tuple[float, float]:
    finite = Range(least=-_DOUBLE, most=_DOUBLE)
    ends = finite.checked("a range's end", finite.as_array("a range's end", value))
    if ends.shape not in ((), (2,)) or ends.flat[0] > ends.flat[-1]:
        raise InputError(f"a range is (low, high) or one number, not {repr(value)[:80]}")
    return float(ends.flat[0]), float(ends.flat[-1])
