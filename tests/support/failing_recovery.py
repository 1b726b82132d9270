"""Kills a recovery, or fails one of its writes, at each step in turn. It is run as a script.

It prints a line of JSON for each attempt: what the attempt itself told, if it lived, and what the
next two starts and the doctor tell.
"""

import errno
import itertools
import json
import logging
import os
import shutil
import signal
import sqlite3
import sys
from pathlib import Path

from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage import health, journal

WRITES = [(os, name) for name in ("fsync", "write", "replace", "mkdir", "unlink", "rmdir")]
WRITES += [(journal, "put_records"), (journal, "put_rows")]


def strike_at(step, how):
    """Makes the write numbered `step` fatal or failed. Returns a count of the writes so far."""
    writes = itertools.count()

    def striking(owner, write):
        def strike(*args, **kwargs):
            if next(writes) != step:
                return write(*args, **kwargs)
            if how == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if owner is os:
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR
            raise error

        return strike

    for owner, name in WRITES:
        setattr(owner, name, striking(owner, getattr(owner, name)))
    return writes


def start(data):
    with Scorekeeper(data) as keeper:
        return keeper.notice


def attempt(data, step, how):
    """Starts in a child. Returns whether the step was reached, and what the child told."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            writes = strike_at(step, how)
            told = start(data)
            with os.fdopen(writer, "w") as pipe:
                json.dump([next(writes) > step, told], pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        answer = pipe.read()
    killed = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return (True, "killed") if killed else json.loads(answer or '[true, "crashed"]')


def main(damaged, data, how):
    logging.disable()
    for step in itertools.count():
        shutil.rmtree(data, ignore_errors=True)
        reached, told = attempt(shutil.copytree(damaged, data), step, how)
        if not reached:
            return
        doctor = " ".join(verdict.text for verdict in health.examine(data))
        print(json.dumps([told, doctor, start(data), start(data)]), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
