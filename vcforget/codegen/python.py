"""A term as Python statements that do its operations in the order written."""

from collections import Counter
from collections.abc import Mapping

from vcforget.derivations.setting import h
from vcforget.derivations.stable import STIRLING_REMAINDER
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import exp, log
from vcforget.kernel.terms import Term, subterms, variable
from vcforget.syntax.matching import match

_SUM, _PRODUCT, _SIGN, _ATOM = range(4)
_LONGEST = 44  # characters of a subexpression before it gets a line of its own
_x = variable("x")
# Each of these means exactly its pattern, and is computed without forming the inner part.
_PRIMITIVES = (
    (log(1 - _x), _x, "m.log1p(-{})", _ATOM, _ATOM),
    (1 - exp(_x), _x, "-m.expm1({})", _SIGN, _SUM),
    (STIRLING_REMAINDER, h, "m.stirling_remainder({})", _ATOM, _SUM),
)
_INFIX = {"add": ("+", _SUM), "sub": ("-", _SUM), "mul": ("*", _PRODUCT), "div": ("/", _PRODUCT)}
_RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_FUNCTIONS = {"exp": "exp", "log": "log", "sqrt": "sqrt", "max": "maximum", "min": "minimum"}


def statements(t: Term, names: Mapping[Term, str]) -> list[str]:
    """Lines that end by returning `t`, with `m` for the library of functions."""
    writer = _Writer(t, names)
    result, _ = writer.spelled(t)
    return [*writer.lines, f"return {result}"]


class _Writer:
    def __init__(self, whole: Term, names: Mapping[Term, str]) -> None:
        self.lines: list[str] = []
        self._names = dict(names)
        self._uses = Counter(arg for part in set(subterms(whole)) for arg in part.args)

    def _operand(self, t: Term, binding: int) -> str:
        if t not in self._names:
            text, own = self.spelled(t)
            if len(text) <= _LONGEST and (self._uses[t] == 1 or not t.free or len(text) < 12):
                return text if own >= binding else f"({text})"
            self._names[t] = f"part{len(self.lines) + 1}"
            self.lines.append(f"{self._names[t]} = {text}")
        return self._names[t]

    def spelled(self, t: Term) -> tuple[str, int]:
        if (number := rational(t)) is not None:
            if number.denominator == 1:
                return str(number), _ATOM if number >= 0 else _SIGN
            return f"m.ratio({number.numerator}, {number.denominator})", _ATOM
        for pattern, hole, template, own, inner in _PRIMITIVES:
            if (values := match(pattern, t, [hole])) is not None:
                return template.format(self._operand(values[hole], inner)), own
        match t.op, t.args:
            case "e" | "pi", []:
                return f"m.{t.op}", _ATOM
            case "neg", [x]:
                return f"-{self._operand(x, _ATOM)}", _SIGN
            case "pow", [x, y] if y.op == "number" and y.value.denominator == 1:
                return f"{self._operand(x, _ATOM)} ** {y.value}", _SIGN
            case "pow", [x, y]:
                return f"{self._operand(x, _ATOM)} ** {self._operand(y, _ATOM)}", _SIGN
            case op, [x, y] if op in _INFIX:
                symbol, own = _INFIX[op]
                return f"{self._operand(x, own)} {symbol} {self._operand(y, own + 1)}", own
            case op, [x, y] if op in _RELATIONS:
                return f"{self._operand(x, _SUM)} {_RELATIONS[op]} {self._operand(y, _SUM)}", _SUM
        arguments = ", ".join(self._operand(arg, _SUM) for arg in t.args)
        return f"m.{_FUNCTIONS[t.op]}({arguments})", _ATOM
