"""Statements at random points and on random finite models, with neither the prover nor z3."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from random_models import Trial

from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import all_of, forall, function, implies, indicator
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import fresh, subterms, variable


class _Varied(Trial):
    """Also sequences that are negative, zero or do not sum to 1, for dropped hypotheses."""

    def drawn(self, v):
        value, pick = super().drawn(v), self.chance.choice
        if v.sort == (INT, REAL) and pick([True, False]):
            i = variable("i", INT)
            return function(i, pick([-1, 0, Fraction(1, 2), 2]) * indicator(i < 2) * value(i))
        return value


class _Wide(_Varied):
    """Numbers from a wider pool, which statements without probability can afford."""

    def drawn(self, v):
        pick, whole = self.chance.choice, self.chance.randint
        if v.sort == INT and pick([True, False]):
            return whole(-2, 25)
        if v.sort == REAL and pick([True, True, False]):
            small = Fraction(whole(1, 9), 10 ** whole(1, 4))
            return pick([small, small, 1 - small, 1 + small, -small, 1 / small])
        return super().drawn(v)


def is_probabilistic(statement):
    whole = all_of(*statement.given, statement.claim)
    return any(t.op in ("expect", "growth", "patterns", "sup") for t in subterms(whole))


def evaluations(statement, example):
    """How often the statement is True, False (or undefined) and None (not sure)."""
    kind, wanted = (_Varied, 4) if is_probabilistic(statement) else (_Wide, 60)
    found = Counter()
    for seed in range(max(3 * wanted, 40)):
        trials = [kind(seed), kind(seed, None, example.values)]
        trials += [kind(seed, example.model, example.values)] if example.model else []
        with suppress(RefusedError, MalformedError):
            if trial := next((t for t in trials if t.meets(statement.given)), None):
                found[_value(trial, statement)] += 1
        if found[False] or found.total() == wanted:
            break
    return found


def witnessed(statement, proof):
    """A statement at least as strong, without the quantifiers over reals that no model can list."""
    history = proof.history(past_labels=False)
    instances = {f.given[0]: f.claim for f in history if f.rule == "specialisation"}
    seen = [*statement.given, statement.claim]

    def anywhere(quantified):
        (body,) = quantified.args
        seen.append(name := fresh(body.args[0], *seen))
        return body(name)

    def opened(t):
        match t.op, t.args:
            case "and", parts:
                return all_of(*map(opened, parts))
            case "implies", [p, q]:
                return implies(anywhere(p) if p.op == "exists" else p, opened(q))
            case "forall", [body] if body.args[0].sort == REAL:
                return opened(anywhere(t))
            case "exists", [body]:  # a proof gives its witness by denying that there is none
                denied = instances.get(forall(body.args[0], ~body.args[1]))
                return t if denied is None else opened(denied.args[0])
        return t

    return replace(statement, claim=opened(statement.claim))


def _value(trial, statement):
    if any(trial.evaluate(defined(p, generous=True)) is False for p in statement.given):
        return None
    if trial.evaluate(defined(statement.claim, generous=True)) is False:
        return False
    return trial.evaluate(statement.claim)
