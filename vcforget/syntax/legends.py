"""What the symbols on a page stand for."""

from collections.abc import Callable, Iterable, Iterator

from vcforget.kernel.sorts import BOOL, INT, MEMBER, POINT, REAL, Law, Sort
from vcforget.kernel.terms import Term
from vcforget.syntax.declarations import kind_of, signature
from vcforget.syntax.pages import Math, Page
from vcforget.syntax.probability import RANDOM, as_written

_SORTS: dict[Sort, str] = {
    REAL: "real number",
    INT: "integer",
    BOOL: "truth value",
    POINT: "sample",
    MEMBER: "class member",
}
_OPERATIONS = {
    "binomial": ("C(n, k)", r"\binom{n}{k}", "the binomial coefficient"),
    "indicator": ("1[A]", r"\mathbf{1}[A]", "1 if A holds, and else 0"),
    "normal_tail": ("Q(x)", "Q(x)", "the chance that a standard normal variable exceeds x"),
    "sup": ("sup[w]", r"\sup_w", "the supremum over the members w of the class"),
    "uniform": ("uniform(0..k)", r"\mathrm{uniform}(0..k)", "the uniform law on 0, …, k"),
    "independent": (
        "Π[i] L",
        r"\bigotimes_i L",
        "the law of a sequence of independent terms, of which term i has the law L",
    ),
    "expect": (
        "E[x~L], Pr[x~L]",
        r"\mathbb{E}_{x \sim L}, \Pr\nolimits_{x \sim L}",
        "the mean and the probability, when x is drawn from the law L",
    ),
    "conditioned": (
        "Past(t, X)",
        r"\mathcal{F}^{X}_t",
        "the terms of the sequence X, up to the index t",
    ),
    "growth": (
        "growth(w ↦ A; n)",
        r"\Pi_{w \mapsto A}(n)",
        "the most patterns of truth values that the members w give A on n samples",
    ),
    "patterns": (
        "#[w](i ↦ x; n)",
        r"\#_w(i \mapsto x; n)",
        "how many vectors the members w give, with the entry x at each i from 0 to n − 1",
    ),
}


def sorts(page: Page, meaning: Callable[[Term], str]) -> Iterator[tuple[Math, str]]:
    """The variables that have no meaning in words, by what they range over."""
    by_sort: dict[Sort, list[Math]] = {}
    for v in page.variables:
        if not meaning(v):
            by_sort.setdefault(v.sort, []).append(page.whole(v))
    for sort, found in by_sort.items():
        is_random = page.is_about_chance and kind_of(sort).startswith("random")
        yield listed(found), _in_words(sort, several=len(found) > 1, is_random=is_random)


def symbols(page: Page, meaning: Callable[[Term], str]) -> Iterator[tuple[Math, str]]:
    """The other variables, and the less usual operations."""
    for v in filter(meaning, page.variables):
        yield page.whole(v), meaning(v) + " (an integer)" * (v.sort == INT)
    for sample, law in (map(page.whole, draw) for draw in page.draws.items()):
        drawn = Math(f"{sample.text} ~ {law.text}", rf"{sample.latex} \sim {law.latex}")
        yield drawn, "drawn in each bare E (mean) and Pr (probability)"
    for op in dict.fromkeys(t.op for t in page.operations if _is_spelled_out(t, page)):
        yield Math(*_OPERATIONS[op][:2]), _OPERATIONS[op][2]


def _is_spelled_out(t: Term, page: Page) -> bool:
    if t.op == "expect":
        return page.whole(t).latex.startswith((r"\mathbb{E}_", r"\Pr\nolimits_"))
    if t.op == "conditioned":
        return as_written(t) is not None
    return t.op in _OPERATIONS


def listed(items: Iterable[Math]) -> Math:
    texts, typeset = zip(*((item.text, item.latex) for item in items), strict=True)
    return Math(", ".join(texts), r",\allowbreak ".join(typeset))


def _in_words(sort: Sort, *, several: bool = True, is_random: bool = False) -> str:
    if is_random or kind_of(sort) == "array":
        noun, rest = "random variable" if sort == RANDOM else kind_of(sort), ""
    elif isinstance(sort, Law):
        noun, rest = "probability law", f" on {_in_words(sort.of)}"
    elif isinstance(sort, tuple) and sort[0] == INT and not isinstance(sort[1], tuple):
        noun, rest = "sequence", f" of {_in_words(sort[1])}"
    elif isinstance(sort, tuple):
        *arguments, result = (_in_words(each, several=False) for each in signature(sort))
        noun, rest = "function", f" from {' and '.join(arguments)} to {result}"
    else:
        noun, rest = _SORTS.get(sort, sort), ""
    return f"{noun}s{rest}" if several else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}{rest}"
