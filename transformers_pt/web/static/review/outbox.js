// Changes on their way to the server. Each waits in the browser's storage until the server has it on disk, so
// a lost connection, a reload or a killed server loses none. Each has an id, so sending it twice does no harm.

const { root, owner } = document.body.dataset;
const RETRY = 1500; // milliseconds

let stored = {};
try {
  stored = localStorage;
} catch {
  // The browser forbids storage, so changes wait only as long as the page is open.
}

const waiting = [];
let clock = 0;

// It announces "state" whenever `unsaved` or `trouble` changes, "saved" with a reply, and "refused" with a reason.
export const outbox = Object.assign(new EventTarget(), { unsaved: [], trouble: "" });

const announce = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));

function tell(trouble) {
  Object.assign(outbox, { trouble, unsaved: waiting.map((each) => each.fields) });
  announce("state");
}

// Gives the server's reply, or null if it refuses the change. `what` names the change while it is unsaved.
export function send(fields, what) {
  fields = new URLSearchParams(fields);
  fields.set("id", crypto.randomUUID());
  fields.set("what", what);
  clock = Math.max(clock + 1, Date.now());
  const key = `${owner}/${clock}/${fields.get("id")}`;
  stored[key] = fields.toString();
  return enqueue(key, fields);
}

// Those that an earlier page left behind. Gives how many there were.
export async function sendLeftovers() {
  const keys = Object.keys(stored).filter((key) => key.startsWith(`${owner}/`));
  await Promise.all(keys.sort().map((key) => enqueue(key, new URLSearchParams(stored[key]))));
  return keys.length;
}

function enqueue(key, fields) {
  return new Promise((resolve) => {
    waiting.push({ key, fields, resolve });
    tell(outbox.trouble);
    if (waiting.length === 1) deliver();
  });
}

async function deliver() {
  while (waiting.length) {
    const { key, fields, resolve } = waiting[0];
    const { reply, refusal, trouble } = await post(fields);
    if (trouble) {
      tell(trouble);
      await new Promise((done) => setTimeout(done, RETRY));
      continue;
    }
    delete stored[key];
    waiting.shift();
    tell("");
    if (reply) announce("saved", reply);
    else announce("refused", `Not saved: ${fields.get("what")}. ${refusal}`);
    resolve(reply ?? null);
  }
}

async function post(fields) {
  try {
    const response = await fetch(`${root}/change`, { method: "POST", body: fields });
    if (response.ok) return { reply: await response.json() };
    const reason = await response.text();
    return [403, 503].includes(response.status) ? { trouble: reason } : { refusal: reason };
  } catch {
    return { trouble: "The server does not answer. If it has stopped, run the same command again." };
  }
}
