// Draws a figure at the width that the page has for it, and saves it.
const drawn = new Map();
const LABEL_ROOM = 150;

function fitted(spec, room) {
  const panelWidth = (spec.spec ?? spec.concat?.[0])?.width;
  if (spec.columns && typeof panelWidth === "number") {
    const columns = spec.concat ? room / (panelWidth + 90) : (room - LABEL_ROOM) / (panelWidth + 25);
    return { ...spec, columns: Math.max(1, Math.floor(columns)) };
  }
  if (typeof spec.width !== "number") return spec;
  return { ...spec, width: Math.min(room, 720), autosize: { type: "fit-x", contains: "padding" } };
}

async function draw(figure, spec, name, afterwards = () => {}) {
  const plot = figure.querySelector(".plot");
  const earlier = drawn.get(figure);
  const options = { actions: false, ast: true, renderer: "svg", logLevel: vega.Error };
  const embedding = (async () => {
    (await earlier?.embedding)?.finalize();
    plot.style.minHeight = `${plot.offsetHeight}px`; // or the page jumps while it is empty
    const embedded = await vegaEmbed(plot, fitted(structuredClone(spec), plot.clientWidth), options);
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
