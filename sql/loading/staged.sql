-- Takes: files
select *
from read_parquet({{ files }}, union_by_name = true, hive_partitioning = false)
