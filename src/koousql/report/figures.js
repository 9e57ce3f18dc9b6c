// Draws figures, and saves each with the caption that lets it stand alone.
const drawn = new Map();
const EMBEDDING = { actions: false, ast: true, renderer: "svg" };
const CAPTION_COLUMNS = 84;

// `caption` is a heading and then remarks. `afterwards` runs on every drawing, also after a resize.
async function draw(figure, spec, name, caption, afterwards = () => {}) {
  const plot = figure.querySelector(".plot");
  const earlier = drawn.get(figure);
  const embedding = (async () => {
    (await earlier?.embedding)?.finalize();
    plot.style.minHeight = `${plot.offsetHeight}px`; // or the page jumps while it is empty
    const fitted = structuredClone(spec);
    const embedded = await vegaEmbed(plot, fitted, { ...EMBEDDING, ...fit(fitted, plot.clientWidth) });
    plot.style.minHeight = "";
    describe(plot, caption[0]);
    afterwards();
    return embedded;
  })();
  drawn.set(figure, { spec, name, caption, afterwards, embedding });
  await embedding;
}

// Vega's own descriptions are English, and name its marks. The figure's text is read in their place.
function describe(plot, heading) {
  for (const part of [plot, ...plot.querySelectorAll("*")]) {
    for (const name of ["role", "aria-label", "aria-roledescription", "aria-hidden"]) part.removeAttribute(name);
  }
  plot.setAttribute("role", "group");
  plot.setAttribute("aria-label", heading);
  if (plot.scrollWidth > plot.clientWidth) plot.tabIndex = 0;
  else plot.removeAttribute("tabindex");
  if (plot.closest("#map, #dendrogram")) plot.scrollLeft = (plot.scrollWidth - plot.clientWidth) / 3;
}

function wrapped(text) {
  const columnsOf = (line) => line.replace(/[\u3000-\uffff]/g, "..").length;
  const lines = [""];
  for (const piece of text.match(/[^\s\u3000-\uffff]+\s*|.[、。）]*/gu)) {
    if (columnsOf(lines.at(-1) + piece) > CAPTION_COLUMNS) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

// The file is the same from any window.
async function save(figure, format) {
  const { spec, name, caption } = drawn.get(figure);
  const own = typeof spec.title === "string" ? [spec.title] : [spec.title?.text, spec.title?.subtitle];
  const remarks = [...own, ...caption.slice(1), say("source", { title })].filter(Boolean);
  const heading = { text: caption[0], subtitle: remarks.flatMap(wrapped), frame: "bounds", offset: 14, subtitleLineHeight: 16 };
  const embedded = await vegaEmbed(element("div"), { ...structuredClone(spec), title: heading }, EMBEDDING);
  const { view } = embedded;
  const href = format === "png" ? await view.toImageURL("png", 3) : `data:image/svg+xml,${encodeURIComponent(await view.toSVG())}`;
  embedded.finalize();
  element("a", { href, download: `${name}.${format}` }).click();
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
    for (const [figure, { spec, name, caption, afterwards }] of drawn) {
      if (figure.offsetParent) draw(figure, spec, name, caption, afterwards);
    }
  }, 150);
});
