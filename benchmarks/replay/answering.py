"""A process that gives cvc5's answer to each question on its standard input, one to a line.

cvc5 does not always heed a limit of its own, so the system kills the process instead.
"""

import json
import signal
import sys

import cvc5


def answer(text):
    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    script = f"(set-logic QF_UFNRA)\n{text}"
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "question")
    while not (command := parser.nextCommand()).isNull():
        if complaint := command.invoke(solver, parser.getSymbolManager()):
            raise ValueError(complaint)
    result = solver.checkSat()
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"


if __name__ == "__main__":
    for line in sys.stdin:
        signal.setitimer(signal.ITIMER_PROF, float(sys.argv[1]))
        print(answer(json.loads(line)), flush=True)
