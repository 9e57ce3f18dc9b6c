// The list of triggers and the chosen one's entry. Corpus text enters the page only as text nodes.
const LISTED_AT_ONCE = 200;
const FAMILIES_COMPARED = 6;
const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
const pValue = (p) => (p < 0.001 ? "p < .001" : `p = ${p.toFixed(3)}`);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function choice(isChosen, onclick, ...children) {
  const button = element("button", { onclick }, ...children);
  button.setAttribute("aria-pressed", isChosen);
  return button;
}

function press(buttons, isChosen) {
  [...buttons].forEach((button, place) => button.setAttribute("aria-pressed", isChosen(button, place)));
}

function recordsOf(table) {
  const names = Object.keys(table);
  return table[names[0]].map((_, row) => Object.fromEntries(names.map((name) => [name, table[name][row]])));
}

function byTrigger(table) {
  const groups = new Map();
  for (const record of recordsOf(table)) {
    if (!groups.has(record.trigger)) groups.set(record.trigger, []);
    groups.get(record.trigger).push(record);
  }
  return (trigger) => groups.get(trigger) ?? [];
}

// Width, case and the kind of kana do not matter in a search.
function folded(text) {
  const toHiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
  return text.normalize("NFKC").toLowerCase().trim().replace(/[ァ-ヶ]/g, toHiragana);
}

