// The page's tables and words. They travel as gzipped JSON, a quarter of their size.
async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const { koou, figures, words, title } = await unpacked(document.getElementById("data").textContent);

const say = (key, values) => words[key].replace(/{(\w+)}/g, (_, name) => values[name]);
const count = (number) => number.toLocaleString("en");
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
const pValue = (p) => (p < 0.001 ? "p < .001" : `p = ${p.toFixed(3)}`);

const familyNames = new Map(Object.entries(koou?.family_names ?? {}));
const named = (family) => familyNames.get(family) ?? family;

function recordsOf(table) {
  const names = Object.keys(table);
  return table[names[0]].map((_, row) => Object.fromEntries(names.map((name) => [name, table[name][row]])));
}

function grouped(records, keyOf) {
  const groups = new Map();
  for (const record of records) {
    if (!groups.has(keyOf(record))) groups.set(keyOf(record), []);
    groups.get(keyOf(record)).push(record);
  }
  return groups;
}

function byTrigger(table) {
  const groups = grouped(recordsOf(table), (record) => record.trigger);
  return (trigger) => groups.get(trigger) ?? [];
}
