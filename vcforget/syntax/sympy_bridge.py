"""Terms to and from SymPy.

`as_sympy` and `as_term` keep a claim as it is written, and undo each other. `as_expression` lets
SymPy evaluate. A `Bridge` hands SymPy a problem, and arranges its answer as a person would write
it: that answer is a proposal until the kernel has checked it.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial, reduce

import sympy

from vcforget.errors import InputError
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import FALSE, PI, TRUE, E, function, log, sqrt
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, fresh, shape, term, variable
from vcforget.syntax import sympy_constructs
from vcforget.syntax import sympy_notation as notation
from vcforget.syntax.constructs import NOT_WHOLE, NotAnIntegerError
from vcforget.syntax.sizes import MAX_DEPTH, MAX_DIGITS, past_limits
from vcforget.syntax.sympy_notation import Expression, SortedSymbol, untouched
from vcforget.syntax.sympy_symbols import require_plain_index

_NAMES = (
    *("exp", "log", "floor", "ceiling", "cosh", "sinh", "tanh", "factorial", "binomial", "Abs"),
    *("Pow", "Max", "Min", "Eq", "Ne", "Lt", "Le", "Gt", "Ge", "And", "Or", "Not", "Implies"),
)
_CLASSES = {name.lower(): getattr(sympy, name) for name in _NAMES}
_OPS = {
    kind: op for table in (_CLASSES, notation.VALUES, notation.CLAIMS) for op, kind in table.items()
}
_CONSTANTS = {E: sympy.E, PI: sympy.pi, TRUE: sympy.true, FALSE: sympy.false}
_CONSTANT_TERMS = {e: t for t, e in _CONSTANTS.items()}
ARITHMETIC: dict[str, Callable[..., Expression]] = {
    "add": operator.add,
    "sub": operator.sub,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": operator.truediv,
}
_EVALUATING: dict[str, Callable[..., Expression]] = {**_CLASSES, **ARITHMETIC, "sqrt": sympy.sqrt}
_COMPARING = ("floor", "ceiling", "abs", "max", "min", "eq", "ne", "lt", "le", "gt", "ge")
_SOLVABLE = ("exp", "log", "factorial", "binomial", "abs", "pow", "sqrt", "max", "min", "e", "pi")
_REBUILT = ("sum", "series", "product", "integral", "choose")  # so that SymPy evaluates them
_TYPED_DIGITS = 12  # a float with more was probably computed, and so already rounded
_MINUS_ONE = sympy.S.NegativeOne


class UntranslatableError(InputError):
    """A SymPy expression for which there is no term."""


@lru_cache(maxsize=2**12)
def as_sympy(t: Term, *, indexed: bool = False) -> Expression:
    """The term unevaluated. Its integers are `Symbol(name, integer=True)`, its reals plain.

    A sequence is a function like any other, or if `indexed`, an `IndexedBase`.
    """
    write = partial(as_sympy, indexed=indexed)
    if t.op == "variable":
        return _symbol(t, integer=t.sort == INT or None)
    if t.op == "number" or t in _CONSTANTS:
        return as_expression(t)
    if (construct := sympy_constructs.spelled(t, write, indexed=indexed)) is not None:
        return construct
    args = [*map(write, _arguments(t))]
    if t.op in ARITHMETIC:
        return _arithmetic(t, args[0], args[-1])
    if t.op == "sqrt":
        return sympy.Pow(args[0], sympy.S.Half, evaluate=False)
    if t.op == "pow" and args[1] in (sympy.S.Half, _MINUS_ONE):  # not a root, nor a quotient
        args[1] = _bracketed(args[1])
    if t.op in ("and", "or", "max", "min"):
        return untouched(_CLASSES[t.op], *args)
    if t.op in _CLASSES:
        return _CLASSES[t.op](*args, evaluate=False)
    return untouched(_own_class(t), *args)


def _symbol(v: Term, **assumptions: bool | None) -> Expression:
    if v.sort not in (REAL, INT):
        return SortedSymbol(v.value, v.sort)
    return sympy.Symbol(v.value, **{name: True for name, held in assumptions.items() if held})


def _arguments(t: Term) -> tuple[Term, ...]:
    """SymPy's users tell variables by name, so a bound one must not share a free one's."""
    if t.op != "lambda":
        return t.args
    bound = fresh(t.args[0], t)
    return bound, t(bound)


def _own_class(t: Term) -> Expression:
    return (notation.CLAIMS if t.sort == BOOL else notation.VALUES)[t.op]


def _bracketed(e: Expression) -> Expression:
    """A sum of one term. It keeps a + (-b) from being read as a - b, and evaluates away."""
    return untouched(sympy.Add, e)


def _arithmetic(t: Term, x: Expression, y: Expression) -> Expression:
    """SymPy has only sums and products: `_Reader` undoes each of these spellings."""
    if t.op == "neg":
        return untouched(sympy.Mul, _MINUS_ONE, x)
    if t.op == "add":
        last = y if _subtracted(y) is None else _bracketed(y)
    elif t.op == "sub":
        last = -y if y.is_Rational and y > 0 else untouched(sympy.Mul, _MINUS_ONE, y)
    elif t.op == "mul":
        last = _bracketed(y) if _is_reciprocal(y) else y
    else:
        # Without brackets, SymPy prints x/(1/2) as x/1/2.
        misprinted = y.is_Mul or _is_reciprocal(y) or (y.is_Rational and not y.is_Integer)
        last = sympy.Pow(_bracketed(y) if misprinted else y, _MINUS_ONE, evaluate=False)
        if x is sympy.S.One:
            return last
    kind = sympy.Add if t.op in ("add", "sub") else sympy.Mul
    if kind is sympy.Mul and x is _MINUS_ONE:
        x = _bracketed(x)
    return untouched(kind, *(x.args if type(x) is kind else [x]), last)


def _subtracted(e: Expression) -> Expression | None:
    if e.is_Rational and e < 0:
        return -e
    return e.args[1] if e.is_Mul and e.args[:-1] == (_MINUS_ONE,) else None


def _is_reciprocal(e: Expression) -> bool:
    return type(e) is sympy.Pow and e.exp is _MINUS_ONE


@lru_cache(maxsize=2**12)
def as_expression(t: Term) -> Expression:
    """The term as SymPy evaluates it, in Symbols with no assumptions. So x/x becomes 1."""
    if t.op == "variable":
        return _symbol(t)
    if t in _CONSTANTS:
        return _CONSTANTS[t]
    if (number := rational(t)) is not None:
        return sympy.Rational(number.numerator, number.denominator)
    if (construct := sympy_constructs.spelled(t, as_expression, indexed=True)) is not None:
        return construct.func(*construct.args) if t.op in _REBUILT else construct
    args = [*map(as_expression, _arguments(t))]
    if t.op == "abs" or (t.op in _COMPARING and all(a.is_number for a in args)):
        # SymPy can get the sign of an irrational number wrong, and takes symbols as complex.
        return _CLASSES[t.op](*args, evaluate=all(a.is_Rational for a in args))
    if t.op in _EVALUATING:
        return _EVALUATING[t.op](*args)
    if t.op == "normal_tail":
        return notation.NormalTail(*args).doit(deep=False)
    if (
        t.op == "indicator"
        and sympy_constructs.is_numeric(t)
        and not args[0].has(notation.Operation)
    ):
        return sympy.Piecewise((1, args[0]), (0, True))
    return _own_class(t)(*args)


def as_term(e: Expression, integers: frozenset[str] = frozenset()) -> Term:
    """A user's object as it is written. Symbols are real, unless declared or named as integers."""
    return _Reader(integers).to_term(e)


