"""`union`: a supremum over a class, each of whose members has a stand-in in a finite list."""

from vcforget.library.symbols import one, z
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    POINT,
    REAL,
    Lemma,
    Proof,
    bounded,
    floor,
    forall,
    function,
    rules,
    sup,
    theorem,
    total,
    variable,
)

w, place = variable("w", MEMBER), variable("place", (MEMBER, INTEGER), "a member's place in a list")
count, entry = variable("count", meaning="the length of the list"), variable("entry", INTEGER)
psi = variable("psi", (MEMBER, POINT, REAL), "a variable for each member")
phi = variable("phi", (INTEGER, POINT, REAL), "a variable for each entry of the list")
K, E = variable("K"), one.E

_PLACED = (0 <= place(w)) & (place(w) + 1 <= count)
_LISTED = forall(w, _PLACED & forall(z, psi(w, z) <= phi(place(w), z)))
_BOUNDED = (bounded(psi(w, z), w, z), bounded(phi(entry, z), entry, z))
_EACH = forall(entry, E(phi(entry, z)) <= K)
_ZEROS = {psi: function(w, z, 0), phi: function(entry, z, 0), place: function(w, 0), count: 1, K: 0}


@theorem(
    "arrays.union",
    E(sup(w, psi(w, z))) <= count * K,
    given=[*_BOUNDED, _LISTED, forall(entry, z, phi(entry, z) >= 0), _EACH],
    example=_ZEROS,
)
def union(p: Proof) -> Lemma:
    """The union bound in the mean, over a list of stand-ins"""
    last, each = floor(count) - 1, phi(entry, z)
    p.have((0 <= place(w)) & (place(w) <= last) & (floor(count) <= count), by=_LISTED)
    p.calc(0).le(E(each)).le(K, by=_EACH)
    among = p.calc(psi(w, z)).le(phi(place(w), z), by=_LISTED)
    among = among.le(total(each, entry, 0, last), by=rules.sum_term.at(k=place(w)))
    return (
        p.calc(E(sup(w, psi(w, z))))
        .le(E(total(each, entry, 0, last)), by=among)
        .eq(total(E(each), entry, 0, last), by=rules.expectation_sum)
        .le(total(K, entry, 0, last), by=_EACH)
        .le(count * K)
    )
