-- Format 2; db/migrations.py has what older formats lack.
-- The stored_ tables are private: users read the views over them.
-- Ids count from 1 within a corpus. Positions count words from 1; offsets count characters from 0.
create table koousql_format (
    format_version integer,
    koousql_version varchar
);

create table stored_corpora (
    corpus_id integer,
    corpus varchar,
    dictionary varchar,
    dictionary_version varchar,
    tagset varchar,
    settings json
);

create table stored_sources (
    corpus_id integer,
    source_id integer,
    source varchar,
    format varchar,
    encoding varchar,
    digest varchar
);

create table stored_documents (
    corpus_id integer,
    document_id integer,
    source_id integer,
    document varchar,
    metadata json,
    first_sentence_id bigint,
    sentences bigint,
    words bigint,
    kana varchar
);

-- A word type is one analysis of one surface, after a gap of so many characters.
-- surface_id is the lowest word_id with the same surface. modern_surface is what the dictionary
-- analysed: だろう for だらう, and 「 for any opening quotation mark.
create table stored_word_types (
    corpus_id integer,
    word_id integer,
    surface varchar,
    lemma varchar,
    reading varchar,
    pos varchar,
    conjugation_type varchar,
    conjugation_form varchar,
    gap integer,
    surface_id integer,
    in_response boolean,
    modern_surface varchar
);

create table stored_mentions (
    corpus_id integer,
    sentence_id bigint,
    start_offset integer,
    stop_offset integer,
    class varchar,
    text varchar
);

-- The runs of words that stand inside quotation marks.
create table stored_quotations (
    corpus_id integer,
    sentence_id bigint,
    first_position integer,
    last_position integer
);

create table stored_triggers (
    corpus_id integer,
    trigger_id integer,
    trigger varchar,
    kind varchar,
    uses bigint,
    sentences bigint,
    spellings varchar[],
    lemmas varchar[]
);

-- spelling indexes the trigger's list of spellings.
create table stored_uses (
    corpus_id integer,
    trigger_id integer,
    sentence_id bigint,
    first_position integer,
    last_position integer,
    spelling smallint
);

-- w1 to w5 are surface ids, and 0 past the response's end.
create table stored_responses (
    corpus_id integer,
    w1 integer,
    w2 integer,
    w3 integer,
    w4 integer,
    w5 integer,
    sentences bigint
);

create table stored_pairs (
    corpus_id integer,
    trigger_id integer,
    words varchar,
    a bigint,
    b bigint,
    c bigint,
    d bigint
);

-- zstd is quicker to write than DuckDB's own choice, and smaller. sqlfluff cannot parse the clause, so this stays last.
create table stored_sentences (  -- noqa: PRS
    corpus_id integer,
    sentence_id bigint,
    document_id integer,
    text varchar using compression zstd,
    original varchar,
    word_ids integer[]
);
