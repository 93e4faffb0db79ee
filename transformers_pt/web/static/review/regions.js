// Parts of the page, drawn again by the server. Only its own templates make markup, and they escape all text.

const latest = new Map(); // by a region's id, the last request for it

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(await response.text());
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function swap(id, page) {
  const [old, fresh] = [document.getElementById(id), page.getElementById(id)];
  if (!old || !fresh) return;
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  for (const fold of old.querySelectorAll("[data-stays][open]")) page.getElementById(fold.id)?.setAttribute("open", "");
  old.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  old.dispatchEvent(new Event("drawn", { bubbles: true }));
}

// A reply that a later request has overtaken is dropped.
export async function redraw(ids, address = location.href) {
  const request = { address };
  for (const id of ids) latest.set(id, request);
  const opened = latest.get("work");
  const page = await fetched(address);
  if (latest.get("work") !== opened) return;
  for (const id of ids) if (latest.get(id) === request) swap(id, page);
  return page;
}

// Another view of the same step. The counts beside it stay where they are.
export async function show(address, how = "pushState") {
  const work = document.getElementById("work");
  work.inert = true; // a key pressed now would act on what is about to go
  try {
    const page = await redraw(["work"], address);
    if (!page) return;
    if (how) history[how](null, "", address);
    document.title = page.title;
    work.inert = false;
    scrollTo(0, 0);
    work.dispatchEvent(new Event("shown", { bubbles: true }));
  } catch (error) {
    work.inert = false;
    throw error;
  }
}

let isCounting = false;
let isStale = false;

// The counts can be slow, so one request at a time serves any number of changes.
export async function recount() {
  const counts = document.getElementById("counts");
  isStale = isCounting;
  if (!counts || isCounting) return;
  isCounting = true;
  try {
    swap("counts", await fetched(counts.dataset.address));
  } finally {
    isCounting = false;
  }
  if (isStale) await recount();
}
