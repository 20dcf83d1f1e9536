"""`generate`: from an expression to a function in a form that is proved equal to it."""

import inspect
import io
import pickle
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import sympy

from vcforget.codegen import proving, sampling, source
from vcforget.codegen.accuracy import Accuracy, measured
from vcforget.codegen.arguments import Range
from vcforget.codegen.definitions import Definition, distinct, safe_sums, tests_of
from vcforget.codegen.forms import Form, size
from vcforget.codegen.operations import IN_SCIPY, computed, fused_in, operation
from vcforget.codegen.pieces import pieces
from vcforget.codegen.programs import Program
from vcforget.codegen.runtime import Formula
from vcforget.codegen.stabilising import Choice, stabilised
from vcforget.errors import InputError
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.constructs import NotAnIntegerError
from vcforget.syntax.parser import parse_number
from vcforget.syntax.printing import as_latex, as_text
from vcforget.syntax.reading import Reading, read
from vcforget.syntax.sympy_bridge import as_sympy
from vcforget.tactics.deciding import ContradictionError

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
    """A NumPy function for `expr`, right to a relative 1e-13 at every point of `given`.

    `expr` and each of `given` are text or SymPy. Variables are real unless named in `integers`.
    It computes a form that the kernel proves equal to `expr`: your own `form`, or else one that is
    searched for. If `expr` is not proved to be defined on all of `given`, a `ValueError` is raised,
    with any `witness`.
    """
    reading = _read(expr, given, integers)
    expression, own = (
        reading.statement.claim.args[0],
        None if form is None else reading.number(form),
    )
    if size(expression) > MAX_SIZE:
        raise InputError(f"an expression may have {MAX_SIZE} operations, numbers and variables")
    _require_identifiers([*reading.statement.variables, *(() if own is None else own.free)])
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
    _require_computable(parts)
    name = source.identifier(name)
    known = proving.equality(expression, expression if form is None else form, given, hints)
    if form is None:
        choice = stabilised(known, list(tests_of(tuple(given))), hints)
    else:
        choice = Choice(Form(form), known, "In the given form, which is proved equal to it")
    if assumed := ", ".join(choice.certificate.assumptions):
        choice = replace(choice, remark=f"{choice.remark}, taking {assumed} on trust")
    return Generated(name, expression, choice, called, typed or {})


def _require_computable(terms: Sequence[Term]) -> None:
    for part in (part for t in terms for part in computed(t)):
        if (number := rational(part)) is not None and abs(number) > _DOUBLE:
            raise InputError("a constant is too large for a double")
        if operation(part)[0] in IN_SCIPY and find_spec("scipy") is None:
            raise InputError(f"{as_text(part)} needs SciPy: pip install scipy")


