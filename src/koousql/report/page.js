// Starts the page.
const link = koou && (await explore());
for (const [name, spec] of Object.entries(figures)) {
  const afterwards = byId(name).closest("#koou") ? () => link(byId(name)) : undefined;
  await draw(byId(name), spec, name, [words[name], words[`${name}_lead`]], afterwards);
}
document.body.classList.add("is-ready");
