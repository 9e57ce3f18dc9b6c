import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import meta

from koousql.db.relations import Script, relation, rows, signature
from koousql.db.templates import environment


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_text_stays_text(text):
    assert duckdb.sql(Script().select(rows("typed", [{"text": text}], text="varchar"))).fetchall() == [
        (text,)
    ]


def test_a_template_takes_only_what_it_names():
    with pytest.raises(TypeError, match="takes"):
        relation("rows", records="[]", types="[]", top=1)


def test_each_header_names_what_its_template_reads():
    jinja = environment()
    for name in jinja.list_templates(["sql"]):
        if takes := signature(name.removesuffix(".sql")):
            assert (
                meta.find_undeclared_variables(jinja.parse(jinja.loader.get_source(jinja, name)[0])) == takes
            ), name
