// Lays a figure out for the room that it has. Text is never scaled: what cannot fit scrolls.
const NARROW = 480;
const LABEL_ROOM = 140;
const WIDEST_PLOT = 760;
const SMALLEST_TEXT = 11;

function everyPart(part, change) {
  if (part === null || typeof part !== "object") return;
  change(part);
  for (const [key, child] of Object.entries(part)) if (key !== "data") everyPart(child, change);
}

function narrowed(spec, room) {
  spec.padding = 2;
  spec.config.axis.labelLimit = room * 0.45;
  spec.config.legend.columns = 2;
  everyPart(spec, (part) => {
    if (part.fontSize < SMALLEST_TEXT) part.fontSize = SMALLEST_TEXT;
    if (part.minExtent) delete part.minExtent;
    if (part.legend?.orient) Object.assign(part.legend, { orient: "top", columns: part.field === "system" ? 1 : 2 });
    // A profile's bars have no room for their counts, which stand under the examples too.
    if (part.as === "caption" && part.calculate.includes("datum.uses")) part.calculate = "format(datum.share, '.0%')";
    // An axis's title has its remark on a second line.
    if (part.field && typeof part.title === "string") part.title = part.title.split(/(?<=,) |(?=（線|（帯)/);
  });
}

// Changes the spec, and gives the options to draw it with.
function fit(spec, room) {
  const isNarrow = room < NARROW;
  if (isNarrow) narrowed(spec, room);
  if (spec.concat) {
    for (const panel of spec.concat) panel.width = Math.min(panel.width, room - (panel.height.step ? 130 : 70));
    spec.columns = Math.max(1, Math.floor(room / (spec.concat[0].width + 75)));
  } else if (spec.vconcat) {
    // A trend's row of sizes needs its width, so a narrow page leaves them to the tooltips.
    const width = room - (isNarrow ? 84 : 200);
    if (spec.vconcat[0].width > width) spec.vconcat = [{ ...spec.vconcat[0], width }];
  } else if (spec.facet) {
    spec.spec.width = Math.min(spec.spec.width, room / 2);
    spec.columns = Math.max(1, Math.floor((room - LABEL_ROOM) / (spec.spec.width + 20)));
  } else if (typeof spec.width === "number" && !spec.layer?.some((layer) => layer.mark.x < 0)) {
    // One with marks at fixed places, as the dendrogram has, keeps its width.
    const fitted = { width: Math.min(room, WIDEST_PLOT), autosize: { type: "fit-x", contains: "padding" } };
    return { patch: (compiled) => ({ ...compiled, ...fitted }) };
  }
  return {};
}
