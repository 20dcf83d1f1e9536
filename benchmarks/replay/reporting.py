"""What cvc5's answers come to."""

from collections import Counter

MOST_OPEN = 1 / 200


def report(answers):
    """Prints each answer that is no confirmation, and gives the exit code."""
    for text, (name, answer) in answers.items():
        if answer != "unsat":
            print(f"{name}: {answer}", *[text] * (answer in ("sat", "failed")), sep="\n")
    counts = Counter(answer for _, answer in answers.values())
    left_open = counts["unknown"] + counts["killed"]
    print(
        f"cvc5 confirms {counts['unsat']:,} of {len(answers):,} distinct questions, contradicts "
        f"{counts['sat']}, fails on {counts['failed']} and leaves {left_open} open"
    )
    is_sound = not counts["sat"] and not counts["failed"]
    return 0 if answers and is_sound and left_open <= MOST_OPEN * len(answers) else 1
