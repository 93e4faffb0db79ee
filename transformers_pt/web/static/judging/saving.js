// Saving an answer. The page moves on only when the answer that it shows is on disk.
//
// A save that gets no reply may be on disk, or may yet arrive. So each save names its own version, and the
// versions that it may replace: the one that the page was loaded with, and every save sent since. A
// correction then replaces an earlier save whatever became of it, and a late one replaces no correction.

import { draftOf, dropDraft, keepDraft } from "./drafts.js";

const PATIENCE = 20_000; // milliseconds
const UNANSWERED = "0"; // the version of no answer

const ticked = (form, test) => [...form.querySelectorAll("[type=radio], [type=checkbox]")].filter(test);
const fieldsOf = (inputs) => new URLSearchParams(inputs.map((input) => [input.name, input.value])).toString();

// Gives the server's reply, or throws what the judge should be told.
async function send(form, versions) {
  const body = new URLSearchParams(new FormData(form));
  for (const earlier of versions.slice(0, -1)) body.append("replaces", earlier);
  body.append("version", versions.at(-1));
  let reply, text;
  try {
    reply = await fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
    text = await reply.text();
  } catch (error) {
    if (error.name === "TimeoutError") throw new Error("The server takes too long. Save once more.");
    throw new Error("The server does not answer. Start it again, then save once more.");
  }
  const version = reply.headers.get("Saved-Version");
  if (reply.ok && version) return { next: text, version };
  throw Object.assign(new Error(text), { isRefusal: reply.status >= 400 && reply.status < 500 });
}

export function saving(form, say, warn) {
  const { item, version: loaded } = form.dataset;
  const entered = () => fieldsOf(ticked(form, (input) => input.checked));
  let versions = [loaded];
  let sent = fieldsOf(ticked(form, (input) => input.defaultChecked));
  let busy = false;
  let again = false;
  let warnedOf;

  const isInDoubt = () => versions.length > 1;
  const isSaved = () => !isInDoubt() && entered() === sent;

  function keep() {
    if (isSaved()) dropDraft(item);
    else keepDraft(item, { entered: entered(), versions, sent });
  }

  function restore(draft) {
    if (!draft.versions.includes(loaded)) {
      if (draft.entered !== sent) warn("What you had entered was not saved. This is the newer answer from another tab.");
      return dropDraft(item);
    }
    versions = draft.versions.slice(draft.versions.indexOf(loaded));
    if (isInDoubt()) sent = draft.sent;
    const fields = new URLSearchParams(draft.entered);
    for (const input of ticked(form, () => true)) input.checked = fields.getAll(input.name).includes(input.value);
    form.dataset.restored = "yes";
    keep();
    if (!isSaved()) say("This is what you had entered. It is not saved yet.");
  }

  async function save() {
    again = busy;
    if (busy) return;
    busy = true;
    const before = [versions, sent];
    [versions, sent] = [[...versions, crypto.randomUUID()], entered()];
    warn("");
    say("Saving…");
    try {
      keep();
      const { next, version } = await send(form, versions);
      versions = [version];
      keep();
      if (isSaved()) return leave(next);
      warn("Your answer was saved, but not the change that you made meanwhile. Enter saves that too.");
    } catch (error) {
      again = false;
      warn(`Not saved. ${error.message}`);
      if (error.isRefusal) [versions, sent] = before;
    }
    say("");
    busy = false;
    keep();
    if (again) save();
  }

  function leave(address) {
    say("Saved.");
    form.inert = true; // a key pressed while the next page loads would be lost
    location.assign(address);
  }

  // A first answer waits as a draft, on an item that is still to judge. A change would look saved.
  // One that was sent cannot be discarded, since it may be on disk.
  function guard(event) {
    if (busy) return event.preventDefault();
    if (isSaved() || versions.at(-1) === UNANSWERED) return;
    const link = event.currentTarget;
    if (warnedOf === link) return isInDoubt() || dropDraft(item);
    event.preventDefault();
    warnedOf = link;
    link.blur();
    const otherwise = isInDoubt() ? "leaves it for later" : "discards it";
    warn(`Your change is not saved. Enter saves it; ${link.firstChild.data.trim()} again ${otherwise}.`);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  form.addEventListener("change", () => {
    warnedOf = undefined;
    keep();
    if (!busy) [warn, say].forEach((tell) => tell(""));
  });
  for (const link of document.querySelectorAll(".actions a, .toolbar a")) link.addEventListener("click", guard);
  const draft = draftOf(item, loaded);
  if (draft) restore(draft);
}