def _exactly(number: Expression) -> Fraction:
    """A float is the decimal that it prints as: 0.1 is one tenth."""
    if number.is_Float and abs(Decimal(str(number)).adjusted()) < MAX_DIGITS:
        return Fraction(Decimal(str(number)))
    if number.is_Rational:
        return Fraction(int(number.p), int(number.q))
    raise UntranslatableError(f"a number may have {MAX_DIGITS} digits")


def _require_typed(number: Expression) -> None:
    """A verdict must be about the number that its author meant."""
    if number.is_Float:
        typed = Decimal(repr(float(number)))
        digits = len(typed.normalize().as_tuple().digits)
        if digits > _TYPED_DIGITS or not typed.is_finite() or typed != Decimal(str(number)):
            raise InputError(f"the float {number} may have been rounded: use Rational, or text")
    elif number.is_Rational and max(abs(number.p), number.q) >= 10**MAX_DIGITS:
        raise InputError(f"a number may have {MAX_DIGITS} digits")


class _Translator:
    """The one walk from SymPy to terms. A subclass spells symbols and arithmetic."""

    def to_term(self, e: Expression) -> Term:
        kind = type(e)
        if isinstance(e, sympy.Symbol):
            return self._variable(e)
        if e.is_Rational or e.is_Float:
            return term(_exactly(e))
        if e in _CONSTANT_TERMS:
            return _CONSTANT_TERMS[e]
        if kind is sympy.Add:
            return self._sum(e)
        if kind is sympy.Mul or (kind is sympy.Pow and self._is_quotient(e)):
            return self._quotient(e)
        if kind in (sympy.Sum, notation.MapsTo):
            return self._binder(e)
        if kind not in _OPS:
            raise UntranslatableError(f"{kind.__name__} is not part of the language of claims")
        args = self._parts(e.args)
        if kind is sympy.Pow and e.exp is sympy.S.Half:
            return sqrt(args[0])
        if kind is sympy.log and len(args) == 2:
            return log(args[0]) / log(args[1])
        if kind in (sympy.Max, sympy.Min):
            return reduce(partial(Term, _OPS[kind]), args)
        return args[0](args[1]) if _OPS[kind] == "apply" else Term(_OPS[kind], *args)

    def _parts(self, parts: Iterable[Expression]) -> list[Term]:
        return [*map(self.to_term, parts)]

    def _variable(self, symbol: Expression) -> Term:
        raise NotImplementedError

    def _sum(self, e: Expression) -> Term:
        raise NotImplementedError

    def _is_quotient(self, power: Expression) -> bool:
        raise NotImplementedError

    def _quotient(self, e: Expression) -> Term:
        raise NotImplementedError

    def _binder(self, e: Expression) -> Term:
        raise UntranslatableError(f"{e} has no closed form")


