"""The variables that the library's statements share."""

from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Law,
    Term,
    forall,
    function,
    implies,
    independent,
    total,
    variable,
    variables,
)

i, j, k, m, n = variables("i j k m n", INTEGER)
c, s, t, x, y = variables("c s t x y")
SEQUENCE = (INTEGER, REAL)
F, G = (variable(name, SEQUENCE, "any sequence") for name in "FG")
IN_RANGE = (m <= i) & (i <= n)


def over(body: Term | int) -> Term:
    return total(body, i, m, n)


def each(claim: Term) -> Term:
    return forall(i, implies(IN_RANGE, claim))


z = variable("z", POINT, "a sample, of any sort")
one = Draw(z, variable("law", Law(POINT), "its law"))

E, Pr, finite = one.E, one.Pr, one.integrable
VARIATE, VARIATES = (POINT, REAL), (INTEGER, POINT, REAL)


def Var(body: Term) -> Term:
    return E((body - E(body)) ** 2)


def always(claim: Term) -> Term:
    return forall(z, claim)


def of_z(body: Term | int) -> Term:
    """As the value of a lemma's random variable."""
    return function(z, body)


omega = variable("omega", (INTEGER, POINT), "independent samples, of any sort")
laws = variable("laws", (INTEGER, Law(POINT)), "the law of each")
every, ith = Draw(omega, independent(i, laws(i))), Draw(z, laws(i))
