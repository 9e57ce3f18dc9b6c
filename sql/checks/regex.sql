-- Fails if it is no regular expression.
--
-- Takes: regex
select regexp_full_match('', {{ regex }}) as takes_nothing
