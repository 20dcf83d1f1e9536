"""Which terms of its sequences a statement speaks of, once its ranges are written out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from vcforget.kernel.laws import LAWS
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.syntax.declarations import signature
from vcforget.syntax.probability import head

NamedLaw = tuple[str, tuple[Term, ...]]


def indices(entry: Term) -> list[int]:
    return [int(n.value) for n in head(entry)[1]]


@dataclass
class Uses:
    """An entry is a variable at all of its indices, such as X[1], r[2, 1], or a plain Y or f."""

    entries: dict[Term, None] = field(default_factory=dict)
    endless: set[Term] = field(default_factory=set)  # variables at indices that are not known
    independent: set[Term] = field(default_factory=set)  # variables that are said to be
    laws: dict[Term, NamedLaw] = field(default_factory=dict)  # of entries, or whole sequences
    is_conditional: bool = False
    _seen: set[tuple[Term, bool]] = field(default_factory=set)

    @staticmethod
    def of(given: Sequence[Term], claim: Term) -> "Uses":
        uses = Uses()
        for p in (*given, claim):
            uses._note(p, supposed=p is not claim)
        return uses

    def _note(self, t: Term, *, supposed: bool, is_family: bool = False) -> None:
        if (t, is_family) in self._seen:
            return
        self._seen.add((t, is_family))
        parts = t.args
        if t.op == "conditioned":
            self.is_conditional, parts = True, t.args[2:]
        elif t.op == "are_independent":
            self.independent.update(t.free if supposed else ())
            is_family = True
        elif t.op in LAWS and supposed and (x := t.args[1].args[1]).op == "apply":
            entry = self._entry(x)
            self.laws.setdefault(head(x)[0] if entry is None else entry, (t.op, t.args[2:]))
        elif t.op == "apply" and head(t)[0].op == "variable":
            parts = tuple(head(t)[1])
            if (entry := self._entry(t)) is not None:
                self.entries[entry] = None
            elif not is_family:
                self.endless.add(head(t)[0])
        for part in parts:
            self._note(part, supposed=supposed, is_family=is_family)

    @staticmethod
    def _entry(t: Term) -> Term | None:
        entry, arguments = head(t)
        for x in arguments:
            if signature(entry.sort)[0] != INT:
                break
            if x.op != "number":
                return None
            entry = entry(x)
        return entry

    def entries_of(self, v: Term) -> list[Term]:
        return sorted((entry for entry in self.entries if head(entry)[0] is v), key=indices)
