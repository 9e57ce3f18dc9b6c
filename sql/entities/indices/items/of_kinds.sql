-- What stands in and around each mention. (sentence_id, place, nth) says where, so that a class
-- counts a spot once where its mentions overlap.
--
-- Grain: one row per mention and item of each kind
-- Takes: items, kinds
select *
from {{ items }}
where list_contains({{ kinds }}, kind)
