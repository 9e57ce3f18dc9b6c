"""How many broken sentences `check` finds, and how many uses it flags in untouched text.

    python benchmarks/check.py DATA FOLDER [--tuning]

The rules were tuned on the texts of --tuning, and are measured on others. FOLDER gets the sentences, to read.
"""

import lzma
import random
import re
import sys
from collections import Counter, defaultdict
from itertools import islice, zip_longest
from pathlib import Path

import fugashi

import koousql
from koousql.koou import rules

BROKEN = 200
CHAT_LINES = 200_000
# What the open checkers do: the trigger, and no such ending at the sentence's end.
ENDS = {
    "negative": "ない|なかった|ません|ませんでした|ず|ぬ|まい",
    "reason": "から|ため",
}
CLOSE = "(の|ん)?(だ|です|である|だろう|でしょう)?[。！？」]*$"
LINKS = {"conditional": "たら|だら|ば|なら|と、", "concessive": "ても|でも|とも"}
# A seventh of all Aozora's works were read in tuning.
UNREAD = "hash(document) % 7 <> 0"
NEGATIONS = ("ない", "無い", "ず", "まい")
TAGGER = fugashi.Tagger()


def texts(data, is_tuning):
    def lines(path, *part):
        with lzma.open(data / path, "rt", encoding="utf-8") as file:
            return "".join(islice(file, *part))

    parts = (0,) if is_tuning else (10, 11, 12)
    return {
        "diet.jsonl": lines("diet/speeches.jsonl.xz", int(is_tuning), None, 2),
        "aozora.jsonl": "".join(lines(f"aozora/part-{part:02}.jsonl.xz", None) for part in parts),
        "chat.txt": lines(
            "chat/real-persona-chat.txt.xz", *((CHAT_LINES,) if is_tuning else (CHAT_LINES, None))
        ),
    }


def required():
    rows = rules.read(rules.require("adverbs.csv", None), ["trigger", "families"], ["lemma", "required"])
    return {
        rule["lemma"] or rule["trigger"]: (rule["trigger"], rule["families"].split()[0])
        for _, rule in rows
        if rule["required"]
    }


def uses_in(corpus):
    """The uses of required triggers outside quotations, or for chat and speeches all. The linker has no part in it."""
    listed = required()
    rows = corpus.sql(
        f"""
        select lemmas, spellings[spelling] as form, text
        from stored_uses as uses
        join corpora using (corpus_id)
        join stored_triggers using (corpus_id, trigger_id)
        join stored_sentences using (corpus_id, sentence_id)
        join stored_documents using (corpus_id, document_id)
        where corpus <> 'aozora' or {UNREAD} and not exists (
            from stored_quotations as quoted
            where (quoted.corpus_id, quoted.sentence_id) = (uses.corpus_id, uses.sentence_id)
                and uses.first_position between quoted.first_position and quoted.last_position
        )
        order by sentence_id, uses.first_position
        """
    )
    return [
        (*listed[lemma], row["form"], row["text"])
        for row in rows
        for lemma in row["lemmas"]
        if lemma in listed
    ]


def affirmative(rest):
    """The first negation turned round, where the sentence stays well formed."""
    words = list(TAGGER(rest))
    surfaces = [word.surface for word in words]
    for at, word in enumerate(words):
        if word.feature.lemma not in NEGATIONS or (not at and word.feature.pos1 != "形容詞"):
            continue
        before, after = "".join(surfaces[:at]), "".join(surfaces[at + 1 :])
        if before.endswith("ませ") and word.surface == "ん":
            return before[:-1] + ("した" + after[3:] if after.startswith("でした") else "す" + after)
        if word.surface not in ("ない", "無い", "なかっ", "ぬ") or after.startswith(("で", "たら")):
            return None
        is_past = word.surface == "なかっ"
        if word.feature.pos1 == "形容詞":
            if re.search("(く|じゃ)[はも]?$", before):
                return None
            return re.sub("で[はも]$", "で", before) + ("あっ" if is_past else "ある") + after
        verb = words[at - 1].feature
        if not verb.orthBase or words[at - 1].feature.pos1 not in ("動詞", "助動詞"):
            return None
        if not is_past:
            return "".join(surfaces[: at - 1]) + verb.orthBase + after
        return before + after if "一段" in verb.cType or surfaces[at - 1] in ("し", "れ", "られ") else None
    return None


