// From what a reader types to triggers, endings and families.
const ENDINGS_OFFERED = 6;

// Width, case, the kind of kana, spaces and a leading 〜 do not matter.
function folded(text) {
  const toHiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
  const plain = text.normalize("NFKC").toLowerCase().replace(/^[\s〜~.\-]+|\s/g, "");
  return plain.replace(/[ァ-ヶ]/g, toHiragana);
}

function searchable() {
  const [formsOf, otherNamesOf] = [koou.forms, koou.other_names].map(byTrigger);
  const triggers = recordsOf(koou.triggers).map((row) => {
    const forms = formsOf(row.trigger)[0]?.forms ?? [];
    const names = [row.trigger, ...forms.map((form) => form.replace(/ \d+$/, ""))].map(folded);
    return { ...row, forms, names, otherNames: (otherNamesOf(row.trigger)[0]?.names ?? []).map(folded) };
  });
  const written = new Map(recordsOf(koou.ending_spellings).map((row) => [row.name, row]));
  const announcers = grouped(recordsOf(koou.announcers), (row) => `${row.ending === null} ${row.name}`);
  const endings = [...announcers.values()].map((rows) => {
    const { name, ending } = rows[0];
    const { spellings = [name], sound = name } = ending === null ? { spellings: [name, named(name)] } : (written.get(name) ?? {});
    const uses = rows.reduce((sum, row) => sum + row.taken, 0);
    return { label: ending === null ? named(name) : name, rows, uses, sound: folded(sound), spellings: spellings.map(folded) };
  });
  endings.sort((a, b) => b.uses - a.uses);

  // The closest spelling wins, and then the most uses.
  function triggerNamed(name) {
    const text = folded(name);
    const tests = [(row) => row.trigger === name, (row) => row.names.includes(text), (row) => row.otherNames.includes(text)];
    const found = tests.map((test) => triggers.filter(test)).find((rows) => rows.length);
    return found?.reduce((best, row) => (row.uses > best.uses ? row : best));
  }

  // The ending that is spelled so comes first, and then those that hold it: ください also offers てください.
  function endingsNamed(text) {
    const exact = endings.find((each) => each.spellings.includes(text)) ?? endings.find((each) => each.sound === text);
    const holds = (each, part) => [each.sound, ...each.spellings].some((spelling) => spelling.includes(part));
    const others = endings.filter((each) => each !== exact && (exact ? each.sound.includes(exact.sound) : holds(each, text)));
    return { exact, offered: [...(exact ? [exact] : []), ...others].slice(0, ENDINGS_OFFERED) };
  }

  // `exact` is offered whatever the filter. `ending` is the one whose triggers are listed, if any.
  function search(typed) {
    const text = folded(typed);
    if (!text) return { similar: triggers, offered: [] };
    const exact = triggerNamed(typed.trim());
    const isSimilar = (row) => row.otherNames.includes(text) || row.names.some((name) => name.includes(text));
    const similar = triggers.filter((row) => row !== exact && isSimilar(row));
    const found = endingsNamed(text);
    const ending = found.exact ?? (exact || similar.length ? undefined : found.offered[0]);
    return { exact, similar, ending, offered: ending ? found.offered : [] };
  }

  return { triggers, triggerNamed, search };
}
