"""Quick start-up for the processes that koousql owns: the command line and the workers."""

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
