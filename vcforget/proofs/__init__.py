"""The language in which steps are stated and proved, ours and yours. See docs/language.md."""

from vcforget.errors import InputError
from vcforget.kernel.language import (
    FALSE,
    PI,
    TRUE,
    all_of,
    binomial,
    bounded,
    eq,
    exp,
    factorial,
    floor,
    iff,
    implies,
    independent,
    indicator,
    integral,
    largest,
    limit,
    log,
    masses,
    maximum,
    minimum,
    ne,
    normal_tail,
    product,
    series,
    smallest,
    sqrt,
    summable,
    sup,
    tends_to,
    total,
    uniform,
)
from vcforget.kernel.language import E as EULER
from vcforget.kernel.language import choose as if_else
from vcforget.kernel.sorts import BOOL as PROPOSITION
from vcforget.kernel.sorts import INT as INTEGER
from vcforget.kernel.sorts import MEMBER, POINT, REAL, Law
from vcforget.kernel.terms import Term
from vcforget.proofs import derive
from vcforget.proofs.declaring import assumption, citation, refutation, theorem
from vcforget.proofs.lemmas import Lemma
from vcforget.proofs.named_rules import rules
from vcforget.proofs.random_variables import (
    Bernoulli,
    Binomial,
    E,
    Exponential,
    Independent,
    Normal,
    Past,
    Poisson,
    Pr,
    Uniform,
    Var,
    almost_surely,
    distributed,
    integrable,
    random_sequence,
    random_variable,
)
from vcforget.proofs.sections import section
from vcforget.proofs.steps import Step
from vcforget.proofs.suggesting import matching_lemmas
from vcforget.proofs.tagging import tagged
from vcforget.proofs.terms import (
    Draw,
    count_vectors,
    define,
    exists,
    forall,
    function,
    growth_function,
    number,
    replace,
    substitute,
    variable,
    variables,
)
from vcforget.proofs.witnessing import Witness, finite_model, memoriser
from vcforget.proofs.writing import Proof

__all__ = [
    "EULER", "FALSE", "INTEGER", "MEMBER", "PI", "POINT", "PROPOSITION", "REAL", "TRUE",
    "Bernoulli", "Binomial", "Draw", "E", "Exponential", "Independent", "InputError", "Law",
    "Lemma", "Normal", "Past", "Poisson", "Pr", "Proof", "Step", "Term", "Uniform", "Var",
    "Witness", "all_of", "almost_surely", "assumption", "binomial", "bounded", "citation",
    "count_vectors", "define", "derive", "distributed", "eq", "exists", "exp", "factorial",
    "finite_model", "floor", "forall", "function", "growth_function", "if_else", "iff", "implies",
    "independent", "indicator", "integrable", "integral", "largest", "limit", "log", "masses",
    "matching_lemmas", "maximum", "memoriser", "minimum", "ne", "normal_tail", "number", "product",
    "random_sequence", "random_variable", "refutation", "replace", "rules", "section", "series",
    "smallest", "sqrt", "substitute", "summable", "sup", "tagged", "tends_to", "theorem", "total",
    "uniform", "variable", "variables",
]  # fmt: skip
