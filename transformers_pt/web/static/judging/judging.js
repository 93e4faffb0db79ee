// The keys of every page, and the last page's list of what was left unsaved.

import { draftOf } from "./drafts.js";
import { questions } from "./questions.js";
import { saving } from "./saving.js";

const form = document.querySelector("form");
const keys = new Map();

function say(text) {
  form.querySelector("[role=status]").textContent = text;
}

function warn(text) {
  const alert = form.querySelector("[role=alert]");
  alert.textContent = text;
  alert.hidden = !text;
  if (text) alert.scrollIntoView({ block: "nearest" });
}

function listUnsaved(list) {
  for (const line of list.querySelectorAll("li")) line.hidden = !draftOf(line.dataset.item, line.dataset.version);
  list.hidden = !list.querySelector("li:not([hidden])");
  if (!list.hidden) document.querySelector("#all-saved")?.remove();
}

for (const control of document.querySelectorAll("[data-key]")) keys.set(control.dataset.key, () => control.click());
if (form) {
  saving(form, say, warn);
  const { grade, stepBack } = questions(form, say);
  for (const digit of [1, 2, 3, 4]) keys.set(String(digit), () => grade(digit));
  keys.set("backspace", stepBack);
  keys.set("enter", () => form.requestSubmit());
}
document.querySelectorAll("#unsaved").forEach(listUnsaved);

document.addEventListener("keydown", (event) => {
  const action = keys.get(event.key.toLowerCase());
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.target.closest("a, button, summary:not([open] > *)")) return;
  event.preventDefault();
  if (!event.repeat && !form?.inert) action(); // a key that is held down must not answer the next question too
});

// What the mouse has clicked must not take the next arrow key, space or Enter. Only Tab leaves the focus there.
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), true);
addEventListener("keydown", () => (byPointer = false), true);
for (const type of ["focusin", "click"]) addEventListener(type, () => byPointer && document.activeElement.blur());

// The browser's Back button may bring a page back as it was left, with an answer that has changed since.
addEventListener("pageshow", (event) => event.persisted && location.reload());
