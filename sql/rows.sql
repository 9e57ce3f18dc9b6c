-- Data that the query was given: a rule file, a sheet or a list.
--
-- Takes: records (JSON), types
select unnest(from_json({{ records }}, {{ types }}), recursive := true)
