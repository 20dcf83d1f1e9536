"""Real arithmetic by z3. Whatever is not polynomial becomes an unknown, which is always sound."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from queue import Empty, SimpleQueue

import z3

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import unfold
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import Term, shape

MAX_POWER = 64  # a higher power is an unknown
_MAX_DEGREE = 256
_MAX_NUMERAL_BITS = 14_000  # Python refuses to print much longer integers
PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.02
_SESSION_EFFORT = 50_000
_SESSION_TERMS = 10_000  # after which a new session begins, to free their memory
# Not z3's own qfnra-nlsat: its `factor` stage uses freed memory when the limit interrupts it.
_NLSAT = ("simplify", "propagate-values", "elim-term-ite", "solve-eqs", "elim-uncnstr", "simplify")
_NLSAT_LAST = ("tseitin-cnf", "simplify", "nlsat")
_per_thread = threading.local()
_SYMBOLS = {"add": "+", "neg": "-", "mul": "*", "lt": "<", "le": "<=", "eq": "=", "not": "not"}
_SYMBOLS |= {"choose": "ite", "implies": "=>"}


@dataclass
class Patience:
    """Processor time for one question, since z3 does not count all of its work as effort."""

    seconds: float = PATIENCE_SECONDS
    ran_out: bool = False
    spent: float = 0  # on all questions so far


patience: ContextVar[Patience] = ContextVar("patience")


def small_power(t: Term) -> int | None:
    """The exponent of a power that is expanded into a product."""
    n = rational(t.args[1]) if t.op == "pow" else None
    return int(n) if n is not None and n.denominator == 1 and abs(n) <= MAX_POWER else None


class Problem:
    """Propositions as SMT-LIB text. Every name in it is made here, none by a user.

    In a `linear` problem a product of unknowns is an unknown function of them, like exp, and such
    a problem is quick to decide. Points, members, laws and functions are coded as reals.
    """

    def __init__(self, assertions: Iterable[Term], *, linear: bool = False) -> None:
        self._linear = linear
        self.names: dict[Term, str] = {}
        self._lines: list[str] = []
        self._made: dict[Hashable, str] = {}
        self._degree: dict[str, int] = {}
        self._booleans: set[str] = set()
        for assertion in assertions:
            self._lines.append(f"(assert {self._name(assertion)})")
        self.text = "\n".join(self._lines)

    def _name(self, t: Term) -> str:
        if t not in self.names:
            self.names[t] = self._translate(t)
        return self.names[t]

    def _state(self, law: str) -> None:
        """Tell z3 something that is true whatever the assertions."""
        self._lines.append(f"(assert {law})")

    def _translate(self, t: Term) -> str:
        t = t if t.op in _SYMBOLS else unfold(t)
        if (number := rational(t)) is not None:
            return _numeral(number)
        if t.op in ("variable", "lambda", "pi"):
            return self._unknown(shape(t), t.sort == BOOL)
        args = [self._name(arg) for arg in t.args]
        if t.op in ("lt", "le", "eq") and t.args[0].sort == t.args[1].sort == INT:
            x, y = args  # integers are solved as reals that differ by at least 1
            self._state(f"(or (= {x} {y}) (<= (+ {x} 1) {y}) (<= (+ {y} 1) {x}))")
        if t.op == "mul" and "indicator" in (ops := [arg.op for arg in t.args]):
            event, other = t.args[ops.index("indicator")], args[1 - ops.index("indicator")]
            return self._define("ite", [self._name(event.args[0]), other, "0.0"])
        if t.op in _SYMBOLS:
            return self._define(_SYMBOLS[t.op], args, t.sort == BOOL)
        if t.op in ("and", "or"):
            return self._define(t.op, ["true" if t.op == "and" else "false", *args], True)
        if t.op == "max":
            return self._define("ite", [self._define("<", args, True), args[1], args[0]])
        if t.op == "indicator":
            return self._define("ite", [args[0], "1.0", "0.0"])
        if t.op == "div":
            if divisor := rational(t.args[1]):
                return self._define("*", [args[0], _numeral(1 / divisor)])
            return self._inverse(args[1]) if rational(t.args[0]) == 1 else self._quotient(*args)
        if (n := small_power(t)) is not None:
            product = args[0] if n else "1.0"
            for _ in range(abs(n) - 1):
                product = self._define("*", [product, args[0]])
            return product if n >= 0 else self._inverse(product)
        return self._applied(t.op, args, t.sort == BOOL)

    def _quotient(self, x: str, y: str) -> str:
        """Where y is 0 it is an unknown of its own, or 0/0 would be 0 times something."""
        cases = [self._applied("div", [x, y]), self._define("*", [x, self._inverse(y)])]
        return self._define("ite", [self._define("=", [y, "0.0"], True), *cases])

    def _inverse(self, x: str) -> str:
        # z3's own division is never used, so nothing depends on what it makes of 1/0.
        inverse = self._applied("inverse", [x])
        if not self._linear:
            self._state(f"(or (= {x} 0.0) (= (* {x} {inverse}) 1.0))")
        return inverse

    def _unknown(self, key: Hashable, boolean: bool, arguments: str = "") -> str:
        if key not in self._made:
            name = self._made[key] = f"x{len(self._made)}"
            self._lines.append(
                f"(declare-fun {name} ({arguments}) {'Bool' if boolean else 'Real'})"
            )
            self._degree[name] = 1
            self._booleans.update([name] if boolean else [])
        return self._made[key]

    def _applied(self, op: str, args: list[str], boolean: bool = False) -> str:
        if not self._linear:
            return self._unknown((op, *args), boolean)
        sorts = " ".join("Bool" if arg in self._booleans else "Real" for arg in args)
        name = self._define(self._unknown((op, sorts, boolean), boolean, sorts), args, boolean)
        self._degree[name] = 1
        return name

    def _define(self, symbol: str, args: list[str], boolean: bool = False) -> str:
        if self._linear and symbol == "*" and all(self._degree.get(arg) for arg in args):
            product, swapped = self._applied("*", args), self._applied("*", args[::-1])
            self._state(f"(= {product} {swapped})")
            return product
        text = f"({symbol} {' '.join(args)})"
        if text not in self._made:
            name = self._made[text] = f"x{len(self._made)}"
            degrees = [self._degree.get(arg, 0) for arg in args]
            self._degree[name] = sum(degrees) if symbol == "*" else max(degrees)
            self._booleans.update([name] if boolean else [])
            if self._degree[name] > _MAX_DEGREE:
                raise RefusedError(f"a polynomial of degree above {_MAX_DEGREE}")
            self._lines.append(f"(define-fun {name} () {'Bool' if boolean else 'Real'} {text})")
        return self._made[text]


def _numeral(number: Fraction) -> str:
    if max(abs(number.numerator), number.denominator).bit_length() > _MAX_NUMERAL_BITS:
        raise RefusedError("a number is too long for z3")
    size = f"(/ {abs(number.numerator)}.0 {number.denominator}.0)"
    return f"(- {size})" if number < 0 else size


def _context() -> z3.Context:
    context = z3.Context()
    z3.Z3_enable_concurrent_dec_ref(context.ref())  # any thread may collect its garbage
    return context


def _nlsat(context: z3.Context) -> z3.Solver:
    """The `smt` engine can spend minutes on products, uncounted."""
    return z3.Then(*_NLSAT, *_NLSAT_LAST, ctx=context).solver()


def prepared(text: str, effort: int, linear: bool = False) -> z3.Solver:
    """In a context of its own, the effort that a question needs depends on no earlier one."""
    context = _context()
    solver = z3.Tactic("smt", ctx=context).solver() if linear else _nlsat(context)
    solver.set(rlimit=effort, ctrl_c=False)
    solver.from_string(text)
    return solver


def checked(solver: z3.Solver) -> z3.CheckSatResult:
    """z3 works on a thread of its own, so that the caller can be stopped even if z3 cannot.

    To run out of patience is an exception, which no cache keeps: another time may be different.
    """
    answers: SimpleQueue[tuple[z3.CheckSatResult | BaseException, float]] = SimpleQueue()
    timers: list[Callable[[], float]] = [lambda: 0]

    def ask() -> None:
        timers.append(_timer())
        try:
            answers.put((solver.check(), time.thread_time()))
        except BaseException as error:
            answers.put((error, time.thread_time()))

    before = (allowed := patience.get(Patience())).spent
    try:
        (thread := threading.Thread(target=ask, daemon=True)).start()
        while allowed.spent - before < allowed.seconds:
            try:
                found, seconds = answers.get(timeout=_POLL_SECONDS)
            except Empty:
                with suppress(OSError):  # the thread has just ended
                    allowed.spent = before + timers[-1]()
                continue
            allowed.spent = before + seconds
            thread.join()
            if isinstance(found, BaseException):
                raise found
            return found
        allowed.ran_out = True
        raise RefusedError("z3 took too long")
    except BaseException:
        solver.ctx.interrupt()
        raise


def _timer() -> Callable[[], float]:
    """This thread's processor time for another to read, or where none can, the whole process's."""
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    start = time.process_time()
    return lambda: time.process_time() - start


class _Session(Problem):
    """Questions to one standing solver, for which each term is translated only once."""

    def __init__(self, linear: bool) -> None:
        super().__init__((), linear=linear)
        self._laws: dict[Term, dict[str, None]] = {}  # of a term's parts
        self._needed: dict[str, None] = {}
        self._solver = z3.SimpleSolver(ctx=_context()) if linear else _nlsat(_context())
        self._solver.set(model=False, ctrl_c=False)
        self._parser = z3.ParserContext(self._solver.ctx)
        self._effort = 0

    def _name(self, t: Term) -> str:
        if t not in self._laws:
            outer, self._needed = self._needed, {}
            super()._name(t)
            self._laws[t], self._needed = self._needed, outer
        self._needed |= self._laws[t]
        return self.names[t]

    def _state(self, law: str) -> None:
        """Only a question that has the term is told its law, as if no other had been asked."""
        self._needed[self._define("and", ["true", law], True)] = None

    def answer(self, assertions: Iterable[Term], effort: int) -> z3.CheckSatResult:
        if effort != self._effort:  # to set it takes as long as an easy question
            self._solver.set(rlimit=effort)
        self._lines, self._needed, self._effort = [], {}, effort
        names = [*map(self._name, assertions), *self._needed]
        text = "".join([*self._lines, f"(assert (and true {' '.join(names)}))"])
        (question,) = self._parser.from_string(text)
        self._solver.push()
        z3.Z3_solver_assert(question.ctx_ref(), self._solver.solver, question.ast)  # `add` is slow
        answer = self._solver.check() if self._linear else checked(self._solver)
        self._solver.pop()
        return answer


@lru_cache(maxsize=2**14)
def unsatisfiable(assertions: tuple[Term, ...], effort: int, linear: bool) -> bool:
    """Earlier questions change the effort that a session needs. So it gets only a small part of
    the effort, and what it leaves open is asked afresh with all of it."""
    # It is put back only after an answer, so an interruption leaves nothing behind.
    sessions = vars(_per_thread).setdefault("sessions", {})
    session = sessions.pop(linear, None) or _Session(linear)
    share = min(effort // 50, _SESSION_EFFORT) if linear else effort // 10
    if (answer := session.answer(assertions, share + 1)) == z3.unknown:
        return _text_is_unsatisfiable(Problem(assertions, linear=linear).text, effort, linear)
    if len(session.names) < _SESSION_TERMS:
        sessions[linear] = session
    return bool(answer == z3.unsat)


@lru_cache(maxsize=2**12)  # questions that differ only in their names have the same text
def _text_is_unsatisfiable(text: str, effort: int, linear: bool) -> bool:
    return bool(checked(prepared(text, effort, linear)) == z3.unsat)
