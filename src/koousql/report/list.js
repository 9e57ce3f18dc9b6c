// The list of triggers, with its search box and filters.
const LISTED_AT_ONCE = 200;

function triggerList({ triggers, search }, go) {
  const buttons = () => [...byId("triggers").children];
  let found;
  let chosen;

  function matching() {
    const [family, order] = [byId("family").value, byId("order").value];
    const arranged = (rows) =>
      rows.filter((row) => !family || row.family === family).sort((a, b) => (order === "uses" ? b.uses - a.uses : a.rank - b.rank));
    // An ending's list is only that ending's, or it would differ by the spelling that was typed.
    return [...(found.exact ? [found.exact] : []), ...arranged(found.ending?.rows ?? found.similar)];
  }

  function buttonOf(row) {
    const share = element("small", { className: "share" }, row.ending ? japanese(row.ending) : element("span", {}, named(row.family)));
    share.append(row.share === null ? "" : percent(row.share));
    share.style.setProperty("--share", `${row.share * 100}%`);
    const uses = element("small", { className: "uses" }, count(row.uses));
    return element("button", { value: row.trigger, onclick: () => follow(row) }, japanese(row.trigger), share, uses);
  }

  // A row of an ending's list, which has a `name`, leads to that ending's examples.
  const follow = (row) => go(row.trigger, row.name && row);

  function list(limit = LISTED_AT_ONCE) {
    const rows = matching();
    byId("triggers").replaceChildren(...rows.slice(0, limit).map(buttonOf));
    mark(chosen);
    if (rows.length > limit) {
      const more = () => {
        list(limit * 2);
        buttons()[limit].focus();
      };
      byId("triggers").append(element("button", { className: "more", onclick: more }, words.more));
    }
    oneTabStop(buttons());
    if (limit === LISTED_AT_ONCE) byId("triggers").scrollTop = 0;
    byId("matches").textContent = found.ending
      ? say("announcing", { ending: found.ending.label, top: koou.announcers_shown, least: koou.least_announcing })
      : say("matches", { shown: count(rows.length), all: count(triggers.length) });
  }

  function find(typed) {
    found = search(typed);
    const pick = (ending) => {
      found.ending = ending;
      list();
    };
    offer(byId("found-endings"), found.offered[1] ? found.offered : [], found.ending, (each) => japanese(each.label), pick);
    list();
  }

  function mark(trigger) {
    chosen = trigger;
    press(byId("triggers").querySelectorAll("[value]"), (button) => button.value === trigger);
  }

  for (const family of new Set(triggers.map((row) => row.family))) {
    byId("family").append(element("option", { value: family }, named(family)));
  }
  byId("search").oninput = () => find(byId("search").value);
  byId("family").onchange = byId("order").onchange = () => list();
  byId("search").onkeydown = (event) => {
    // An input method also ends a conversion with Enter.
    if (event.key === "Enter" && !event.isComposing && matching().length) follow(matching()[0]);
  };
  find(byId("search").value);
  return { mark };
}