def _require_identifiers(variables: Sequence[Term]) -> None:
    spelled = [source.identifier(v.value) for v in distinct(*variables)]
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
        statement, form = choice.certificate.statement, choice.form.term
        fused = ", ".join(fused_in(form))
        self.remark = choice.remark + f". It uses {fused}" * bool(fused)
        self.rewritten = form is not expression or bool(fused)
        self.original, self._names = expression, names
        self._pieces = [(within, piece.term) for within, piece in pieces(choice.form)]
        tests, words = (
            tests_of(statement.given),
            {p: typed.get(p) or as_text(p) for p in statement.given},
        )
        self._tests = list(tests)
        self.definition = Definition(
            names,
            distinct(form, expression),
            [([test], f"{name} needs {words[p]}") for test, p in tests.items()],
            safe_sums(form, [*names], self._tests),
        )
        domain = [*words.values(), *(f"whole {a}" for v, a in names.items() if v.sort == INT)]
        self.paragraphs = [
            as_text(expression),
            f"For {'; '.join(domain) or 'all reals'}. {self.remark}.",
        ]
        self.__name__, self.__doc__ = name, "\n\n".join(self.paragraphs)
        with suppress(ValueError):  # a rederived bound may have any name for an argument
            kind = inspect.Parameter.KEYWORD_ONLY
            self.__signature__ = inspect.Signature(
                [inspect.Parameter(a, kind) for a in self._arguments]
            )

    def __call__(self, /, **values: Any) -> Any:
        return self.formula(*self._in_order(values))

    @cached_property
    def formula(self) -> Formula:
        return self.definition.formula()

    @cached_property
    def _arguments(self) -> list[str]:
        return [*map(source.identifier, self._names.values())]

    @cached_property
    def source(self) -> str:
        """A module that defines the function, with its checks, and needs nothing of vcforget."""
        return source.module({self.__name__: (self.definition, self.paragraphs)})

    @property
    def code(self) -> str:
        """The few lines of `source` that compute `form`, in an arithmetic `m`."""
        program = Program(self.definition.forms[0], [*self._names], self.definition.safe)
        return program.code(self.__name__, self._arguments)

    @property
    def form(self) -> Any:
        """What is computed, in SymPy but not simplified by it."""
        form = as_sympy(self.definition.forms[0])
        with sympy.evaluate(False):
            return form.xreplace({v: sympy.Symbol(v.name) for v in form.free_symbols})

    def mp(self, /, **values: Any) -> Any:
        """The value at exact numbers or decimal text, as an mpmath number that is good to `digits`.

        Without `digits` it is good to mpmath's working precision.
        """
        digits = self._option(values, "digits", None)
        return self.formula.precisely(digits, *self._in_order(values))

    def accuracy(self, /, **ranges: Any) -> Accuracy:
        """The error at 1,000 seeded `points`, against mpmath on the expression as written.

        Give each variable as (low, high) or as one number, or give none, for all of `given`.
        """
        count = self._option(ranges, "points", 1000)
        if type(count) is not int or not 1 <= count <= MAX_POINTS:
            raise InputError(f"points must be a whole number in [1, {MAX_POINTS}], not {count!r}")
        if not self._names:
            rows = np.empty((0, 1))
        elif ranges:
            box = dict(zip(self._names, map(span, self._in_order(ranges)), strict=True))
            rows = sampling.in_box(box, self._tests, count)
        else:
            rows = sampling.anywhere(
                [*self._names], self._tests, count, seed=1
            )  # the search's is 0
        if not rows.shape[1]:
            raise InputError("no point was found in these ranges that satisfies `given`")
        return measured(self.formula, self.original, self._names, rows)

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
            f"$${as_latex(form)}"
            + rf"\quad\text{{if }} {as_latex(all_of(*within))}" * bool(within)
            + "$$"
            for within, form in self._pieces
        ]
        head = f"$${as_latex(self.original)}$$\n\n{self.remark}"
        return "\n\n".join([f"{head}:", *lines]) if self.rewritten else f"{head}."

    def __reduce__(self) -> tuple[Any, ...]:
        """Without its compiled code, which is made again when it is first called."""
        state = {key: value for key, value in vars(self).items() if key != "formula"}
        _TermPickler(file := io.BytesIO()).dump(state)
        return _unpickled, (file.getvalue(),)


class _TermPickler(pickle.Pickler):
    """A term refuses to be copied, so it is built again through its constructor's checks."""

    def reducer_override(self, t: Any) -> Any:
        if not isinstance(t, Term):
            return NotImplemented
        sort = t.sort if t.op == "variable" else REAL
        return partial(Term, value=t.value, sort=sort), (t.op, *t.args)


def _unpickled(state: bytes) -> Generated:
    function = Generated.__new__(Generated)
    vars(function).update(pickle.loads(state))
    return function


def span(value: Any) -> tuple[float, float]:
    ends = Range(least=-_DOUBLE).checked("a range's end", value)
    if ends.shape not in ((), (2,)) or ends.flat[0] > ends.flat[-1]:
        raise InputError(f"a range is (low, high) or one number, not {repr(value)[:80]}")
    return float(ends.flat[0]), float(ends.flat[-1])
