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
    "test_finite_models",
    "test_the_latex_compiles_with_no_overfull_line",
    # Sweeps over a whole set of claims, expressions or steps.
    "test_a_chain_of_a_thousand_lemmas_is_searched_and_replayed_from_its_far_end",
    "test_a_claim_from_an_appendix_is_decided",
    "test_each_claim_has_its_verdict",
    "test_every_row_fits_and_every_automatic_name_is_defined",
    "test_random_expressions_after_the_search",
    "test_verdict_agrees_with_the_label",
    "test_windows_are_proved_and_close_to_their_true_sums",
    # A search that must fail spends all of its budget.
    "test_a_failed_line_suggests_a_lemma",
    "test_a_function_with_a_range_is_bounded",
    "test_a_lemma_is_false_without_its_hypothesis",
    "test_a_mean_that_may_not_be_finite_is_named",
    "test_a_mean_that_need_not_be_finite_is_never_proved",
    "test_a_spoilt_line_of_the_manual_is_named",
    "test_hoeffding_needs_no_values",
    "test_products_are_ordered_by_factors_that_are_not_negative",
    "test_sums_that_the_kernel_cannot_confirm_are_assumed",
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
