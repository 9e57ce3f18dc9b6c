// Draws a figure at the width that the page has for it, and saves it.
const drawn = new Map();
const LABEL_ROOM = 140;
const WIDEST_PLOT = 760;

function embed(plot, spec) {
  const room = plot.clientWidth;
  const options = { actions: false, ast: true, renderer: "svg" };
  if (spec.concat) {
    spec.columns = Math.max(1, Math.floor(room / (spec.concat[0].width + 75)));
  } else if (spec.facet) {
    spec.columns = Math.max(2, Math.floor((room - LABEL_ROOM) / (spec.spec.width + 20)));
  } else if (typeof spec.width === "number") {
    const fit = { width: Math.min(room, WIDEST_PLOT), autosize: { type: "fit-x", contains: "padding" } };
    options.patch = (compiled) => ({ ...compiled, ...fit });
  }
  return vegaEmbed(plot, spec, options);
}

async function draw(figure, spec, name, afterwards = () => {}) {
  const plot = figure.querySelector(".plot");
  const earlier = drawn.get(figure);
  const embedding = (async () => {
    (await earlier?.embedding)?.finalize();
    plot.style.minHeight = `${plot.offsetHeight}px`; // or the page jumps while it is empty
    const embedded = await embed(plot, structuredClone(spec));
    plot.style.minHeight = "";
    afterwards();
    return embedded;
  })();
  drawn.set(figure, { spec, name, afterwards, embedding });
  await embedding;
}

async function save(figure, format) {
  const { name, embedding } = drawn.get(figure);
  const link = document.createElement("a");
  link.href = await (await embedding).view.toImageURL(format, format === "png" ? 3 : 1);
  link.download = `${name}.${format}`;
  link.click();
}

for (const button of document.querySelectorAll(".saving button")) {
  button.onclick = () => save(button.closest("figure"), button.dataset.format);
}

let pageWidth = innerWidth;
let resizing;
addEventListener("resize", () => {
  if (innerWidth === pageWidth) return;
  pageWidth = innerWidth;
  clearTimeout(resizing);
  resizing = setTimeout(() => {
    for (const [figure, { spec, name, afterwards }] of drawn) {
      if (figure.offsetParent) draw(figure, spec, name, afterwards);
    }
  }, 150);
});