def has_one_ending(family, rest):
    """With two, the one that is changed may not be the trigger's, and the sentence may stay right."""
    if family == "negative":
        return sum(word.feature.lemma in (*NEGATIONS, "無くなる") for word in TAGGER(rest)) == 1
    return family == "reason" or len(re.findall("|".join(LINKS.values()), rest)) == 1


def broken(family, form, text):
    start, _, rest = text.partition(form)
    changes = {
        "conditional": [("たら(ば)?、", "たので、"), ("なら(ば)?、", "ので、"), ("あれば、", "あって、")],
        "concessive": [
            ("(て|[^ま]で)も、", lambda link: "たら、" if link[1] == "て" else link[1][0] + "なら、")
        ],
        "reason": [("(から|ため)(だ|です|である|であります)。$", "。")],
    }
    changed = affirmative(rest) if family == "negative" else None
    for pattern, replacement in changes.get(family, ()):
        if changed is None and re.search(pattern, rest):
            changed = re.sub(pattern, replacement, rest, count=1)
    return changed and start + form + changed


def by_expression(family, form, text):
    rest = text.partition(form)[2]
    return not re.search(LINKS.get(family) or f"({ENDS[family]}){CLOSE}", rest)


def draw(uses, is_strict):
    """Each trigger in turn, from whole sentences of up to 100 characters with just one required trigger."""
    triggers_in = Counter(text for *_, text in uses)
    of_trigger = defaultdict(list)
    for trigger, family, form, text in random.Random(21).sample(uses, len(uses)):
        is_plain = triggers_in[text] == text.count(form) == 1 and re.fullmatch(r"[^「」『』\s]{,99}。", text)
        is_plain = is_plain and (not is_strict or has_one_ending(family, text.partition(form)[2]))
        if is_plain and len(of_trigger[trigger]) < 20 and (changed := broken(family, form, text)):
            of_trigger[trigger].append((trigger, family, form, changed))
    return [each for turn in zip_longest(*of_trigger.values()) for each in turn if each][:BROKEN]


def main(data, folder, is_tuning):
    folder.mkdir(parents=True, exist_ok=True)
    db, edited = folder / "texts.duckdb", []
    for name, text in texts(data, is_tuning).items() if not db.exists() else ():
        (folder / name).write_text(text, "utf-8")
        koousql.load(folder / name, db, Path(name).stem)
    print("text | uses | flagged | by the expression")
    for name in ("diet", "aozora", "chat"):
        with koousql.open(db, name) as corpus:
            uses = uses_in(corpus)
            flags = corpus.check(where=f"not in_quote and {UNREAD}" if name == "aozora" else None)
        (folder / f"flags-{name}.txt").write_text("\n".join(flags["sentence"]), "utf-8")
        plain = sum(by_expression(*use[1:]) for use in uses)
        print(
            f"{name} | {len(uses):,} | {len(flags)} ({len(flags) / len(uses):.1%}) | {plain / len(uses):.1%}"
        )
        edited += uses if name != "chat" else []
    for name, is_strict in (("one-ending", True), ("any-endings", False)):
        score(draw(edited, is_strict), folder / f"broken-{name}.txt")


def score(drawn, path):
    with koousql.open_texts([each[3] for each in drawn]) as corpus:
        found = {re.sub("[【】《》]", "", each): each for each in corpus.check()["sentence"]}
    lines = [f"found {found[text]}" if text in found else f"MISSED {name} {text}" for name, *_, text in drawn]
    path.write_text("\n".join(sorted(lines)), "utf-8")
    print(
        f"{path.stem}: {len(drawn)} sentences, of {len({each[0] for each in drawn})} triggers in {len(required())}: "
        f"check finds {sum(each[3] in found for each in drawn)}, "
        f"the expression {sum(by_expression(*each[1:]) for each in drawn)}"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "--tuning" in sys.argv)
