"""Arrays of samples with a row for each lag, on which a class has only so many patterns."""

from vcforget import proofs
from vcforget.proofs import INTEGER, Term, define, forall, function, maximum, minimum, total

from .general import RECENT, laws, recent_sum, u
from .setting import loss
from .symbols import PATH, i, j, n, w

A = proofs.variable("A", (INTEGER, PATH), "an array of samples, with a row for each lag")
k = proofs.variable("k", (INTEGER, INTEGER), "row i of the array has the entries 0 to k(i)")
J = proofs.variable("J", (INTEGER, INTEGER), "J(i) picks one entry of row i")
arrays = proofs.Draw(A, proofs.independent(i, proofs.independent(j, laws(i))))
picks = proofs.Draw(J, proofs.independent(i, proofs.uniform(k(i))))
ROWS = (n >= 0, forall(i, k(i) >= 0))
CELLS = recent_sum(k(i) + 1)
cell_loss = function(w, loss(w, A(i, j)))
column = function(j, maximum(0, minimum(j, k(i))))  # j itself almost surely, and always in the row
PICK = column(J(i))
define("pick", function(i, PICK), "J(i), kept within its row")


def in_every_cell(claim: Term) -> Term:
    return forall(i, j, proofs.implies(proofs.all_of(*RECENT, 0 <= j, j <= k(i)), claim))


def row_sum(entry: Term | int) -> Term:
    return total(entry, j, 0, k(i))


def row_mean(entry: Term) -> Term:
    return row_sum(entry) / (k(i) + 1)


def picked(entry: Term) -> Term:
    return entry.where({j: PICK})


def on_array(of_mean: Term, of_pick: Term, member: Term = w) -> Term:
    """A linear form in a member's mean loss on each row and its loss on the picked entry."""
    cell = cell_loss(member)
    return recent_sum(of_mean(i) * row_mean(cell) - of_pick(i) * picked(cell))


def process(coefficients: Term, member: Term = w) -> Term:
    """How far the picked entries fall short of their rows' means."""
    return on_array(coefficients, coefficients, member)


D = define("D", function(w, process(u)), "how far the picks fall short of their rows' means")
define("row_loss", function(i, w, row_mean(cell_loss(w))), "the mean loss on row i")

listed = proofs.variable("listed", (INTEGER, proofs.MEMBER), "a list of classifiers")
place = proofs.variable(
    "place", (proofs.MEMBER, INTEGER), "the place in that list of a classifier's stand-in"
)
STAND_IN = listed(place(w))


def is_placed(count: Term) -> Term:
    return (0 <= place(w)) & (place(w) + 1 <= count)
