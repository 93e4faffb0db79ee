// Sorts the batch's table by the column whose heading is pressed, and the other way if it is pressed again.

const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("thead th")];
const byShare = document.querySelector("#by-share");

function sort() {
  const at = headings.findIndex((heading) => heading.ariaSort);
  const sign = headings[at].ariaSort === "ascending" ? 1 : -1;
  const number = (row, column) => Number(row.cells[column].dataset.count ?? 0);
  const value = (row) => number(row, at) / (byShare.checked && at > 1 ? number(row, 1) || 1 : 1);
  const names = new Intl.Collator(undefined, { numeric: true });
  const compare = at ? (a, b) => value(a) - value(b) : (a, b) => names.compare(a.textContent, b.textContent);
  const rows = [...body.rows].sort((a, b) => sign * compare(a, b));
  body.replaceChildren();
  for (const row of rows) body.append(row);
  // In the address, so that it is still there after Back from a report.
  history.replaceState(null, "", `#${new URLSearchParams({ sort: at, order: headings[at].ariaSort, share: byShare.checked })}`);
}

for (const [at, heading] of headings.entries()) {
  heading.querySelector("button").addEventListener("click", () => {
    const [first, second] = at ? ["descending", "ascending"] : ["ascending", "descending"];
    const order = heading.ariaSort === first ? second : first;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = order;
    sort();
  });
}
byShare.addEventListener("change", sort);

const kept = new URLSearchParams(location.hash.slice(1));
if (kept.has("sort") && headings[Number(kept.get("sort"))]) {
  for (const heading of headings) heading.ariaSort = null;
  headings[Number(kept.get("sort"))].ariaSort = kept.get("order") === "ascending" ? "ascending" : "descending";
  byShare.checked = kept.get("share") === "true";
  sort();
}
