"""The SQL behind a report's tables, as parts that run one after another."""

from koousql.result import Result


class Script:
    def __init__(self) -> None:
        self.parts: list[tuple[str, str]] = []
        self._steps: list[tuple[str, str]] = []  # the last part's temporary tables: which, and how made

    def add(self, name: str, result: Result) -> None:
        """Leaves out the opening steps whose tables the last part left standing."""
        texts = [each if isinstance(each, str) else each.standalone() for each in result.statements]
        *steps, final = [(text.partition("\n")[0], text) for text in texts]
        shared = min(len(steps), len(self._steps))
        while steps[:shared] != self._steps[:shared] or dict(steps[:shared]).keys() & dict(
            self._steps[shared:]
        ):
            shared -= 1
        self.parts.append((name, "\n\n".join(f"{text};" for _, text in [*steps[shared:], final])))
        self._steps = steps
