"""Runs `tercet adduser` once for each line of arguments, so that Django has to start only once."""

import io
import json
import sys

import django
from django.core.management import CommandError, call_command
from django.db import connection

from config.hosting.tuning import tune_process


def adduser(arguments):
    try:
        call_command("adduser", *arguments, stdout=(printed := io.StringIO()))
    except CommandError as error:
        return {"error": str(error)}
    finally:
        # Like a command that has ended, it keeps no connection. Tests stop and drop databases.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
    return {"printed": printed.getvalue()}


if __name__ == "__main__":
    tune_process()
    django.setup()
    for line in sys.stdin:
        sys.stdout.write(json.dumps(adduser(json.loads(line))) + "\n")
        sys.stdout.flush()
