// Answers that are not known to be saved, kept in the browser so that a reload or a closed tab loses none.
//
// A draft has `entered`, the answer on the page; `versions`, the saved answer's version followed by that of
// each save that got no reply; and `sent`, the answer of the last of those versions.

let kept = {};
try {
  kept = localStorage;
} catch {
  // The browser forbids storage, so drafts last only as long as the page.
}

const key = (item) => document.querySelector("main").dataset.owner + item;

// The item's draft, unless the saved answer, of this version, is the very one that was entered last.
export function draftOf(item, version) {
  const fields = new URLSearchParams(kept[key(item)] ?? "");
  const [versions, sent] = [fields.getAll("replaces"), fields.get("sent")];
  for (const name of ["replaces", "sent"]) fields.delete(name);
  const entered = fields.toString();
  if (versions.at(-1) === version && entered === sent) dropDraft(item);
  return kept[key(item)] ? { entered, versions, sent } : null;
}

export function keepDraft(item, { entered, versions, sent }) {
  const fields = new URLSearchParams(entered);
  for (const version of versions) fields.append("replaces", version);
  fields.append("sent", sent);
  kept[key(item)] = fields.toString();
}

export function dropDraft(item) {
  delete kept[key(item)];
}
