"""A pytest plugin that shares the full suite out among its workers."""

import pytest

# These take longest, so they start first, and quick tests fill the gaps at the end.
LONGEST = ("test_faults", "shared-server", "test_look", "test_live", "browser/", "hosting/")


def group_of(item):
    """The tests of a group run on one worker, so that their server or browser starts once."""
    if "shared_server" in item.fixturenames:
        return f"shared-server-{item.callspec.params['mode']}"
    return item.nodeid.partition("::")[0]


def pytest_itemcollected(item):
    # Otherwise `make test-fast` would keep whole files together too.
    if item.config.getoption("loadgroup", default=False):
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Stops a shared server after its group, since even an idle one takes processor time."""
    server = (item.funcargs or {}).get("shared_server")
    result = yield
    is_grouped = item.config.getoption("loadgroup", default=False)
    if server and is_grouped and nextitem and group_of(nextitem) != group_of(item):
        server.stop()
    return result


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        group, is_quick = group_of(item), not item.get_closest_marker("processes")
        return is_quick, [part not in group for part in LONGEST], group

    items.sort(key=place)
