"""How the command ends on Ctrl-C, `kill` or a closed terminal: at any moment, and with no text left behind."""

import _thread
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_received: list[int] = []


def stop_at_once() -> None:
    """For start-up, when there is nothing to clean, and an import may swallow an exception."""
    _handle_with(lambda number, _: os._exit(128 + number))


def run_stoppably(command: Callable[[], None]) -> None:
    """Every signal unwinds the command as Ctrl-C does, and sets the exit status as a shell would."""
    import tempfile

    # One folder holds all the others, so that a signal in the midst of their removal leaves nothing.
    with tempfile.TemporaryDirectory(prefix="koousql-", ignore_cleanup_errors=True) as tempfile.tempdir:
        try:
            _handle_with(_unwind)
            command()
            _handle_with(lambda *_: None)
        except BaseException:
            _handle_with(lambda *_: None)
            if not _received:
                raise
    if _received:
        sys.exit(128 + _received[0])


def _handle_with(handler: Callable[[int, Any], None]) -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)


def _unwind(number: int, _: object) -> None:
    _received.append(number)
    if len(_received) == 1:
        sys.unraisablehook = lambda _: None
        _thread.start_new_thread(_insist, (number,))
    if sys.exception() is None:  # or else a cleanup is running, and must finish
        raise KeyboardInterrupt


def _insist(number: int) -> None:
    """Python drops an exception that is raised in a finalizer, and some libraries do as they are imported."""
    while True:
        time.sleep(0.05)
        _thread.interrupt_main(signal.Signals(number))
