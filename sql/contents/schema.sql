-- The public views and macros, with their comments.
--
-- Grain: one row per name
with views as (
    select
        view_name as name,
        'view' as kind,
        string_agg(column_name, ', ' order by column_index) as columns,
        any_value(views.comment) as comment
    from duckdb_views() as views
    inner join duckdb_columns() as listed on views.view_oid = listed.table_oid
    where views.database_name = current_database() and not views.internal
    group by view_name
),

macros as (
    select
        function_name || '(' || array_to_string(parameters, ', ') || ')' as name,
        if(function_type = 'macro', 'macro', 'table macro') as kind,
        comment
    from duckdb_functions()
    where database_name = current_database() and not internal and comment is not null
),

everything as (
    from views
    union all by name
    from macros
)

select *
from everything
order by kind desc, name