class _Reader(_Translator):
    """Keeps the order and the grouping, and holds a user's object to the limits of a claim."""

    def __init__(self, integers: frozenset[str]) -> None:
        self._integers = integers

    def to_term(self, e: Expression) -> Term:
        _require_typed(e)
        if type(e) in (sympy.Add, sympy.Mul, sympy.Max, sympy.Min) and len(e.args) > MAX_DEPTH:
            raise InputError(f"a sum or product may have {MAX_DEPTH} terms")
        try:
            result = sympy_constructs.meaning(e, self._integers, as_term)
            result = super().to_term(e) if result is None else result
        except MalformedError:
            raise NotAnIntegerError(NOT_WHOLE.format(e.func.__name__)) from None
        if (reason := past_limits(result)) is not None:
            raise InputError(reason)
        return result

    def _variable(self, symbol: Expression) -> Term:
        if isinstance(symbol, SortedSymbol):
            return variable(symbol.name, symbol.sort)
        whole = symbol.name in self._integers or symbol.is_integer
        return variable(symbol.name, INT if whole else REAL)

    def _sum(self, e: Expression) -> Term:
        result = self.to_term(e.args[0])
        for addend in e.args[1:]:
            taken = _subtracted(addend)
            result = (
                result + self.to_term(addend) if taken is None else result - self.to_term(taken)
            )
        return result

    def _is_quotient(self, power: Expression) -> bool:
        return _is_reciprocal(power)

    def _quotient(self, e: Expression) -> Term:
        if e.is_Pow:
            return 1 / self.to_term(e.base)
        negated = e.args[0] is _MINUS_ONE
        first, *rest = e.args[negated:]
        result = -self.to_term(first) if negated else self.to_term(first)
        for factor in rest:
            divides = _is_reciprocal(factor)
            other = self.to_term(factor.base if divides else factor)
            result = result / other if divides else result * other
        return result

    def _binder(self, e: Expression) -> Term:
        symbol, body = e.args
        require_plain_index(symbol, -sympy.oo, sympy.oo)
        names = self._integers - {symbol.name}
        return function(*sympy_constructs.bound(symbol, body, names, as_term))


