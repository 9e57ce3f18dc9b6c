-- One row per use of a trigger, word or phrase, with its ending and family by the shipped rules.
--
-- Takes: named
select
    trigger,
    form,
    ending,
    family,
    in_quote,
    document_id,
    sentence_id,
    first_position,
    last_position,
    ending_first,
    ending_last,
    predicate,
    predicate_pos
from {{ named }}
