-- The tables of a database, koousql's and the user's, with the columns that hold data.
-- They come in the order of their making, so a foreign key's table follows the one that it points at.
--
-- Takes: database
-- Grain: one row per table
select
    schema_name,
    table_name,
    list(column_name) filter (where not is_generated) as columns,
    schema_name = 'main' and starts_with(table_name, 'stored_') and bool_or(column_name = 'corpus_id') as is_by_corpus
from duckdb_columns()
semi join duckdb_tables() using (database_name, schema_name, table_name)
where database_name = {{ database }}
group by table_oid, schema_name, table_name
order by table_oid
