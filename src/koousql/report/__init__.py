"""One self-contained page about a corpus."""

from pathlib import Path
from typing import Any

from koousql.errors import UsageError
from koousql.model import PathLike
from koousql.output import replacing
from koousql.queries.asking import Names, tidy_names
from koousql.queries.linking import Study, StudyQueries
from koousql.queries.selection import Expressions, as_list


class Reporting(StudyQueries):
    def report(
        self,
        path: PathLike = "report.html",
        triggers: Names = None,
        *,
        language: str = "en",
        title: str | None = None,
        particles: bool = False,
        where: Expressions = None,
        group_by: Expressions = None,
        by_form: bool = False,
        rules: PathLike | None = None,
        seed: int = 1,
    ) -> Path:
        """Write a page, in "en" or "ja", with all that the corpus and the given files allow."""
        from koousql.report.koou import koou_tables
        from koousql.report.page import Page

        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise UsageError(
                f"the report is a web page, and {path} is not named as one.", "Try -o report.html"
            )
        corpora = self._chosen_or_all()
        settings: dict[str, list[Any]] = {
            "triggers": tidy_names(triggers),
            "where": as_list(where),
            "group-by": as_list(group_by),
            "particles": ["yes"] * particles,
            "by-form": ["yes"] * by_form,
            "rules": [Path(rules).name] if rules else [],
            "seed": [seed],
        }
        page = Page(language, title or " · ".join(each.corpus for each in corpora), corpora, settings)
        with replacing(path) as draft:
            analysed = [corpus for corpus in corpora if corpus.settings["words"]]
            if analysed or triggers:
                study = Study(where=where, group_by=group_by, by_form=by_form, rules=rules)
                with self._query(kinds=["adverb", "particle"] if particles else ["adverb"]) as query:
                    if tables := koou_tables(query, analysed or corpora, triggers, study, seed):
                        page.add_koou(tables, rules)
            draft.write_text(page.html(), "utf-8")
        return Path(path)
