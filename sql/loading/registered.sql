-- Rows that Arrow holds or streams.
--
-- Takes: name
select *
from {{ name }}
