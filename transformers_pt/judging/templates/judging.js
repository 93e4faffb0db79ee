const form = document.querySelector("form");
const scales = [...document.querySelectorAll(".scale")];
let current = scales[0];
let saving = false;

function refresh() {
  const { noisy, frame, others } = form.elements;
  for (const scale of scales) {
    scale.disabled = noisy.checked;
    scale.classList.toggle("current", scale === current);
  }
  others.hidden = others.disabled = noisy.checked || !["0", "1"].includes(frame.value);
}

// The page moves on only when the server says that the judgment is on disk.
async function save(event) {
  event.preventDefault();
  if (saving) return;
  saving = true;
  let problem = "The server does not answer. Start it again, then save once more.";
  try {
    const reply = await fetch(location.pathname, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const text = await reply.text();
    if (reply.ok) return location.assign(text);
    problem = text;
  } catch {
    // The message above stands.
  }
  saving = false;
  const alert = form.querySelector("[role=alert]");
  alert.textContent = `Not saved. ${problem}`;
  alert.hidden = false;
  alert.scrollIntoView({ block: "nearest" });
}

function grade(number) {
  if (current.disabled) return;
  const next = scales[(scales.indexOf(current) + 1) % scales.length];
  const choice = current.elements[number - 1];
  choice.focus({ preventScroll: true });
  choice.click();
  current = next;
  refresh();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  let action;
  if (control) action = () => control.click();
  else if (form && /^[1-4]$/.test(key)) action = () => grade(Number(key));
  else if (form && key === "enter" && !event.target.closest("a, button, summary")) action = () => form.requestSubmit();
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action(); // a key that is held down must not answer the next question too
});

if (form) {
  form.addEventListener("submit", save);
  form.addEventListener("change", refresh);
  form.addEventListener("focusin", (event) => {
    current = event.target.closest(".scale") ?? current;
    refresh();
  });
  // The browser's Back button may bring the page back as it was left, in the middle of saving.
  addEventListener("pageshow", () => (saving = false));
  refresh();
}
