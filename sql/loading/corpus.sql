-- Params: corpus, dictionary, dictionary_version, tagset, settings
select
    {{ bind("corpus") }} as corpus,
    {{ bind("dictionary") }} as dictionary,
    {{ bind("dictionary_version") }} as dictionary_version,
    {{ bind("tagset") }} as tagset,
    {{ bind("settings") }} as settings
