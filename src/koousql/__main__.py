"""The `koousql` command."""

import sys


def main() -> None:
    try:
        from koousql.startup import import_arrow_alone

        import_arrow_alone()
        from koousql.cli import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
