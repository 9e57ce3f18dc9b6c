-- The measure {{ measure }} of a contingency table, where a + c is the trigger's total. NULL where it is undefined.
--
-- Takes: measure (its name)
{% from "macros/measures.jinja" import formulas %}
select {{ formulas[measure]() }}
