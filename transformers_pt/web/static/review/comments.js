// A list of comments: accept, reject, star and tick them. The list keeps its order until it is opened again.

import { outbox, send } from "./outbox.js";
import { redraw } from "./regions.js";

const STEPS = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

const items = () => [...document.querySelectorAll("#work .item")];

function move(from, step) {
  const all = items();
  const next = from ? all[all.indexOf(from) + step] : all[0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

// A button that is pressed again takes its decision back.
async function decide(button) {
  const { action, value } = button.dataset;
  const item = button.closest(".item");
  const group = [...document.querySelectorAll(`[data-comment="${item.dataset.comment}"] [data-action=${action}]`)];
  const before = group.map((each) => each.ariaPressed);
  const isOn = button.ariaPressed !== "true";
  for (const each of group) each.ariaPressed = each.dataset.value === value && isOn;
  const fields = new URLSearchParams(item.closest("[data-about]").dataset.about);
  for (const pair of Object.entries({ action, value: isOn ? value : "", comment: item.dataset.comment })) fields.set(...pair);
  const reply = await send(fields, `${isOn ? "" : "Take back: "}${button.dataset.what}`);
  if (!reply) group.forEach((each, at) => (each.ariaPressed = before[at]));
  if (!outbox.unsaved.length) await redraw(["tallies", "starred"]);
}

addEventListener("click", ({ target }) => {
  const button = target.closest(".item [data-action]");
  if (button) decide(button);
});

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("#work[inert]")) return;
  const item = event.target.closest(".item");
  const control = item?.querySelector(`[data-press="${CSS.escape(event.key)}"]`);
  if (event.key in STEPS && (item || event.key.length === 1)) move(item, STEPS[event.key]);
  else if (!control) return;
  else if (!event.repeat) {
    control.click();
    if (control.dataset.action === "decide") move(item, 1);
  }
  event.preventDefault();
});

addEventListener("change", ({ target }) => {
  if (target.name !== "example") return;
  const number = document.querySelectorAll("[name=example]:checked").length;
  document.getElementById("ticked").textContent = number ? `${number} ticked` : "";
  if (number) document.getElementById("new")?.setAttribute("open", "");
});
