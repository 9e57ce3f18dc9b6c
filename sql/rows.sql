-- Takes: records (JSON), types
select unnest(from_json({{ records }}, {{ types }}), recursive := true)
