// What the page knows about documents, and the list and count that show it.
import { load } from "./loading.js";

const LABELS = { irrelevant: "Not relevant", relevant: "Relevant", cluster: "In the cluster" };
const TONES = { irrelevant: "tag plain", relevant: "tag", cluster: "tag success" };
const MOST_HITS_COMPARED = 500;
const list = document.getElementById("list");
const month = new Intl.DateTimeFormat("en", { month: "short", timeZone: "UTC" });
const spell = (date) => `${date.getUTCDate()} ${month.format(date)} ${date.getUTCFullYear()}`;

export const state = JSON.parse(document.getElementById("state").textContent);
/** By id: { id, number, headline, date, mark }. */
export const known = new Map(state.documents.map((each) => [each.id, each]));
export const candidates = new Set(known.keys());
export const cluster = () => [...candidates].filter((id) => known.get(id).mark === "cluster");

let twins = {};
let comparisons = 0;

export async function findTwins(hits = []) {
  const comparison = ++comparisons;
  const isWanted = () => comparison === comparisons;
  const answer = await load(`duplicates/?hits=${hits.slice(-MOST_HITS_COMPARED)}`, { isWanted });
  if (answer && isWanted()) twins = JSON.parse(answer);
}

export const twinsOf = (id) => (twins[id] ?? []).map((twin) => known.get(twin)).filter(Boolean);
const repeatsCluster = (id) => twinsOf(id).some((twin) => twin.mark === "cluster");

/** `contents` may hold ready-made content for a row, by id. */
export function drawList(ids, contents) {
  const template = document.getElementById("row").content.firstElementChild;
  list.replaceChildren(...ids.map((id) => {
    const row = template.cloneNode(true);
    const { number, headline, date } = known.get(id);
    row.firstElementChild.dataset.id = id;
    row.querySelector(".corpus-headline").textContent = headline || number;
    row.querySelector(".corpus-facts").textContent = [date && spell(new Date(date)), headline && number].filter(Boolean).join(" · ");
    if (contents?.has(id)) row.querySelector("[data-text]").replaceChildren(contents.get(id).cloneNode(true));
    return row;
  }));
}

export function drawMarks(current) {
  for (const [index, button] of list.querySelectorAll("button").entries()) {
    const id = Number(button.dataset.id);
    const { mark } = known.get(id);
    const twinNote = repeatsCluster(id) ? "Near-duplicate in the cluster" : twinsOf(id).length ? "Has a near-duplicate" : "";
    // Every row is visited on every key press, so only those that changed are touched.
    const look = [mark, twinNote, id === current, !index].join();
    if (button.look === look) continue;
    button.look = look;
    button.dataset.state = mark;
    button.ariaCurrent = id === current ? "true" : null;
    button.tabIndex = id === current || !index ? 0 : -1;
    Object.assign(button.querySelector("[data-mark]"), { textContent: LABELS[mark] ?? "", className: TONES[mark] ?? "", hidden: !mark });
    Object.assign(button.querySelector("[data-twin]"), { textContent: twinNote, hidden: !twinNote, className: repeatsCluster(id) ? "tag warning" : "tag plain" });
  }
  drawCount();
}

function drawCount() {
  const count = document.getElementById("cluster-count");
  const { min, max } = count.dataset;
  const size = cluster().length;
  const repeats = cluster().filter(repeatsCluster).length;
  const parts = [`Cluster: ${size}`];
  if (size < min) parts.push(`${min - size} more needed`);
  else if (size > max) parts.push(`${size - max} too many`);
  else if (max) parts.push(`room for ${max - size} more`);
  if (repeats) parts.push(`${repeats} near-duplicates`);
  if (count.textContent !== parts.join(" · ")) count.textContent = parts.join(" · ");
  count.className = `tag ${size > max || repeats ? "warning" : size >= min ? "success" : "plain"}`;
}
