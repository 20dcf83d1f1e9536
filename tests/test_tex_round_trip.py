"""What we print as LaTeX reads back as the same statement, and no input crashes the reader."""

import json
import random
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from vcforget import papers
from vcforget.errors import InputError
from vcforget.kernel.terms import Term, term
from vcforget.syntax.printing import as_latex
from vcforget.syntax.reading import read

DATA = Path(__file__).parent / "data"
NAMES = ["x", "y", "f", "d", "alpha", "lam", "R_emp", "Delta", "x1", "beta_1", "λ", "pi", "E", "n"]
NUMBERS = ["1", "2", "3", "10", "0.25", "0.5"]
FORMS = [
    *("(@ + @)", "(@ - @)", "(@*@)", "(@*@)", "(@*@)", "(@/@)", "(@**@)", "(-@)", "(@**2)"),
    *("exp(@)", "log(@)", "sqrt(@)", "Abs(@)", "floor(@)", "tanh(@)", "Max(@, @)", "Min(@, @)"),
    *("factorial(n)", "binomial(n, 2)", "a[n]", "a[2*n - 1]", "Piecewise((@, ?), (@, True))"),
    *("Sum(a[i]*@, (i, 1, n))", "Sum(@ + j, (j, 0, oo))", "Product(b[k]*@, (k, 1, n))"),
    *("Integral(@*u, (u, 0, @))", "diff(@*y, y)", "Limit(@/v, v, oo)", 'Limit(@*v, v, 0, dir="-")'),
]
LOGIC = ["@ <= @", "@ < @", "@ >= @", "@ == @", "@ != @"] * 3
LOGIC += ["And(?, ?)", "Or(?, ?)", "Not(?)", "Implies(?, ?)"]
LOGIC += ["ForAll(c[m] > @, (m, 1, n))", "ForAll(Or(c[m] > 0, ?), (m, 0, oo))"]


CHANCES = {
    "@": [
        *("X", "Y[n]", "Y[2*n - 1]", "r[n, 2]", "g(@)", "h[n](@, @)", "Indicator(?)", "Pr(?)"),
        "Pr(Exists(Y[m] > @, (m, 1, n)))",
        *("E[X*@]", "E[X + @]", "Var[@*X]", "E[Y[n]*@ | Past(n - 1, Y)]", "Pr(? | Past(n, Y))"),
        *("Max(Y[k]*@, (k, 1, n))", "Min(k + @, (k, -2, n))", "Sum(r[i, n]*@, (i, 1, n))"),
    ],
    "?": [
        *(
            "E[X*@] < oo",
            "X ~ Normal(@, sqrt(@))",
            "Y[n] ~ Normal(0, Abs(x + @))",
            "X ~ Bernoulli(@)",
        ),
        *("X + @ ~ Uniform(@, @)", "X ~ Exponential(@)", "X ~ Binomial(n, @)", "X ~ Poisson(@)"),
        *("Independent(Y)", "Independent(X, Y[1]*@)", "Independent(Y[j] + @, (j, 1, n))"),
        *("AlmostSurely(?)", "And(?, ForAll(g(w) <= @, w))"),
    ],
}
DECLARED = {"integers": ["n"], "random": ["X", "Y"], "functions": ["g", "h"]}


def filled(chance, share, depth, hole):
    """`share` of the forms are about random variables, functions and arrays."""
    if share and chance.random() < share:
        form = chance.choice(CHANCES[hole[0]][: None if depth > 0 else 4 if hole[0] == "@" else 1])
    elif hole[0] == "?":
        form = chance.choice(LOGIC if depth > 0 else LOGIC[:5])
    else:
        form = chance.choice(FORMS if depth > 0 and chance.random() < 0.8 else NAMES + NUMBERS)
    return re.sub("[@?]", partial(filled, chance, share, depth - 1), form)


