// Answering for one comment by keyboard: a digit for the side, a few letters and Enter for each theme.

import { warn } from "./status.js";

const form = () => document.getElementById("answer");
const finder = () => document.getElementById("find");
const offered = () => [...form().querySelectorAll(".choice:has([name=has]):not([hidden])")];
const unanswered = () => [...form().querySelectorAll("#choices fieldset:not(:has(:checked))")];
const wordsOf = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean);

function point(choice) {
  form().querySelector(".pointed")?.classList.remove("pointed");
  choice?.classList.add("pointed");
  choice?.scrollIntoView({ block: "nearest" });
  if (choice) finder().setAttribute("aria-activedescendant", choice.querySelector("input").id);
  else finder().removeAttribute("aria-activedescendant");
}

function narrow() {
  const typed = wordsOf(finder().value);
  for (const choice of form().querySelectorAll(".choice:has([name=has])")) {
    const name = wordsOf(choice.textContent).join(" ");
    choice.hidden = !typed.every((word) => name.includes(word));
  }
  const begins = (choice) => wordsOf(choice.textContent).join(" ").startsWith(typed.join(" "));
  // A point and a subject can have one name, and typing it again finds the other.
  const unticked = offered().filter((choice) => !choice.querySelector(":checked"));
  point(typed.length ? (unticked.find(begins) ?? offered().find(begins) ?? unticked[0] ?? offered()[0]) : null);
}

function onFinderKey(event) {
  const pointed = form().querySelector(".pointed");
  const digit = !finder().value && form().querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (digit) digit.click();
  else if (event.key === "0" && !finder().value) for (const list of unanswered()) list.querySelector("[name=none]").click();
  else if (step) point(offered().at(pointed ? (offered().indexOf(pointed) + step) % offered().length : Math.min(step, 0)));
  else if (event.key === "Escape" || (event.key === "Enter" && (pointed || finder().value))) {
    if (event.key === "Enter") pointed?.querySelector("input").click();
    finder().value = "";
    narrow();
  } else return;
  event.preventDefault();
}

// Nothing ticked is no answer, so each list has a box for "none".
function onTick(box) {
  const others = box.name === "none" ? "[name=has]" : "[name=none]";
  if (box.checked) for (const each of box.closest("fieldset").querySelectorAll(others)) each.checked = false;
  const names = [...form().querySelectorAll(".choice:has(:is([name=has], [name=none]):checked) span")];
  document.getElementById("chosen").textContent = names.map((each) => each.textContent).join(" · ");
}

function lacking() {
  if (form().querySelector("[name=stance]") && !form().querySelector("[name=stance]:checked")) return "Choose a side first.";
  const question = unanswered()[0]?.querySelector("legend").textContent;
  return question ? `${question} Tick any that apply, or press 0 for none.` : "";
}

addEventListener("input", ({ target }) => target === finder() && narrow());
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  else if (event.target === finder() && !event.ctrlKey && !event.metaKey && !event.altKey) onFinderKey(event);
});
addEventListener("change", ({ target }) => {
  if (target.form !== form() || !form()) return;
  warn("");
  if (["has", "none"].includes(target.name)) onTick(target);
});
addEventListener("click", (event) => {
  if (event.detail && event.target.closest("#answer .choice")) setTimeout(() => finder()?.focus({ preventScroll: true }));
});
addEventListener("submit", (event) => {
  if (event.target !== form() || !lacking()) return;
  event.preventDefault();
  warn(lacking());
});
