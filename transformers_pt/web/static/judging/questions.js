// Which question the digits answer. They answer each one once, and then nothing.

export function questions(form, say) {
  const scales = [...form.querySelectorAll(".scale")];
  const isBlank = (scale) => !scale.querySelector(":checked");
  const { noisy, frame, others } = form.elements;
  // An answer that is saved may be typed anew. One that is half entered goes on where it stopped.
  let waiting = form.dataset.restored ? scales.filter(isBlank) : [...scales];
  let current = waiting[0];
  let last;

  function refresh() {
    for (const scale of scales) {
      scale.disabled = noisy.checked;
      scale.classList.toggle("current", scale === current && !noisy.checked);
    }
    others.hidden = others.disabled = noisy.checked || !["0", "1"].includes(frame.value);
  }

  function show(scale) {
    form.style.scrollPaddingBottom = `${form.querySelector(".foot").offsetHeight}px`;
    document.documentElement.style.scrollPaddingBottom = form.style.scrollPaddingBottom;
    scale?.scrollIntoView({ block: "nearest" });
  }

  // If the window is too low for both, the frames that must be chosen win over the next question.
  function showWhatIsAsked() {
    show(current);
    if (!others.hidden && isBlank(others)) show(others);
  }

  function moveOn(from) {
    last = from;
    waiting = waiting.filter((scale) => scale !== from);
    current = waiting.find((scale) => scales.indexOf(scale) > scales.indexOf(from)) ?? waiting[0];
    refresh();
  }

  function grade(number) {
    if (noisy.checked) return say("The text is marked as noisy. Press n to answer the questions.");
    if (!current) return say("All three are answered. Enter saves; Backspace goes back a question.");
    const scale = current;
    const choice = scale.elements[number - 1];
    // The focus rests on the question, since on a choice the arrow keys would change the grade.
    scale.focus({ preventScroll: true });
    choice.checked = true;
    moveOn(scale);
    form.dispatchEvent(new Event("change"));
    show(scale);
    showWhatIsAsked();
  }

  function stepBack() {
    if (noisy.checked) return;
    current = current ? scales[Math.max(0, scales.indexOf(current) - 1)] : (last ?? scales.at(-1));
    current.focus({ preventScroll: true });
    refresh();
    show(current);
  }

  form.addEventListener("change", refresh);
  form.addEventListener("submit", showWhatIsAsked);
  others.addEventListener("change", () => others.matches(":hover") || show(current));
  for (const scale of scales) {
    scale.addEventListener("click", (event) => {
      if (!event.target.matches("input")) return;
      waiting = waiting.filter(isBlank);
      moveOn(scale);
      if (scale.contains(frame[0])) showWhatIsAsked();
    });
    scale.addEventListener("keyup", (event) => {
      if (event.key !== "Tab") return;
      current = scale;
      refresh();
    });
  }
  refresh();
  return { grade, stepBack };
}
