"""A process that does slow work for the server, one job at a time.

It is a process and not a thread, since a thread would share the interpreter's lock with the event loop.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from typing import Any, Generic, TypeVar

from functions.local.garbage import collect_less_often

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# The one way to start a process that works on Windows, on macOS and in a packaged program.
_SPAWN = multiprocessing.get_context("spawn")


class WorkerDied(Exception):
    """Its job may have been done, in whole or in part."""


class WorkerProcess(Generic[Job, Outcome]):
    """`opener` is pickled, and called in the process. It gives the function that does a job."""

    def __init__(self, opener: Callable[[], AbstractContextManager[Callable[[Job], Outcome]]]) -> None:
        self._opener = opener
        self._process: BaseProcess | None = None
        self._is_closed = False
        # One thread gives it jobs, and another closes it.
        self._lock = Lock()

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_alive()

    def start(self) -> None:
        """Returns when the process is ready. Does nothing if it is running."""
        with self._lock:
            if self._is_closed:
                raise WorkerDied
            if self.is_running:
                return
            self._pipe, theirs = _SPAWN.Pipe()
            process = _SPAWN.Process(target=_work, args=(theirs,), daemon=True)
            with theirs:
                try:
                    process.start()
                except OSError as error:
                    raise WorkerDied from error
            self._process = process
        self._exchange(self._opener)

    def run(self, job: Job) -> Outcome:
        self.start()
        outcome: Outcome = self._exchange(job)
        return outcome

    def close(self) -> None:
        """At once. Every write is a transaction, so nothing is left half written."""
        self._is_closed = True
        self._kill()

    def _kill(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()

    def _exchange(self, message: object) -> Any:
        try:
            self._pipe.send(message)
            return self._pipe.recv()
        except (EOFError, OSError) as error:
            self._kill()
            raise WorkerDied from error


def _work(pipe: Any) -> None:
    # Ctrl-C reaches every process of the terminal, and it is for the server to stop its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_server, daemon=True).start()
    collect_less_often()
    with suppress(EOFError, ConnectionError), pipe.recv()() as do:
        pipe.send(None)
        while True:
            pipe.send(do(pipe.recv()))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
