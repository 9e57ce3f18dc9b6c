// The address names the open entry, so that it can be bookmarked and Back returns to it.
async function explore() {
  const { triggers, triggerNamed, search } = searchable();
  const showEntry = entryView();
  const list = triggerList({ triggers, search }, go);
  // The page opens on an adverb that is both strong and common.
  const weight = (row) => row.strength * Math.log(1 + row.uses);
  const first = triggers.reduce((best, row) => (weight(row) > weight(best) ? row : best));
  const addressed = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  let shown;

  function reveal() {
    const { top } = byId("entry").getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) byId("entry").scrollIntoView();
  }

  // An address such as #method names no trigger, so the history remembers which was open there.
  function follow() {
    const sought = addressed().trigger ? addressed() : (history.state ?? shown ?? {});
    const row = sought.trigger ? triggerNamed(sought.trigger) : first;
    byId("unknown").textContent = row ? "" : say("unknown", sought);
    const wanted = row ? { ...sought, trigger: row.trigger } : (shown ?? { trigger: first.trigger });
    history.replaceState(wanted, "");
    if (JSON.stringify(wanted) === JSON.stringify(shown)) return;
    shown = wanted;
    list.mark(wanted.trigger);
    return showEntry(triggerNamed(wanted.trigger), wanted);
  }

  function go(trigger, { family, ending } = {}) {
    location.hash = new URLSearchParams({ trigger, ...(family && { family }), ...(ending && { ending }) });
    follow();
    reveal();
  }

  // The names in a figure lead to their entries.
  function link(figure) {
    const names = [...figure.querySelectorAll(".role-mark text")].flatMap((text) => {
      const { label, is_family: isFamily, middle } = text.__data__.datum;
      if (isFamily || middle || text.textContent !== label || !triggerNamed(label)) return [];
      makeButton(text, label, () => {
        go(label);
        byId("trigger").focus({ preventScroll: true });
      });
      return [text];
    });
    oneTabStop(names);
  }

  addEventListener("hashchange", follow);
  await follow();
  if (addressed().trigger) reveal();
  return link;
}