def plain(t):
    """A key that ignores only what the page does not show: grouping, factors 1 and signs."""

    def terms(t, sign=1):
        match t.op, t.args:
            case (("add" | "sub"), (x, y)):
                return terms(x, sign) + terms(y, sign if t.op == "add" else -sign)
            case "neg", (x,):
                return terms(x, -sign)
            case (("mul" | "div"), _):
                own, found = factors(t)
                if len(found) == 1 and found[0][0] == 1:
                    return terms(found[0][1], sign * own)
                return [(sign * own, [(power, plain(x)) for power, x in found] or [(1, 1)])]
            case "number", _ if t.value.denominator > 1:
                return terms(term(t.value.numerator) / t.value.denominator, sign)
            case "sqrt", (x,) if x.value == 1:  # a variance of 1
                return terms(x, sign)
            case "sqrt", (x,) if x.op == "pow" and x.args[1].value == 2:  # or one that is a square
                return terms(abs(x.args[0]), sign)
            case "pow", (base, x) if base.op == "e":
                return terms(Term("exp", x), sign)
        if t.op in ("and", "or"):
            parts = [plain(x) for x in t.args]
            found = [y for x in parts for y in (x[0][1][1:] if x[0][1][0] == t.op else [x])]
            return [(1, (t.op, *found))]
        return [(sign, [(1, 1)] if t.value == 1 else (t.op, t.value, *map(plain, t.args)))]

    def factors(t):
        match t.op, t.args:
            case "mul", (x, y):
                (first, left), (second, right) = factors(x), factors(y)
                return first * second, left + right
            case "div", (x, y):
                own, found = factors(x)
                return own, [*found, (-1, y)]
            case "neg", (x,):
                own, found = factors(x)
                return -own, found
            case "number", _ if t.value.denominator > 1:
                return factors(term(t.value.numerator) / t.value.denominator)
        return 1, [] if t.value == 1 else [(1, t)]

    return terms(t)


def statements(seed, share, count):
    chance = random.Random(seed)
    while count:
        with suppress(InputError):
            yield read(filled(chance, share, 4 - bool(share), "?"), **DECLARED).statement.claim
            count -= 1


@pytest.mark.parametrize("share", [0, 0.4])
@pytest.mark.parametrize("seed", range(4))
def test_a_printed_statement_reads_back(seed, share):
    for claim in statements(seed, share, 100):
        latex = f"${as_latex(claim)}$"
        assert plain(read(latex, **DECLARED).statement.claim) == plain(claim), latex


PIECES = r"""
{ } ( ) [ ] \{ \} | ^ _ ' ! , . ; : & \\ $ $$ % # #1 + - / = < > * 0 1 2.5 x n d e f E \le \in \ne
\alpha \frac \sqrt \binom \log \max \sum \prod \int \lim \to \infty \dots \left \right \big \quad
\, \text \mathrm \hat \mathbb \mathbf \forall \implies \iff \neg \over \rm \label \tag \overset
\underbrace \begin{cases} \end{cases} \begin{split} \end{split} \[ \] \def\a \a \let \newcommand
\iffalse \ifx \else \fi \input \begin \end \text{for} \text{if} \text{and} \text{otherwise} é \
X \Pr \mathbb{E} \mathcal{F} \mid \sim \perp \text{a.s.} \text{independent} \overset{iid}
"""


def mutated(chance, source):
    pieces = re.findall(r"\\[a-zA-Z]+|.", source, re.DOTALL)
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(pieces) + 1)
        pieces[place : place + chance.randint(0, 2)] = chance.choices(
            PIECES.split(), k=chance.randint(0, 2)
        )
    return "".join(f"{x} " if x[1:].isalpha() else x for x in pieces)


@pytest.mark.parametrize("seed", range(4))
def test_every_input_is_read_or_refused(seed, tmp_path):
    chance, file, outcomes = random.Random(seed), tmp_path / "paper.tex", set()
    files = (DATA / f"latex_{name}.txt" for name in ("readings", "chances"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    sources = [x.strip() for line in lines if line.startswith("  ") for x in line.split(" ;; ")]
    sources += [case["display"] for case in map(json.loads, (DATA / "latex.jsonl").open())]
    for _ in range(500):
        display, given = (chance.choice(sources) for _ in range(2))
        display = display if display.startswith((r"\[", r"\begin")) else rf"\[{display}\]"
        given = mutated(chance, given).replace("\n", " ") if chance.random() < 0.3 else "n > 0"
        comments = f"% vcforget: integers $n$\n% vcforget: given ${given}$\n% vcforget: check\n"
        comments = "% vcforget: random $X, Y$\n% vcforget: functions $g$\n" + comments
        file.write_text(comments + mutated(chance, display), "utf-8")
        try:
            outcomes |= {link.is_stated for link in papers.read_paper(file).links}
        except InputError:
            outcomes.add("error")
    assert outcomes == {True, False, "error"}
