// One comment of the data as an entry of the list. Only `html` is markup, and markup.py has escaped it.

const LONG = 600; // characters

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

// Wraps each [start, end] of the element's text in a <mark>.
function mark(element, ranges, className) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let end = element.textContent.length;
  for (const node of nodes.reverse()) {
    const start = end - node.length;
    for (const [from, to] of ranges.filter(([from, to]) => from < end && to > start).reverse()) {
      const range = document.createRange();
      range.setStart(node, Math.max(0, from - start));
      range.setEnd(node, Math.min(node.length, to - start));
      range.surroundContents(make("mark", { className }));
    }
    end = start;
  }
}

function wording(comment, { span, pattern, whole }) {
  if (!comment.html) return make("p", { className: "note" }, "Its text is not shown.");
  const prose = make("div", { className: "prose", innerHTML: comment.html });
  if (span?.length) mark(prose, [span], "");
  const hits = pattern ? [...prose.textContent.matchAll(pattern)].slice(0, 200) : [];
  mark(prose, hits.map((hit) => [hit.index, hit.index + hit[0].length]), "hit");
  if (whole || prose.textContent.length <= LONG) return prose;
  const isMarked = prose.querySelector("mark");
  if (isMarked && [...prose.children].every((part) => part.querySelector("mark"))) return prose;
  const cut = isMarked ? "to-marks" : "to-opening";
  prose.classList.add(cut);
  const toggle = make("button", { type: "button", ariaExpanded: "false" }, "Whole comment");
  toggle.onclick = () => (toggle.ariaExpanded = !prose.classList.toggle(cut));
  return make("div", {}, prose, toggle);
}

function credit(comment) {
  return make(
    "p",
    { className: "byline" },
    make("span", {}, "comment ", make("bdi", {}, comment.id)),
    comment.author && make("span", {}, "by ", make("bdi", { className: "author" }, comment.author)),
    comment.votes && make("span", {}, comment.votes),
    comment.stated && make("span", {}, comment.stated),
    comment.url &&
      make("a", { className: "source", href: comment.url, target: "_blank", rel: "noopener noreferrer" }, "Source"),
  );
}

function tags(comment, discussion, chosenPoint) {
  const points = discussion.points.filter(([key]) => key !== chosenPoint);
  const named = (pairs, keys) => pairs.filter(([key]) => Object.hasOwn(keys ?? {}, key)).map(([, name]) => name);
  const side = discussion.sides.find(([stance]) => stance === comment.stance);
  const names = [
    comment.dropped && `Dropped: ${comment.dropped}`,
    ...(comment.groups ?? []).map((group) => (group.includes(": ") ? group : `${discussion.by}: ${group}`)),
    ...named(discussion.frames, comment.frames),
    ...named(discussion.subjects, comment.subjects),
    comment.copy && "Copy of a form letter",
    comment.corrected && "Corrected",
  ];
  return make(
    "p",
    { className: "tags" },
    side && make("span", { className: `side ${side[0]}` }, side[1]),
    ...names.filter(Boolean).map((name) => make("span", { dir: "auto" }, name)),
    ...named(points, comment.points).map((name) => make("span", { className: "made" }, `Point: ${name}`)),
  );
}

// Each parent is drawn when it is opened, and brings its own.
function context(comment, discussion) {
  if (!comment.parent) return null;
  const parent = discussion.byId.get(comment.parent);
  if (!parent) {
    const why = comment.orphan ? "a comment that the source does not hold" : `comment ${comment.parent}`;
    return make("p", { className: "note" }, `In reply to ${why}`);
  }
  const summary = make("summary", {}, "In reply to ", make("bdi", {}, parent.author ?? `comment ${parent.id}`));
  const details = make("details", { className: "parent" }, summary);
  const fill = () => {
    details.append(make("div", {}, credit(parent), wording(parent, { whole: true })), context(parent, discussion) ?? "");
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

function listed(comment, discussion, options) {
  const labels = tags(comment, discussion, options.point);
  return make("li", {}, credit(comment), wording(comment, options), labels, context(comment, discussion));
}
