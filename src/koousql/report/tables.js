// A table's headings sort it. Numbers go from the largest first, and empty cells always last.
function sortBy(heading) {
  const isNumber = heading.classList.contains("number");
  const order = heading.getAttribute("aria-sort");
  const descends = order ? order === "ascending" : isNumber;
  for (const each of heading.parentElement.cells) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descends ? "descending" : "ascending");

  const body = heading.closest("table").tBodies[0];
  const numberOf = (text) => parseFloat(text.replaceAll(",", ""));
  const compare = isNumber ? (a, b) => numberOf(a) - numberOf(b) : new Intl.Collator("ja", { numeric: true }).compare;
  const rows = [...body.rows].map((row) => ({ row, text: row.cells[heading.cellIndex].textContent }));
  rows.sort((a, b) => !a.text - !b.text || (descends ? -1 : 1) * compare(a.text, b.text));
  body.append(...rows.map(({ row }) => row));
}

for (const button of document.querySelectorAll("thead button")) button.onclick = () => sortBy(button.parentElement);
