"""Quick start-up for the processes that koousql owns: the command line and the workers."""

import sys


def import_arrow_alone() -> None:
    """Import pyarrow without NumPy and pandas, which it loads if installed, at thrice a query's time."""
    unloaded = [name for name in ("numpy", "pandas") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unloaded))  # type: ignore[arg-type]
    try:
        import pyarrow

        pyarrow.array([])  # pyarrow looks for pandas once, at its first conversion
    finally:
        for name in unloaded:
            del sys.modules[name]
