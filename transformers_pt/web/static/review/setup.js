// Choosing the closed question shows its answers, and choosing a column shows its values.

function unfold() {
  for (const part of document.querySelectorAll("[data-shown-by]")) {
    part.hidden = part.disabled = !document.getElementById(part.dataset.shownBy).checked;
  }
}

// Gives the ticked values of a column one name.
function merge(button) {
  const column = button.closest("details");
  const name = column.querySelector("[data-merged-name]");
  for (const box of column.querySelectorAll("[data-merges]:checked")) {
    document.getElementById(box.dataset.merges).value = name.value;
    box.checked = false;
  }
  name.value = "";
}

addEventListener("change", unfold);
addEventListener("drawn", unfold);
addEventListener("pageshow", unfold);
addEventListener("click", ({ target }) => {
  if (target.matches("[data-merge]")) merge(target);
  if (target.matches("[data-sends]")) document.getElementById(target.dataset.sends).requestSubmit();
});
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-merged-name]")) return;
  event.preventDefault();
  merge(event.target);
});
unfold();
