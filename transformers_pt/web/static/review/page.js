// What every step does with its links, forms and keys.

import "./check.js";
import "./comments.js";
import "./setup.js";
import { send, sendLeftovers } from "./outbox.js";
import { recount, redraw, show } from "./regions.js";
import { say, warn, watch } from "./status.js";

// `data-redraw` names the regions that a form's change outdates. Without it, the whole view is drawn again.
async function submit(form, fields) {
  // Enter in a field both changes it and submits its form.
  const isRepeat = form.dataset.redraw ? form.dataset.sent === String(fields) : form.ariaBusy === "true";
  if (isRepeat) return;
  form.dataset.sent = fields;
  warn("");
  form.ariaBusy = "true";
  const place = location.href;
  const reply = await send(fields, form.dataset.what);
  form.ariaBusy = null;
  if (!reply) form.dataset.sent = "";
  if (!reply || location.href !== place) return;
  if (reply.what) say(`Done: ${reply.what}`);
  const next = new URL(reply.next || place, place);
  if (next.pathname !== location.pathname) location.assign(next);
  else if (form.dataset.redraw && !reply.next) await redraw(form.dataset.redraw.split(" "));
  else await show(next, "replaceState");
}

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = event.target;
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  if (fields.has("action")) submit(form, fields);
  else if (form.closest("#work") && !("whole" in form.dataset)) show(`?${fields}`);
  else location.assign(`?${fields}`);
});

// Each field of a code is saved by itself, so that two tabs do not overwrite each other's.
addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

addEventListener("click", (event) => {
  const link = event.target.closest("main a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  say("");
  show(link.href);
});

addEventListener("click", ({ target }) => {
  if (target.id === "print") document.getElementById("preview").contentWindow.print();
});

addEventListener("popstate", () => show(location.href, null));

// Escape leaves a field, so that the letters are commands again.
function closePanel(field) {
  if (field.closest("#answer")) return;
  document.querySelector(".tools [open]")?.removeAttribute("open");
  field.blur();
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])");
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !(isTyping && event.target.value);
  if (event.key === "Escape") return closePanel(event.target);
  if (isUndo) return event.preventDefault(), document.getElementById("undo").click();
  if (event.defaultPrevented || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...document.querySelectorAll(`[data-key="${CSS.escape(event.key)}"]`)].at(-1);
  if (!control || control.closest("[inert]")) return;
  event.preventDefault();
  control.focus();
  control.click();
  control.closest("details[open]")?.querySelector("[type=text], select")?.focus();
});

let revealed;

// The outline marks the open theme, and scrolls to it once.
function markPlace() {
  const open = document.querySelector("[data-open]")?.dataset.open;
  for (const link of document.querySelectorAll("#counts [data-opens]")) {
    link.ariaCurrent = link.dataset.opens === open || null;
    if (!link.ariaCurrent || revealed === open) continue;
    revealed = open;
    link.scrollIntoView({ block: "nearest" });
  }
}

addEventListener("drawn", markPlace);
addEventListener("shown", () => {
  (document.querySelector("#work [autofocus]") ?? document.querySelector("#work h1"))?.focus({ preventScroll: true });
});
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason.message === "Failed to fetch") event.preventDefault(); // it is told below, and is no fault of the page
  warn(reason instanceof TypeError ? "The server does not answer. If it has stopped, run the same command again." : reason.message);
});

watch();
recount();
if (await sendLeftovers()) await show(location.href, null);
