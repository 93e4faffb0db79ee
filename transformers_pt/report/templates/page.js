"use strict";

for (const frames of document.querySelectorAll(".frames")) {
  const control = frames.querySelector(".depth");
  const slider = control.querySelector("input");
  const lists = [...frames.querySelectorAll(".arguments")];
  const most = Math.max(...lists.map((list) => list.children.length));
  slider.max = most;
  slider.value = slider.defaultValue;
  control.querySelector("output").value = slider.value;
  control.hidden = most < 2;
  slider.addEventListener("input", () => {
    control.querySelector("output").value = slider.value;
    for (const list of lists) {
      [...list.children].forEach((item, index) => (item.hidden = index >= slider.valueAsNumber));
    }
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
