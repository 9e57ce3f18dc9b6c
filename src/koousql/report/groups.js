// A trigger's subcorpora side by side, and its trend.
const FAMILIES_COMPARED = 6;

// A part that shows one of several divisions. It keeps to the reader's choice for every trigger that has it.
function dividedPart(part, divisions, has, show) {
  let preferred;
  return (trigger) => {
    const possible = divisions.filter((division) => has(division, trigger));
    part.hidden = !possible.length;
    if (part.hidden) return;
    const first = possible.includes(preferred) ? preferred : possible[0];
    offer(part.querySelector(".chips"), possible, first, (each) => each.label, (each) => show((preferred = each), trigger));
    return show(first, trigger);
  };
}

function groupsView(familiesOf) {
  const splits = koou.splits.map((split) => ({ ...split, cellsOf: byTrigger(split.table) }));
  const trends = koou.trends.map((trend) => ({ ...trend, figures: new Map(trend.figures), testsOf: byTrigger(trend.tests) }));

  function groupName({ columns }, cell) {
    const names = cell.group_values.map((value, place) => words[`value_${columns[place]}_${value}`] ?? value ?? words.no_value);
    return `${names.join(", ")} (${count(cell.total)})`;
  }

  function showSplit(split, trigger) {
    const cells = split.cellsOf(trigger);
    const largest = familiesOf(trigger).slice(0, FAMILIES_COMPARED).map((each) => each.family);
    const values = cells
      .filter((cell) => largest.includes(cell.family))
      .map((cell) => ({ ...cell, label: named(cell.family), group: groupName(split, cell) }));
    const remarks = testRemarks(split, cells[0]).filter(Boolean);
    byId("test").textContent = remarks.join(" ");
    const caption = [say("split_caption", { trigger, split: split.label }), ...remarks];
    return draw(byId("groups"), { ...koou.groups, data: { values } }, `${trigger}-${split.columns.join("-")}`, caption);
  }

  function testRemarks({ all_groups: all }, test) {
    return [
      say("test", { df: test.df, chi2: test.chi2.toFixed(2), p: pValue(test.p), v: test.cramers_v.toFixed(2) }),
      test.fisher_p === null
        ? test.sparse_cells && say("sparse", { cells: test.sparse_cells })
        : say("fisher", { p: pValue(test.fisher_p) }),
      words.marks,
      words.only_read,
      all > koou.groups_shown && say("largest", { shown: koou.groups_shown, all: count(all) }),
    ];
  }

  function showTrend(trend, trigger) {
    const tests = trend.testsOf(trigger).map((test) => {
      return `${named(test.family)} z = ${test.trend_z > 0 ? "+" : ""}${test.trend_z.toFixed(2)}, ${pValue(test.trend_p)}`;
    });
    const remarks = [trend.years > 1 && say("periods", trend), tests.length && say("trend_test", { tests: tests.join("; ") }), words.only_read].filter(Boolean);
    byId("trend-test").textContent = remarks.join(" ");
    const caption = [say("split_caption", { trigger, split: trend.label }), ...remarks];
    return draw(byId("trend-lines"), trend.figures.get(trigger), `${trigger}-${trend.columns[0]}`, caption);
  }

  const parts = [
    dividedPart(byId("subcorpora"), splits, (split, trigger) => split.cellsOf(trigger).length, showSplit),
    dividedPart(byId("trend"), trends, (trend, trigger) => trend.figures.has(trigger), showTrend),
  ];
  return (trigger) => Promise.all(parts.map((show) => show(trigger)));
}
