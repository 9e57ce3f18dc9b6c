"""The SQL behind a report's tables, as parts that run one after another."""

from koousql.result import Result


class Script:
    def __init__(self) -> None:
        self.parts: list[tuple[str, str]] = []
        self._standing: dict[str, str] = {}  # the steps made so far, by their first lines

    def add(self, name: str, result: Result) -> None:
        """Leaves out the steps that earlier parts made, unless this is another query's and reuses their names."""
        *texts, final = result.statements
        steps = {text.partition("\n")[0]: text for text in texts}
        if any(self._standing.get(opening, text) != text for opening, text in steps.items()):
            self._standing = {}
        new = [text for opening, text in steps.items() if opening not in self._standing]
        self.parts.append((name, "\n\n".join(f"{text};" for text in (*new, final))))
        self._standing |= steps
