import logging

import pytest
from django.core.exceptions import TooManyFieldsSent

from config.hosting.logs import Formatter


@pytest.mark.parametrize(("kind", "has_traceback"), [(TooManyFieldsSent, False), (KeyError, True)])
def test_a_refused_request_gets_no_traceback_and_a_fault_does(kind, has_traceback):
    with pytest.raises(kind) as raised:
        raise kind("why")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (kind, raised.value, raised.tb)})
    logged = Formatter().format(record)
    assert (kind.__name__ in logged, "Traceback" in logged) == (True, has_traceback)
