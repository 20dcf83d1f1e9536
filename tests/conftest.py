"""Which tests wait for `--slow`, and which share a process when they are spread over the cores."""

import os

import pytest

os.environ["VCFORGET_TIMEOUT"] = "inf"  # so that no verdict depends on the machine's speed

# Files and tests that search from scratch, or that run another checker, a kernel or a browser.
SLOW = {
    "test_coq",
    "test_site",
    "test_an_appendix_verifies_and_assumes_nothing",
    "test_committed_outputs_are_those_of_a_fresh_kernel",
    "test_mutants_are_rejected_or_true_for_a_reason",
    "test_nearly_every_restated_claim_keeps_its_verdict",
    "test_no_verdict_on_a_random_claim_is_wrong",
    "test_workers_judge_all_our_steps_as_one_process_does",
}
# A process replays each built-in step once, so the files that need them all stay together. So does
# each file that has a costly fixture. Every other test goes to whichever process is free.
GROUPS = {
    **dict.fromkeys(["test_chain", "test_cli", "test_future", "test_released"], "steps"),
    "test_site": "steps",
    "test_book": "book",
    "test_coq": "coq",
}


def pytest_addoption(parser):
    meaning = "run the slow checks too, as naming their file does"
    parser.addoption("--slow", action="store_true", help=meaning)


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(session, config, items):
    def is_left_out(item):
        is_slow = not SLOW.isdisjoint([item.path.stem, getattr(item, "originalname", None)])
        return is_slow and not (config.getoption("slow") or session.isinitpath(item.path))

    config.hook.pytest_deselected(items=[*filter(is_left_out, items)])
    items[:] = [item for item in items if not is_left_out(item)]
    for item in items:
        if item.path.stem in GROUPS:
            item.add_marker(pytest.mark.xdist_group(GROUPS[item.path.stem]))
