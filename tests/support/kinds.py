"""A pytest plugin with the two markers that keep a test out of `make test-fast`."""

import sys

import pytest

# Every fixture for a server, a database or a browser is built on one of these.
STARTING_FIXTURES = {"need", "new_server"}
STARTING_EVENTS = {"subprocess.Popen", "os.exec", "os.fork", "os.posix_spawn", "os.system"}

_in_process_test = None


def long(*values):
    """A case of `parametrize` that only the full suite runs."""
    return pytest.param(*values, marks=pytest.mark.long)


def pytest_configure(config):
    config.addinivalue_line("markers", "processes: starts a server, a browser or another program")
    config.addinivalue_line("markers", "long: runs in this process, but for seconds")
    sys.addaudithook(_refuse_unmarked_start)


def pytest_itemcollected(item):
    if STARTING_FIXTURES.intersection(item.fixturenames):
        item.add_marker("processes")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    global _in_process_test
    _in_process_test = None if item.get_closest_marker("processes") else item
    try:
        return (yield)
    finally:
        _in_process_test = None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown():
    """A shared server is stopped after whichever test comes last, and that can run a program."""
    global _in_process_test
    _in_process_test = None


def _refuse_unmarked_start(event, arguments):
    if _in_process_test and event in STARTING_EVENTS:
        pytest.fail(f"This test starts a program, so mark it with `processes`: {arguments[:2]}")