class Bridge(_Translator):
    """Translates both ways. What SymPy cannot work with is hidden behind symbols.

    With `polynomial` that is all but arithmetic. The parts in `whole` are hidden too.
    """

    def __init__(
        self, *, polynomial: bool = False, positive: Iterable[Term] = (), whole: Iterable[Term] = ()
    ) -> None:
        self._whole, self._positive = tuple(whole), tuple(positive)
        self._shown = () if polynomial else _SOLVABLE
        self._symbols: dict[object, Expression] = {}
        self._terms: dict[Expression, Term] = {}

    def to_sympy(self, t: Term) -> Expression:
        if t in self._whole:
            return self._symbol(t)
        if rational(t) is not None:
            return as_expression(t)
        if (n := small_power(t)) is not None:
            return self.to_sympy(t.args[0]) ** n
        if t.op in ARITHMETIC or t.op in self._shown:
            return _EVALUATING[t.op](*map(self.to_sympy, t.args)) if t.args else _CONSTANTS[t]
        return self._symbol(t)

    def _symbol(self, t: Term) -> Expression:
        if (key := shape(t)) not in self._symbols:
            # Named by content, so that SymPy orders a sum the same way wherever it meets it.
            name = t.value if t.op == "variable" else f"~{key}"
            sign = {"positive": True} if t in self._positive else {"real": True}
            symbol = sympy.Symbol(name, integer=t.sort == INT or None, **sign)
            self._symbols[key], self._terms[symbol] = symbol, t
        return self._symbols[key]

    def read(self, e: Expression, variables: Mapping[str, Term]) -> Term:
        """An expression that is no claim, with its symbols found by name."""
        self._terms |= {symbol: variables[symbol.name] for symbol in e.free_symbols}
        return self.to_term(
            e.xreplace({x: sympy.Rational(_exactly(x)) for x in e.atoms(sympy.Float)})
        )

    def _variable(self, symbol: Expression) -> Term:
        if symbol not in self._terms:
            raise UntranslatableError(f"{symbol} stands for no term")
        return self._terms[symbol]

    def _sum(self, e: Expression) -> Term:
        addends = e.as_ordered_terms()
        first = next((addend for addend in addends if not _is_negated(addend)), addends[0])
        result = self.to_term(first)
        for addend in (addend for addend in addends if addend is not first):
            negated = _is_negated(addend)
            result = Term(
                "sub" if negated else "add", result, self.to_term(addend * (-1) ** negated)
            )
        return result

    def _is_quotient(self, power: Expression) -> bool:
        return bool(power.exp.is_Rational and power.exp < 0)

    def _quotient(self, e: Expression) -> Term:
        coefficient, rest = e.as_coeff_Mul()
        return self._product(coefficient, rest.as_ordered_factors())

    def _product(self, coefficient: Expression, factors: list[Expression]) -> Term:
        if not coefficient.is_Rational:
            raise UntranslatableError(f"{coefficient} is not an exact number")
        top, bottom = [term(abs(int(coefficient.p)))], [term(int(coefficient.q))]
        for factor in factors:
            if factor.is_Pow and self._is_quotient(factor):
                base, exponent = factor.as_base_exp()
                bottom.append(self.to_term(base**-exponent))
            else:
                top.append(self.to_term(factor))
        return quotient(top, bottom, negated=bool(coefficient < 0))


def _is_negated(e: Expression) -> bool:
    return bool(e.as_coeff_Mul()[0] < 0)


def product(factors: Iterable[Term]) -> Term:
    return reduce(operator.mul, [f for f in factors if f != term(1)] or [term(1)])


def quotient(top: Iterable[Term], bottom: Iterable[Term], *, negated: bool = False) -> Term:
    numerator, denominator = product(top), product(bottom)
    result = numerator if denominator == term(1) else numerator / denominator
    return -result if negated else result
