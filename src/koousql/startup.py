"""Start-up for the processes that koousql owns: the command line and the workers."""

import os
import sys
from importlib import import_module


class _WithoutOptional:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ("numpy", "pandas", "cloudpickle"):
            raise ModuleNotFoundError(name)


def import_arrow_alone(module: str = "pyarrow") -> None:
    """Import pyarrow without the optional libraries that it loads if installed, at thrice a query's time."""
    sys.meta_path.insert(0, _WithoutOptional)
    try:
        import pyarrow

        import_module(module)
        pyarrow.array([])  # pyarrow looks for pandas once, at its first conversion
    finally:
        sys.meta_path.remove(_WithoutOptional)


def leave_ascii_locale() -> None:
    """Such a locale is a missing one, and cannot name a Japanese word or file. Only a new Python can take UTF-8."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONUTF8": "1"})


def fill_closed_streams() -> None:
    """Or a file opened later would take a closed one's place. Writing a result to none is still an error."""
    for name, access, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            os.set_inheritable(descriptor := os.open(os.devnull, access), True)
            setattr(sys, name, os.fdopen(descriptor, mode))
