// A trigger's entry: its profile, examples and predicates.
function entryView() {
  const [familiesOf, endingsOf, examplesOf, predicatesOf] = [koou.families, koou.endings, koou.examples, koou.predicates].map(byTrigger);
  const showGroups = groupsView(familiesOf);
  const bars = () => byId("profile").querySelectorAll(".rows_marks path");
  let chosenFamily;

  // `sought` may name a family and an ending, whose examples are then shown first.
  function show(row, sought) {
    byId("trigger").textContent = row.trigger;
    byId("summary").textContent = say(row.strength > 0 ? "summary" : "summary_unmarked", {
      uses: count(row.uses), share: percent(row.share), family: named(row.family), expected: percent(row.expected),
    });
    const forms = row.forms.map((form) => form.replace(" ", "\u00a0")).join(" · ");
    byId("spellings").textContent = forms && say("spellings", { forms });
    const families = familiesOf(row.trigger);
    const leading = families.find((each) => each.family === row.family && each.share >= koou.least_share);
    showFamily(families.find((each) => each.family === sought.family) ?? leading ?? families[0], sought.ending);
    showPredicates(predicatesOf(row.trigger));
    const values = families.map((each) => ({ ...each, label: named(each.family) }));
    const caption = [say("profile_caption", { trigger: row.trigger, uses: count(row.uses) }), words.profile_key];
    const profile = draw(byId("profile"), { ...koou.profile, data: { values } }, row.trigger, caption, () => makeBarsButtons(families));
    return Promise.all([profile, showGroups(row.trigger)]);
  }

  function makeBarsButtons(families) {
    for (const bar of bars()) {
      const family = bar.__data__.datum;
      makeButton(bar, `${family.label} ${percent(family.share)}`, () => showFamily(family));
    }
    for (const label of byId("profile").querySelectorAll(".role-axis-label text")) {
      const family = families.find((each) => named(each.family) === label.__data__.datum.value);
      if (family) Object.assign(label, { onclick: () => showFamily(family) }).classList.add("clickable");
    }
    pressChosenBar();
  }

  function pressChosenBar() {
    press(bars(), (bar) => bar.__data__.datum.family === chosenFamily);
  }

  function showFamily(family, ending) {
    chosenFamily = family.family;
    pressChosenBar();
    byId("examples-title").textContent = say("examples_of", { name: named(family.family) });
    const endings = endingsOf(family.trigger).filter(
      (each) => each.family === family.family && (each.is_common || each.ending === ending),
    );
    const rows = endings.length > 1 ? [family, ...endings] : [];
    const first = rows.slice(1).find((each) => each.ending === ending) ?? family;
    const labelOf = (row) => [row === family ? words.all_endings : japanese(row.ending), element("small", {}, percent(row.share))];
    const pick = (row) => showExamples(row, row === family);
    offer(byId("endings"), rows, first, labelOf, pick);
    pick(first);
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

  function showPredicates(rows) {
    const item = (row) => element("li", {}, japanese(row.predicate), element("small", {}, `${count(row.uses)} (${percent(row.share)})`));
    byId("predicates").hidden = !rows.length;
    byId("predicates").querySelector("ul").replaceChildren(...rows.map(item));
  }

  return show;
}
