// Which list is shown, which document is open, and the keys that move between them.
import { bindKey } from "../../core/keys.js";
import { candidates, cluster, drawList, drawMarks, known, twinsOf } from "./documents.js";
import { load } from "./loading.js";

const READ_AHEAD = 5;
const reader = document.getElementById("reader");
const sheet = document.getElementById("document");
const texts = new Map();
const requested = new Set();

/** Each list gives its ids and the line above it. The workbench adds the search. */
export const lists = {
  candidates: { ids: () => [...candidates], note: () => (candidates.size ? `${countRead()} of ${candidates.size} read` : "Documents that you mark are listed here.") },
  cluster: { ids: cluster, note: () => (cluster().length ? "" : "The cluster is empty.") },
};
/** `isReady` says that the current document's text is on the screen. A "change" event follows each drawing. */
export const view = Object.assign(new EventTarget(), { list: "", ids: [], current: null, isReady: false });

const countRead = () => [...candidates].filter((id) => known.get(id).mark).length;
const addressOf = (id) => `document/?${new URLSearchParams({ document: id, q: lists[view.list].query ?? "" })}`;

/** The rows stay as they are until a list is shown again, so that nothing moves under the reader. */
export function showList(name, wanted = lists[name].lastOpen) {
  Object.assign(view, { list: name, ids: lists[name].ids() });
  for (const tab of document.querySelectorAll("[data-list]")) tab.ariaPressed = tab.dataset.list === name;
  drawList(view.ids, lists[name].contents);
  open(view.ids.includes(wanted) ? wanted : view.ids.find((id) => !known.get(id).mark) ?? view.ids[0] ?? null);
}

export async function open(id) {
  const address = id && addressOf(id);
  const isAlreadyShown = view.isReady && sheet.dataset.address === address;
  Object.assign(view, { current: id, isReady: isAlreadyShown });
  lists[view.list].lastOpen = id;
  if (!isAlreadyShown) {
    sheet.dataset.address = address;
    showText(texts.get(address), id ? "Loading…" : "No document to show.");
  }
  draw();
  document.querySelector("#list [aria-current]")?.scrollIntoView({ block: "nearest" });
  if (id && !view.isReady) await fetchText(address);
  if (view.isReady) readAhead();
}

async function fetchText(address) {
  const isWanted = () => sheet.dataset.address === address && !view.isReady;
  const text = await load(address, { isWanted, onTrouble: (message) => isWanted() && showText(undefined, message) });
  if (text) texts.set(address, text);
  if (!text || !isWanted()) return;
  showText(text);
  draw();
}

function showText(html, otherwise) {
  view.isReady = html !== undefined;
  if (view.isReady) sheet.innerHTML = html;
  else sheet.replaceChildren(Object.assign(document.createElement("p"), { className: "muted", textContent: otherwise }));
  reader.scrollTop = 0;
}

/** Has the next documents at hand, so that moving on needs no request and outlasts a short loss of connection. */
function readAhead() {
  const following = view.ids.slice(view.ids.indexOf(view.current) + 1);
  const unread = following.filter((id) => !known.get(id).mark);
  for (const address of [...unread.slice(0, READ_AHEAD), ...following.slice(0, 2)].map(addressOf)) {
    if (texts.has(address) || requested.has(address)) continue;
    requested.add(address);
    let tries = 0;
    load(address, { isWanted: () => !tries++ }).then((text) => (text ? texts.set(address, text) : requested.delete(address)));
  }
}

export function draw() {
  drawMarks(view.current);
  drawTwins();
  const note = document.getElementById("list-note");
  if (note.textContent !== lists[view.list].note()) note.textContent = lists[view.list].note();
  view.dispatchEvent(new Event("change"));
}

function drawTwins() {
  const notice = document.getElementById("twins");
  const twins = twinsOf(view.current).toSorted((a, b) => (b.mark === "cluster") - (a.mark === "cluster")).slice(0, 3);
  notice.hidden = !twins.length;
  notice.replaceChildren("Nearly the same as", ...twins.map(({ id, number, mark }, index) => {
    const link = Object.assign(document.createElement("button"), { className: "quiet", textContent: mark === "cluster" ? `${number} (in the cluster)` : number });
    link.addEventListener("click", () => (open(id), reader.focus()));
    if (index) return link;
    link.dataset.key = "d";
    link.dataset.keyLabel = "Open the near-duplicate";
    link.append(Object.assign(document.createElement("kbd"), { textContent: "d" }));
    return link;
  }));
}

function step(by) {
  const next = view.ids[view.ids.indexOf(view.current) + by];
  if (next) open(next);
  reader.focus();
}

for (const tab of document.querySelectorAll("[data-list]")) tab.addEventListener("click", () => showList(tab.dataset.list));
document.getElementById("list").addEventListener("click", (event) => {
  const row = event.target.closest("button");
  if (!row) return;
  open(Number(row.dataset.id));
  reader.focus();
});
bindKey("j", "Next document", () => step(1));
bindKey("k", "Previous document", () => step(-1));
reader.focus();
