-- One row per stored trigger, under its commonest spelling. `kind` is adverb or particle.
select
    corpus,
    t.trigger,
    t.kind,
    t.uses,
    t.sentences,
    t.spellings,
    t.lemmas
from stored_triggers as t
inner join corpora using (corpus_id)
