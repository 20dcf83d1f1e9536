"""Text as it was typed: its tree, where an error lies in it, and what Python would misread."""

import ast
import re
import warnings
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from typing import Any, NoReturn, TypeVar

from vcforget.errors import InputError
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, term
from vcforget.syntax.constructs import End
from vcforget.syntax.known import COUNTS
from vcforget.syntax.sizes import MAX_DIGITS, MAX_LENGTH
from vcforget.syntax.spelling import masked, respelled

_DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?")
_MISLEADING = (  # Python reads each of these, but not as it was meant
    (r"(#)", "# has no meaning in a claim"),
    (r"^(?=.*\b(?:and|or|not)\b).*([&|]) ?[(~A-Z]", "use & and |, or else and, or and not"),
    (r"([ʰ-ʸˠ-ˤᴬ-ᵡᶜᶠᶻⁱⁿ])", "write a power with ^"),
    (r"(?<!\w)([₀-₉])", "a subscript is part of a name, as in β₁"),
)
_Built = TypeVar("_Built")


def _on_one_line(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"a claim must be text or a SymPy relation, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise InputError(f"a claim may have {MAX_LENGTH} characters, and this has {len(text)}")
    lines = text.lstrip("\ufeff").strip().splitlines()
    if 0 in accumulate(line.count("(") - line.count(")") for line in lines[:-1]):
        raise InputError("a claim may run over several lines only inside brackets")
    return " ".join(" ".join(lines).split())


class TypedText:
    def __init__(self, text: str) -> None:
        self._spelling = respelled(_on_one_line(text))
        self._text = self._spelling.python

    def tree(self) -> ast.expr:
        if not self._text:
            raise InputError("the claim is empty")
        for pattern, reason in _MISLEADING:
            if found := re.search(pattern, self._text):
                self._fail_at(found.start(1), reason)
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(masked(self._text), mode="eval").body
        except SyntaxError as error:
            column = (error.offset or len(self._text) + 1) - 1
            raise InputError(self._spelling.pointing(column, error.msg, hint=True)) from None
        except (ValueError, RecursionError, MemoryError) as error:
            self._fail_at(0, f"this cannot be read ({error})")

    def _fail_at(self, column: int, reason: str, kind: type[InputError] = InputError) -> NoReturn:
        raise kind(self._spelling.pointing(column, reason)) from None

    def _fail(self, node: ast.expr, reason: str, kind: type[InputError] = InputError) -> NoReturn:
        self._fail_at(self._column(node), reason, kind)

    def _column(self, node: ast.expr) -> int:
        return len(self._text.encode()[: node.col_offset].decode())

    def _refuse_factorial_sign(self, node: ast.expr, left: End, right: End) -> None:
        """n!=6 is n ≠ 6 to Python. No factorial is 0, and only a whole number has one."""
        after = self._text.encode()[node.end_col_offset :].decode().lstrip(")")
        if after.startswith("!=") and isinstance(left, Term) and right is not term(0):
            whole = (v.sort == INT or v.value.lower() in COUNTS for v in left.free)
            if any(whole) or self._as_typed(node)[-1].isdigit() or after[2:3] == " ":
                column = len(self._text) - len(after)
                self._fail_at(column, "write a != b with spaces, or factorial(a) = b")

    def _as_typed(self, node: ast.expr) -> str:
        """Python has already rounded 0.1 to a float, and made one name of ℓ and l."""
        return self._text.encode()[node.col_offset : node.end_col_offset].decode()

    def _literal(self, node: ast.expr) -> Term:
        digits = self._as_typed(node).replace("_", "")
        if (found := _DECIMAL.fullmatch(digits)) is None:
            self._fail(node, "write numbers in decimal")
        if len(digits) > MAX_DIGITS or abs(int(found[2] or 0)) > MAX_DIGITS:
            self._fail(node, f"a number may have {MAX_DIGITS} digits")
        return term(Fraction(digits))

    def _meaning(self, node: ast.expr, build: Callable[..., _Built], *parts: Any) -> _Built:
        """A construct knows what is wrong with its parts, and not where they were typed."""
        try:
            return build(*parts)
        except InputError as error:
            error.args = (self._spelling.pointing(self._column(node), str(error)),)
            raise

    def _refuse_p_sub_i(self, body: ast.expr) -> None:
        """A term that has i only as a subscript is about sequences, and pi looks like one."""
        indices = {x for e in ast.walk(body) if isinstance(e, ast.Subscript) for x in ast.walk(e)}
        names = {x.id: x for x in ast.walk(body) if isinstance(x, ast.Name) and x not in indices}
        if "pi" in names and "i" not in names:
            self._fail(names["pi"], "write p[i] for a term of a sequence, or π for the number")

    def _names_in(self, *nodes: ast.expr) -> set[str]:
        return {self._as_typed(x) for n in nodes for x in ast.walk(n) if isinstance(x, ast.Name)}

    def _stem(self, node: ast.expr) -> str:
        return self._as_typed(node.value if isinstance(node, ast.Subscript) else node)
