"use strict";

for (const frames of document.querySelectorAll(".frames")) {
  const control = frames.querySelector(".depth");
  const slider = control.querySelector("input");
  const entries = [...frames.querySelectorAll(".arguments > li")];
  const most = entries.reduce((rank, entry) => Math.max(rank, entry.value), 0);
  slider.max = most;
  slider.value = slider.defaultValue;
  control.querySelector("output").value = slider.value;
  control.hidden = most < 2;
  slider.addEventListener("input", () => {
    control.querySelector("output").value = slider.value;
    for (const entry of entries) entry.hidden = entry.value > slider.valueAsNumber;
  });
}

// For browsers whose print styles cannot open a <details>.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint.push(...document.querySelectorAll("details:not([open])"));
  for (const details of openedForPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
  openedForPrint = [];
});
