"""Quick start-up for the processes that koousql owns: the command line and the workers."""

import os
import sys


class _WithoutOptional:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ("numpy", "pandas", "cloudpickle"):
            raise ModuleNotFoundError(name)


def import_arrow_alone() -> None:
    """Import pyarrow without the optional libraries that it loads if installed, at thrice a query's time."""
    # Arrow's own allocator holds on to 70 MB more in each process, and is no faster here.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    sys.meta_path.insert(0, _WithoutOptional)
    try:
        import pyarrow

        pyarrow.array([])  # pyarrow looks for pandas once, at its first conversion
    finally:
        sys.meta_path.remove(_WithoutOptional)
