"""Finding, matching and replacing parts of terms."""

from collections.abc import Collection
from functools import lru_cache

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import bounded
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import BOOL, INT, REAL, fits
from vcforget.kernel.terms import Term, shape

INEQUALITIES = ("lt", "le", "gt", "ge")
COMPARISONS = (*INEQUALITIES, "eq", "ne")
_TRANSPARENT = (
    *COMPARISONS,
    *("add", "sub", "neg", "mul", "div", "abs", "max", "min", "indicator", "choose"),
    *("and", "or", "not", "implies", "variable", "number"),
)


def is_atom(t: Term) -> bool:
    """Whether polynomial arithmetic sees nothing of `t` but a name."""
    return t.op not in _TRANSPARENT and small_power(t) is None and rational(t) is None


@lru_cache(maxsize=2**14)
def parts(t: Term) -> tuple[Term, ...]:
    """The distinct numbers and propositions in `t` that are under no binder, innermost first."""
    if t.sort not in (REAL, INT, BOOL):
        return ()
    return tuple(dict.fromkeys([*(part for arg in t.args for part in parts(arg)), t]))


def atoms(*terms: Term) -> list[Term]:
    return list(dict.fromkeys(part for t in terms for part in parts(t) if is_atom(part)))


def premises_and_conclusions(claim: Term) -> tuple[list[Term], list[Term]]:
    """In the claim p ⇒ q, p is a hypothesis like any other."""
    if claim.op not in ("and", "implies"):
        return [], [claim]
    first = int(claim.op == "implies")
    premises, conclusions = [*claim.args[:first]], list[Term]()
    for more_premises, more_conclusions in map(premises_and_conclusions, claim.args[first:]):
        premises += more_premises
        conclusions += more_conclusions
    return premises, conclusions


def same(left: Term, right: Term) -> bool:
    """Equal but for the names of bound variables."""
    return left == right or (left.op == right.op and shape(left) == shape(right))


def replace(t: Term, old: Term, new: Term) -> Term:
    """`t` with `new` for each occurrence of `old` whose variables are not bound there."""
    if same(t, old):
        return new
    if not t.args or any(v not in t.free for v in old.free):
        return t
    if t.op == "lambda":
        if t.args[0] in new.free:
            return t
        return Term("lambda", t.args[0], replace(t.args[1], old, new))
    return Term(t.op, *(replace(arg, old, new) for arg in t.args))


def match(
    pattern: Term, t: Term, holes: Collection[Term], *, capturing: bool = False
) -> dict[Term, Term] | None:
    """Values for the holes that turn the pattern into `t`, if there are any."""
    found: dict[Term, Term] = {}

    def visit(p: Term, t: Term, left: tuple[Term, ...], right: tuple[Term, ...]) -> bool:
        if p in left:
            return t in right and left.index(p) == right.index(t)
        if p in holes:
            captures = not capturing and any(v in right for v in t.free)
            return not captures and fits(t.sort, p.sort) and same(found.setdefault(p, t), t)
        if p.op != t.op or len(p.args) != len(t.args):
            return False
        if not p.args:
            return p == t and t not in right
        if p.op == "lambda":
            return p.args[0].sort == t.args[0].sort and visit(
                p.args[1], t.args[1], (p.args[0], *left), (t.args[0], *right)
            )
        return all(visit(a, b, left, right) for a, b in zip(p.args, t.args, strict=True))

    return found if visit(pattern, t, (), ()) else None


def as_boundedness(claim: Term) -> tuple[Term, ...] | None:
    """The arguments of `language.bounded` that give this claim, if any do."""
    if claim.op != "exists":
        return None
    over, inner = [], claim.args[0].args[1]
    while inner.op == "forall":
        over.append(inner.args[0].args[0])
        inner = inner.args[0].args[1]
    if inner.op != "le" or inner.args[0].op != "abs":
        return None
    arguments = (inner.args[0].args[0], *over)
    return arguments if same(bounded(*arguments), claim) else None
