"""The `koousql` command."""

import gc

from koousql import stopping


def main() -> None:
    stopping.stop_at_once()
    # Start-up makes many objects and no garbage. Collecting among them costs a tenth of a query.
    gc.set_threshold(200_000)
    from koousql import startup

    startup.leave_ascii_locale()
    startup.fill_closed_streams()
    startup.import_arrow_alone()
    from koousql.cli import run
    from koousql.db import templates

    templates.environment()  # before the command has a temporary folder of its own, which would take the cache
    try:
        stopping.run_stoppably(run)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
