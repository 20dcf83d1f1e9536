"""The setting of Theorem M: losses that may depend in any way on all that came before them.

z is one outcome of the whole stream. `seen` is all that the rows reveal, their losses included, and
a row's risk is the mean of its loss given the rows before. Here i counts rows, and is not a lag.
"""

from vcforget import proofs
from vcforget.library.conditioning import known, past
from vcforget.library.symbols import one
from vcforget.proofs import REAL, Term, all_of, define, exists, forall, function, total, variable

from ..general import SEQUENCE
from ..repaired.definitions import T
from ..repaired.tilting import cost
from ..symbols import i, z
from .mixture import t

Pr = one.Pr
f = variable("Z", (proofs.INTEGER, proofs.POINT, REAL), "the loss on each row")
tilt = variable("x", SEQUENCE, "a number for each row, fixed in advance")


def before(row: Term, body: Term) -> Term:
    return total(body, i, 0, row - 1)


def at_some_time(claim: Term, time: Term = t, horizon: Term = T) -> Term:
    return exists(time, all_of((1 <= time) & (time <= horizon), claim))


IN_RANGE = forall(i, z, (0 <= f(i, z)) & (f(i, z) <= 1))
ADAPTED = define(
    "Z is adapted",
    forall(i, known(f(i, z), i)),
    "the past up to row i settles its loss",
    latex=r"Z \text{ is adapted}",
)
LOSSES = (IN_RANGE, ADAPTED)
loss = function(i, f(i, z))
risk = define("p", function(i, past(i - 1).E(loss(i))), "the mean loss on row i, given the past")


def exceeds(tilts: Term, level: Term, time: Term = t) -> Term:
    """That the inequality from which Lemma I starts fails on the rows before this time."""
    return before(time, cost(tilts(i), risk(i))) > before(time, tilts(i) * loss(i)) + level
