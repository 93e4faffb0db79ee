// The list that every count opens: its filters, its own count, and its comments a page at a time.

const PAGE = 50;
const dialog = document.querySelector("dialog");
const form = dialog.querySelector("form");
const list = dialog.querySelector(".found");
const more = dialog.querySelector(".paging button");
const FILTERS = ["text", "side", "point", "frame", "subject", "group", "only", "order"];
// Of a script that puts spaces between its words.
const LETTER = "(?:(?![\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Hang}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmr}\\p{sc=Mymr}])[\\p{L}\\p{N}])";

const discussions = (async (packed) => {
  if (packed.startsWith("[")) return JSON.parse(packed);
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
})(document.getElementById("data").textContent);

// In a notebook, Back belongs to the notebook.
const hasHistory = window === top && location.protocol !== "about:";

const view = { discussion: null, id: null, comments: [], options: () => ({}) };

function offer(discussion) {
  const has = (name) => [...discussion.comments, ...discussion.unlisted].some((comment) => comment[name]);
  const among = (pairs, noun) => [["", "All"], ["*", `In any ${noun}`], ["-", `In no ${noun}`], ...pairs];
  const choices = {
    side: discussion.sides.length ? [["", "All"], ...discussion.sides] : [],
    point: discussion.mapped ? among(discussion.points, "point") : [],
    frame: among(discussion.frames, discussion.kind),
    subject: discussion.subjects.length ? among(discussion.subjects, "subject") : [],
    group: discussion.by ? [["", "All"], ...discussion.groups.map((group) => [group, group])] : [],
    only: [
      ["", "Kept comments"],
      ...(has("copy") ? [["originals", "Without copies"], ["copies", "Only copies"]] : []),
      ...(has("corrected") ? [["corrected", "Corrected"]] : []),
      ...(discussion.reasons.length ? [["dropped:", "All dropped"]] : []),
      ...discussion.reasons.map((reason) => [`dropped:${reason}`, `Dropped: ${reason}`]),
    ],
    order: [["", "Best match"], ...(has("votes") ? [["votes", "Best supported"]] : []), ["input", "As in the input"]],
  };
  const named = discussion.subjects.length ? "About" : "Subject";
  form.elements.frame.labels[0].textContent = discussion.kind === "frame" ? "Frame" : named;
  for (const [name, pairs] of Object.entries(choices)) {
    const select = form.elements[name];
    const short = (label) => (label.length > 90 ? `${label.slice(0, 90)}…` : label);
    select.replaceChildren(...pairs.map(([value, label]) => new Option(short(label), value)));
    select.parentElement.hidden = pairs.length < 2;
  }
}

// A pattern for each word, or phrase in quotation marks. It matches whole words, and * stands for more letters.
function terms(text) {
  const typed = [...text.matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g)].map((term) => simplified(term[1] ?? term[0]).trim());
  return typed.filter((term) => /[^*]/.test(term)).map((term) => {
    const letters = term.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replace(/\*+/g, `${LETTER}*`);
    const [opens, closes] = [term[0], term.at(-1)].map((end) => new RegExp(`${LETTER}|\\*`, "u").test(end));
    return `${opens ? `(?<!${LETTER})` : ""}${letters}${closes ? `(?!${LETTER})` : ""}`;
  });
}

