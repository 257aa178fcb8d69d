"""A pytest plugin with the two markers that keep a test out of `make test-fast`."""

import pytest

# Every fixture for a server, a database or a browser is built on one of these.
STARTING_FIXTURES = {"need", "new_server"}
WAYS_TO_START = (
    "subprocess.Popen.__init__",
    "multiprocessing.process.BaseProcess.start",
    "os.fork",
    "os.posix_spawn",
    "os.posix_spawnp",
    "os.system",
)

_guard = pytest.MonkeyPatch()


def long(*values):
    """A case of `parametrize` that only the full suite runs."""
    return pytest.param(*values, marks=pytest.mark.long)


def pytest_configure(config):
    config.addinivalue_line("markers", "processes: starts a server, a browser or another program")
    config.addinivalue_line("markers", "long: runs in this process, but for over half a second")


def pytest_itemcollected(item):
    if STARTING_FIXTURES.intersection(item.fixturenames):
        item.add_marker("processes")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if not item.get_closest_marker("processes"):
        for name in WAYS_TO_START:
            _guard.setattr(name, _refuse, raising=False)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown():
    # Before the fixtures end, since a program stops PostgreSQL after whichever test comes last.
    _guard.undo()


def _refuse(*arguments, **options):
    pytest.fail("This test starts a program, so mark it with `processes`.")
