-- The --group-by columns that are numbers or dates.
--
-- Takes: selected
select
    column_name as name,
    regexp_matches(column_type, '^(DATE|TIMESTAMP)') as is_date
from (describe select unnest(grouped) from {{ selected }})
where regexp_full_match(column_type, 'U?[A-Z]*INT(EGER)?|FLOAT|DOUBLE|DECIMAL\([0-9, ]*\)|DATE|TIMESTAMP[A-Z_ ]*')
