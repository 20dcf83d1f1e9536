"""Terms that are equal because they differ only in numbers that are."""

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, fresh, substitute, variable
from vcforget.syntax.matching import is_atom, same
from vcforget.tactics import prover
from vcforget.tactics.context import Context, attempt
from vcforget.tactics.tagged.tidying import agree, is_arithmetic

_OF_REALS = ("exp", "log", "sqrt", "pow")
Differences = dict[Term, tuple[Term, Term]]  # by the variable that stands in their place


def on_surface(t: Term, old: Term, new: Term) -> Term:
    """`t` with `new` for each occurrence of `old` that is under no binder."""
    if same(t, old):
        return new
    if not t.args or t.op == "lambda":
        return t
    if old.sort == INT != new.sort and is_atom(t) and t.op not in _OF_REALS:
        return t  # a real number cannot stand for an index
    return Term(t.op, *(on_surface(arg, old, new) for arg in t.args))


def _common(a: Term, b: Term, bound: tuple[Term, ...], found: Differences) -> Term | None:
    if same(a, b):
        return a
    is_number = a.sort in (REAL, INT) and b.sort in (REAL, INT)
    is_closed = is_number and not any(v in bound for v in (*a.free, *b.free))
    if a.op == b.op == "lambda" and a.args[0].sort == b.args[0].sort:
        x = fresh(a.args[0], a, b, *bound)
        body = _common(a(x), b(x), (*bound, x), found)
        return None if body is None else function(x, body)
    if a.op == b.op and len(a.args) == len(b.args) > 0 and not (is_closed and is_arithmetic(a)):
        before, pairs = dict(found), zip(a.args, b.args, strict=True)
        args = [arg for pair in pairs if (arg := _common(*pair, bound, found)) is not None]
        if len(args) == len(a.args):
            return Term(a.op, *args)
        found.clear()
        found.update(before)
    if not is_closed:
        return None
    place = variable(f"(place {len(found)})", INT if a.sort == b.sort == INT else REAL)
    found[place] = a, b
    return place


def reasons(context: Context, a: Term, b: Term, *, indices: bool = False) -> list[Fact]:
    """Facts by which logic sees that the two are equal, if the numbers in which they differ are.

    With `indices`, those must be whole numbers.
    """
    found: Differences = {}
    if (common := _common(a, b, (), found)) is None or common in found:
        return []
    if indices and any(place.sort != INT for place in found):
        return []
    values, shown = {place: old for place, (old, _) in found.items()}, list[Fact]()
    for place, (old, new) in found.items():
        others = {v: x for v, x in values.items() if v is not place}
        shown.append(facts.congruence(function(place, substitute(common, others)), old, new))
        values[place] = new
        if place.sort == REAL and agree(old, new):
            identity = attempt(prover.by_algebra, context, shown[-1].given[0])
            shown += [] if identity is None else [identity]
    return shown
