"""The `koousql` command."""

import gc
import sys


def main() -> None:
    # Start-up makes many objects and no garbage. Collecting among them costs a tenth of a query.
    gc.set_threshold(200_000)
    try:
        from koousql.startup import import_arrow_alone

        import_arrow_alone()
        from koousql.cli import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