// The comment whose id was typed as the page prints it, or alone if that is no ordinary word.
function byTypedId(discussion, text) {
  const [, word, id] = simplified(text).trim().match(/^(comment |#)?(.*)$/);
  const typed = (comment) => simplified(comment.id) === id;
  return word || /\d/.test(id) ? { comment: discussion.comments.find(typed), isSure: Boolean(word) } : {};
}

function simplified(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replace(/\s+/g, " ").toLowerCase();
}

function searchable(comment) {
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  const words = (comment.html ?? "").replaceAll("</p>", " ").replace(/<[^>]*>|&\w+;/g, (it) => entities[it] ?? "");
  return simplified(`${words} ${comment.author ?? ""}`);
}

function isAmong(keys, wanted) {
  if (wanted === "*" || wanted === "-") return Boolean(keys) === (wanted === "*");
  return !wanted || Object.hasOwn(keys ?? {}, wanted);
}

function isShown(comment, only) {
  if (only.startsWith("dropped:")) return comment.dropped && ["", comment.dropped].includes(only.slice(8));
  if (only === "corrected") return comment.corrected;
  return !comment.dropped && (!only || Boolean(comment.copy) === (only === "copies"));
}

function passing(comments, wanted) {
  const words = terms(wanted.text).map((term) => new RegExp(term, "u"));
  return comments.filter(
    (comment) =>
      isShown(comment, wanted.only) &&
      (!wanted.side || comment.stance === wanted.side) &&
      (!wanted.group || comment.groups?.includes(wanted.group)) &&
      isAmong(comment.frames, wanted.frame) &&
      isAmong(comment.subjects, wanted.subject) &&
      isAmong(comment.points, wanted.point) &&
      !(wanted.point && comment.unsampled) &&
      words.every((word) => word.test((comment.searchable ??= searchable(comment)))),
  );
}

function chosen(discussion, wanted) {
  const { comment, isSure } = byTypedId(discussion, wanted.text);
  const others = comment && isSure ? [] : sorted(passing(discussion.comments, wanted), wanted);
  return [...new Set([comment, ...others].filter(Boolean))];
}

function sorted(comments, wanted) {
  if (wanted.order === "input") return comments;
  const rank = (comment) => (wanted.order ? 0 : (place(comment, wanted)[0] ?? 0));
  const support = (comment) => comment.support ?? 0;
  const copy = (comment) => Number(!wanted.order && Boolean(comment.copy));
  return comments.sort((a, b) => copy(a) - copy(b) || rank(a) - rank(b) || support(b) - support(a));
}

// Its rank in the chosen point, subject or frame, and where the sentence is that counts for it.
function place(comment, wanted) {
  return comment.points?.[wanted.point] ?? comment.subjects?.[wanted.subject] ?? comment.frames?.[wanted.frame] ?? [];
}

function tally(comments, discussion, wanted) {
  const people = new Set(comments.filter((comment) => comment.person).map((comment) => comment.author)).size;
  const copies = comments.filter((comment) => comment.copy).length;
  const narrowed = FILTERS.filter((name) => name !== "order" && wanted[name]);
  const sampled = discussion.comments.length < discussion.read;
  let phrase = counted(comments.length, "comment");
  if (discussion.people && people) phrase += ` by ${counted(people, "person", "people")}`;
  if (copies && copies < comments.length) phrase += ` (${(comments.length - copies).toLocaleString("en")} without copies)`;
  const unlisted = wanted.text ? 0 : passing(discussion.unlisted, wanted).length;
  const rest = unlisted ? ` ${counted(unlisted, "more is", "more are")} counted, but not for publication.` : "";
  if (sampled) return `${phrase} in this page’s sample.${rest}`;
  const sided = discussion.people && narrowed.join() === "side" && discussion.sides.find(([side]) => side === wanted.side);
  if (!sided || sided[2] === people || unlisted) return `${phrase}.${rest}`;
  return `${phrase}. With each person counted once, by most of their comments, this side has ${sided[2]}.`;
}

function heading(discussion, wanted) {
  const named = (pairs, key) => pairs.find((pair) => pair[0] === key)?.[1];
  const others = ["subject", "frame", "side", "group", "only", "point"].filter((name) => wanted[name]);
  const first = others.map((name) => form.elements[name].selectedOptions[0].text).join(" · ");
  return named(discussion.points, wanted.point) ?? (first || "All comments");
}

function update() {
  const { discussion, id } = view;
  const wanted = Object.fromEntries(FILTERS.map((name) => [name, form.elements[name].value]));
  const pattern = terms(wanted.text).length ? new RegExp(terms(wanted.text).join("|"), "giu") : null;
  view.comments = id === null ? chosen(discussion, wanted) : [discussion.byId.get(id)];
  const common = { pattern, point: wanted.point, whole: id !== null };
  view.options = (comment) => ({ ...common, span: place(comment, wanted).slice(1) });
  dialog.classList.toggle("one", id !== null);
  form.querySelector("h2").textContent = id === null ? heading(discussion, wanted) : `Comment ${id}`;
  form.querySelector("[role=status]").textContent = id === null ? tally(view.comments, discussion, wanted) : "";
  form.elements.clear.hidden = id === null && !FILTERS.some((name) => wanted[name]);
  form.elements.clear.textContent = id === null ? "Clear filters" : "Show all comments";
  list.replaceChildren();
  extend();
}

function extend(size = PAGE) {
  const next = view.comments.slice(list.childElementCount, list.childElementCount + size);
  list.append(...next.map((comment) => listed(comment, view.discussion, view.options(comment))));
  const left = view.comments.length - list.childElementCount;
  more.hidden = !left;
  more.textContent = `Show more (${left.toLocaleString("en")} left)`;
}

async function browse(origin, query) {
  const discussion = (await discussions)[origin.closest(".discussion").dataset.at];
  const wanted = query();
  discussion.byId ??= new Map(discussion.comments.map((comment) => [comment.id, comment]));
  offer(discussion);
  for (const name of FILTERS) form.elements[name].value = wanted.get(name) ?? "";
  Object.assign(view, { discussion, id: wanted.get("id") });
  update();
  form.querySelector(".covers").textContent = (await discussions).length > 1 ? discussion.title : "";
  if (!dialog.open) {
    dialog.showModal();
    if (hasHistory && !history.state?.isList) history.pushState({ isList: true }, "");
  }
  (wanted.has("text") ? form.elements.text : form.querySelector("h2")).focus();
  dialog.scrollTop = 0;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-show]");
  if (!link) return;
  event.preventDefault();
  browse(link, () => new URLSearchParams(link.dataset.show));
});

for (const find of document.querySelectorAll(".find")) {
  const search = () => browse(find, () => new URLSearchParams({ text: find.value }));
  find.hidden = false;
  find.addEventListener("input", (event) => event.isComposing || !find.value || search());
  find.addEventListener("compositionend", search);
  find.addEventListener("keydown", (event) => event.key === "Enter" && search());
  dialog.addEventListener("close", () => (find.value = ""));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", update);
form.elements.close.addEventListener("click", () => dialog.close());
form.elements.clear.addEventListener("click", () => {
  view.id = null;
  for (const name of FILTERS) form.elements[name].value = "";
  update();
  form.querySelector("h2").focus();
});
more.addEventListener("click", () => {
  const first = list.childElementCount;
  extend();
  Object.assign(list.children[first], { tabIndex: -1 }).focus();
});
dialog.addEventListener("click", (event) => {
  if (event.target === dialog && event.clientX < dialog.getBoundingClientRect().left) dialog.close();
});
// Back closes the list. One that is closed otherwise takes back its step, and another may open meanwhile.
let isOurStep = false;
dialog.addEventListener("close", () => {
  isOurStep = !dialog.open && Boolean(history.state?.isList);
  if (isOurStep) history.back();
});
addEventListener("popstate", () => {
  if (isOurStep && dialog.open) history.pushState({ isList: true }, "");
  else if (!history.state?.isList) dialog.close();
  isOurStep = false;
});
addEventListener("beforeprint", () => dialog.open && extend(view.comments.length));
