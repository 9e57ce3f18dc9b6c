// The tables travel as gzipped JSON, a quarter of their size.
async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const data = await unpacked(byId("data").textContent);
if (data.koou) await explore(data.koou, data.words);
for (const [name, spec] of Object.entries(data.figures)) await draw(byId(name), spec, name);
document.body.classList.add("is-ready");