function explore(koou, words) {
  const say = (key, values) => words[key].replace(/{(\w+)}/g, (_, name) => values[name]);
  const familyNames = new Map(Object.entries(koou.family_names));
  const named = (family) => familyNames.get(family) ?? family;
  const [formsOf, familiesOf, endingsOf, examplesOf] = ["forms", "families", "endings", "examples"].map(
    (name) => byTrigger(koou[name]),
  );
  const splits = koou.splits.map((split) => ({ ...split, cellsOf: byTrigger(split.table) }));
  const triggers = recordsOf(koou.triggers).map((row) => {
    const forms = formsOf(row.trigger)[0]?.forms ?? [];
    const endings = endingsOf(row.trigger).filter((each) => each.share >= koou.least_share);
    return {
      ...row,
      forms,
      names: [row.trigger, ...forms.map((form) => form.replace(/ \d+$/, ""))].map(folded),
      takes: endings.flatMap((each) => [each.ending, each.family, named(each.family)]).map(folded),
    };
  });
  let chosen;
  let chosenFamily;
  let preferredSplit = splits[0];

  function matching() {
    const [text, family, order] = [folded(byId("search").value), byId("family").value, byId("order").value];
    const closeness = (row) =>
      row.names.includes(text) ? 3 : row.names.some((name) => name.includes(text)) ? 2 : +row.takes.includes(text);
    return triggers
      .filter((row) => (!family || row.family === family) && closeness(row))
      .sort((a, b) => closeness(b) - closeness(a) || b[order] - a[order]);
  }

  function list(limit = LISTED_AT_ONCE) {
    const rows = matching();
    const buttons = rows.slice(0, limit).map((row) => {
      const share = element("small", { className: "share" }, element("span", {}, named(row.family)));
      share.append(row.share === null ? "" : percent(row.share));
      share.style.setProperty("--share", `${row.share * 100}%`);
      const uses = element("small", { className: "uses" }, count(row.uses));
      const name = element("span", { lang: "ja" }, row.trigger);
      return Object.assign(choice(row === chosen, () => go(row), name, share, uses), { value: row.trigger });
    });
    if (rows.length > limit) {
      buttons.push(element("button", { className: "more", onclick: () => list(limit * 2) }, words.more));
    }
    byId("triggers").replaceChildren(...buttons);
    if (limit === LISTED_AT_ONCE) byId("triggers").scrollTop = 0;
    byId("matches").textContent = say("matches", { shown: count(rows.length), all: count(triggers.length) });
  }

  // The address names the trigger, so Back works and an entry can be bookmarked.
  function go(row) {
    location.hash = new URLSearchParams({ trigger: row.trigger });
    show(row);
    const { top } = byId("entry").getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) byId("entry").scrollIntoView();
  }

  function addressed() {
    const name = new URLSearchParams(location.hash.slice(1)).get("trigger");
    return triggers.find((row) => row.trigger === name);
  }

  function show(row) {
    if (row === chosen) return;
    chosen = row;
    press(byId("triggers").querySelectorAll("[aria-pressed]"), (button) => button.value === row.trigger);
    byId("trigger").textContent = row.trigger;
    byId("summary").textContent = say(row.strength > 0 ? "summary" : "summary_unmarked", {
      uses: count(row.uses), share: percent(row.share), family: named(row.family), expected: percent(row.expected),
    });
    byId("spellings").textContent = row.forms.length ? say("spellings", { forms: row.forms.map((form) => form.replace(" ", "\u00a0")).join(" · ") }) : "";
    const families = familiesOf(row.trigger);
    showFamily(families.find((each) => each.family === row.family && each.share >= koou.least_share) ?? families[0]);
    const values = families.map((each) => ({ ...each, label: named(each.family) }));
    const spec = { ...koou.profile, data: { values } };
    return Promise.all([draw(byId("profile"), spec, row.trigger, makeBarsButtons), showSubcorpora()]);
  }

  function makeBarsButtons() {
    for (const bar of byId("profile").querySelectorAll(".rows_marks path")) {
      const family = bar.__data__.datum;
      bar.setAttribute("role", "button");
      bar.setAttribute("aria-label", `${family.label} ${percent(family.share)}`);
      bar.tabIndex = 0;
      bar.onclick = () => showFamily(family);
      bar.onkeydown = (event) => event.key === "Enter" && showFamily(family);
    }
    for (const label of byId("profile").querySelectorAll(".role-axis-label text")) {
      const family = familiesOf(chosen.trigger).find((each) => named(each.family) === label.__data__.datum.value);
      if (family) Object.assign(label, { onclick: () => showFamily(family) }).classList.add("clickable");
    }
    pressChosenBar();
  }

  function pressChosenBar() {
    press(byId("profile").querySelectorAll(".rows_marks path"), (bar) => bar.__data__.datum.family === chosenFamily);
  }

  function showFamily(family) {
    chosenFamily = family.family;
    pressChosenBar();
    byId("examples-title").textContent = say("examples_of", { name: named(family.family) });
    const endings = endingsOf(family.trigger).filter((each) => each.family === family.family);
    const rows = endings.length > 1 ? [family, ...endings] : [];
    const chips = rows.map((row, place) => {
      const pick = () => {
        press(chips, (_, other) => other === place);
        showExamples(row, row === family);
      };
      const name = row === family ? words.all_endings : element("span", { lang: "ja" }, row.ending);
      return choice(row === family, pick, name, element("small", {}, percent(row.share)));
    });
    byId("endings").replaceChildren(...chips);
    showExamples(family, true);
  }

  function showExamples(row, isFamily) {
    const lines = examplesOf(row.trigger).filter(
      (line) => line.family === row.family && (isFamily ? line.is_for_family : line.ending === row.ending),
    );
    byId("examples").replaceChildren(...lines.map(exampleLine));
    const sizes = { shown: lines.length, uses: count(row.uses) };
    byId("sample").textContent = say(lines.length < row.uses ? "sample" : "whole", sizes);
  }

  function exampleLine(line) {
    const place = say("sentence", { number: count(line.sentence_number) });
    const source = [koou.has_several_corpora && line.corpus, line.author, line.title, place].filter(Boolean);
    const ending = line.response && element("mark", {}, line.response);
    const cite = element("cite", {}, source.join(" · "));
    return element("li", {}, line.before, element("b", {}, line.key), line.between_text, ending, line.after, cite);
  }

  function splitName({ columns }) {
    return columns.map((name) => (name === "in_quote" ? words.by_quote : name === "corpus" ? words.by_corpus : name));
  }

  function groupName({ columns }, cell) {
    const names = cell.group_values.map((value, place) =>
      columns[place] === "in_quote" ? words[value === "true" ? "dialogue" : "narration"] : (value ?? words.no_value),
    );
    return `${names.join(", ")} (${count(cell.total)})`;
  }

  function showSubcorpora() {
    const possible = splits.filter((split) => split.cellsOf(chosen.trigger).length);
    byId("subcorpora").hidden = !possible.length;
    if (!possible.length) return;
    const split = possible.includes(preferredSplit) ? preferredSplit : possible[0];
    const pick = (each) => () => {
      preferredSplit = each;
      showSubcorpora();
    };
    byId("splits").replaceChildren(...possible.map((each) => choice(each === split, pick(each), splitName(each).join(", "))));
    const cells = split.cellsOf(chosen.trigger);
    const largest = familiesOf(chosen.trigger).slice(0, FAMILIES_COMPARED).map((each) => each.family);
    const values = cells
      .filter((cell) => largest.includes(cell.family))
      .map((cell) => ({ ...cell, label: named(cell.family), group: groupName(split, cell) }));
    byId("test").textContent = testNotes(split, cells[0]).filter(Boolean).join(" ");
    return draw(byId("groups"), { ...koou.groups, data: { values } }, `${chosen.trigger}-${split.columns.join("-")}`);
  }

  function testNotes({ all_groups: all }, test) {
    return [
      say("test", { df: test.df, chi2: test.chi2.toFixed(2), p: pValue(test.p), v: test.cramers_v.toFixed(2) }),
      test.fisher_p === null
        ? test.sparse_cells && say("sparse", { cells: test.sparse_cells })
        : say("fisher", { p: pValue(test.fisher_p) }),
      words.marks,
      all > koou.groups_shown && say("largest", { shown: koou.groups_shown, all: count(all) }),
    ];
  }

  for (const family of new Set(triggers.map((row) => row.family))) {
    byId("family").append(element("option", { value: family }, named(family)));
  }
  byId("search").oninput = byId("family").onchange = byId("order").onchange = () => list();
  byId("search").onkeydown = (event) => {
    // An input method also ends a conversion with Enter.
    if (event.key === "Enter" && !event.isComposing && matching().length) go(matching()[0]);
  };
  byId("map")?.addEventListener("click", (event) => {
    const row = triggers.find((each) => each.trigger === event.target.__data__?.datum?.trigger);
    if (row) go(row);
  });
  // The page opens on an adverb that is both strong and common.
  const weight = (row) => row.strength * Math.log(1 + row.uses);
  const first = triggers.reduce((best, row) => (weight(row) > weight(best) ? row : best));
  addEventListener("hashchange", () => show(addressed() ?? (location.hash ? chosen : first)));
  list();
  return show(addressed() ?? first);
}
