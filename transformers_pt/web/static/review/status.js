// The top of the page: what is unsaved, what Undo would take back, and how far the models have come.

import { outbox, send } from "./outbox.js";
import { recount, show } from "./regions.js";

const { root } = document.body.dataset;
const [saved, unsaved, refusal, undo, job] = ["saved", "unsaved", "refusal", "undo", "job"].map((id) =>
  document.getElementById(id),
);
const [POLL, SHOWN] = [1000, 6000]; // milliseconds

let { version, stage } = document.body.dataset;
let last = null; // the change that Undo takes back, as {id, what}
let saves = 0;
let fading;
let isGone = false;

export const checker = () => new URLSearchParams(location.search).get("by") ?? "";

export function warn(text) {
  refusal.querySelector("span").textContent = text;
  refusal.hidden = !text;
}

function draw() {
  const names = outbox.unsaved.map((each) => each.get("what"));
  const changes = `${names.length} change${names.length === 1 ? "" : "s"}`;
  const text = outbox.trouble ? `${changes} not saved` : names.length ? "Saving…" : isGone ? "Not connected" : "All saved";
  if (saved.textContent !== text) saved.textContent = text;
  saved.classList.toggle("troubled", Boolean(outbox.trouble || isGone));
  const told = `Not saved yet: ${names.slice(0, 5).join("; ")}${names.length > 5 ? "; and more" : ""}.`;
  const whole = outbox.trouble && `${told} ${outbox.trouble} This browser keeps the changes, and tries again.`;
  if (unsaved.textContent !== whole) unsaved.textContent = whole;
  unsaved.hidden = !whole;
  undo.disabled = !last && !names.length;
  undo.title = last ? `Undo: ${last.what}` : "";
  undo.setAttribute("aria-label", undo.title || "Undo");
}

function drawJob(state) {
  job.hidden = !state.doing && !state.failure;
  job.querySelector("span").textContent = state.failure || state.doing;
  job.querySelector("progress").value = state.done;
  job.querySelector("progress").hidden = Boolean(state.failure);
  job.classList.toggle("warning", Boolean(state.failure));
}

function take(state) {
  last = state.last;
  drawJob(state);
  if (state.stage !== stage) {
    stage = state.stage;
    if (document.querySelector("[data-waits]")) return location.reload();
  }
  if (state.version !== version) {
    version = state.version;
    recount().catch(() => (version = null));
    document.getElementById("preview")?.contentWindow.location.reload();
  }
  draw();
}

async function poll() {
  const savedBefore = saves;
  try {
    const response = await fetch(`${root}/status?${new URLSearchParams({ by: checker() })}`);
    const state = await response.json();
    isGone = false;
    if (!outbox.unsaved.length && saves === savedBefore) take(state);
    else drawJob(state); // the rest of it may be older than what a save has told us
  } catch {
    isGone = true;
  }
  draw();
  setTimeout(poll, POLL);
}

// It names its change, so that it is safe to send twice. That change may still be on its way.
async function takeBack() {
  while (outbox.unsaved.length) await new Promise((done) => outbox.addEventListener("state", done, { once: true }));
  await new Promise((done) => setTimeout(done));
  if (!last) return;
  const { id, what } = last;
  const reply = await send({ action: "undo", change: id, by: checker() }, `Undo: ${what}`);
  if (!reply) return;
  await show(location.href, null);
  say(`Undone: ${what}`);
}

export function say(text) {
  const said = document.getElementById("said");
  said.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (said.textContent = ""), SHOWN);
}

export function watch() {
  outbox.addEventListener("state", draw);
  outbox.addEventListener("saved", (event) => {
    saves += 1;
    take(event.detail.status);
  });
  outbox.addEventListener("refused", (event) => warn(event.detail));
  refusal.querySelector("button").addEventListener("click", () => warn(""));
  undo.addEventListener("click", takeBack);
  poll();
}
