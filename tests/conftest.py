"""Which tests share a process, when `run.py test` spreads them over the cores."""

import os

import pytest

os.environ["VCFORGET_TIMEOUT"] = "inf"  # so that no verdict depends on the machine's load

# A process judges each built-in step once, so the files that need them all stay together. So does
# each file that has a costly fixture. Every other test goes to whichever process is free.
GROUPS = {
    **dict.fromkeys(["test_chain", "test_cli", "test_future", "test_released"], "steps"),
    "test_site": "steps",
    "test_book": "book",
    "test_coq": "coq",
}


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.stem in GROUPS:
            item.add_marker(pytest.mark.xdist_group(GROUPS[item.path.stem]))
