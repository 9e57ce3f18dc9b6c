-- The windows of a share of the sentences, each with the part that will count it. A response's windows
-- all go to one part, so each part's counts are final.
--
-- Grain:  one row per response word
-- Reads:  share (sentence_id, word_ids, is_repeat), its found_uses, trigger_spellings, vocabulary
-- Params: parts
with uses as (
    {{ subquery("loading/uses") }}
),

first_uses as (
    {{ subquery("koou/first_uses") }}
),

sentence_words as (
    select *
    from share
    where not is_repeat
),

counted_sentences as (
    {{ subquery("koou/with_triggers") }}
),

windows as (
    {{ subquery("koou/windows") }}
)

select
    *,
    (w1 % {{ bind("parts") }})::usmallint as part
from windows
