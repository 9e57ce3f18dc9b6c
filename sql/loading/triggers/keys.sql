-- The keys of the hits that are appended to, and of the new ones.
--
-- Takes: stored, new
select * from {{ stored }}
union all by name
select * from {{ new }}
