// The list of search hits, which grows a page at a time.
import { bindKey } from "../../core/keys.js";
import { draw, lists, showList, view } from "./browsing.js";
import { findTwins, known } from "./documents.js";
import { load } from "./loading.js";

const MOST_PAGES_RESTORED = 25;
const form = document.getElementById("search");
const filters = document.getElementById("filters");
const more = document.getElementById("more");
const hits = new Map();
let note = "Search the documents for candidates.";
let searches = 0;
let nextOffset = "";
let growing = null;

lists.search = { ids: () => [...hits.keys()], note: () => note, contents: hits, query: "", parameters: "" };

/** Runs a search given as a query string, and pages on until the wanted document is listed. */
export async function search(parameters, wanted = null) {
  const own = ++searches;
  hits.clear();
  Object.assign(lists.search, { parameters, query: new URLSearchParams(parameters).get("q") ?? "" });
  [note, nextOffset, growing] = ["Searching…", "0", null];
  if (view.list === "search") showList("search");
  for (let page = 0; page < MOST_PAGES_RESTORED && nextOffset && own === searches; page++) {
    await addPage();
    if (!wanted || hits.has(wanted)) break;
  }
  if (own === searches) showHits(wanted);
}

/** Adds the next page, if there is one. */
export function grow() {
  if (!nextOffset || !hits.size) return null;
  return growing ??= addPage().then(() => {
    growing = null;
    showHits(view.current);
  });
}

function showHits(wanted) {
  if (view.list === "search") showList("search", wanted);
  findTwins([...hits.keys()]).then(draw);
}

async function addPage() {
  const own = searches;
  const isWanted = () => own === searches;
  const html = await load(`hits/?${lists.search.parameters}&offset=${nextOffset}`, { isWanted, onTrouble: (message) => ((note = message), draw()) });
  if (!html || !isWanted()) return;
  const page = document.createRange().createContextualFragment(html).firstElementChild;
  for (const hit of page.children) {
    const id = Number(hit.dataset.id);
    if (!known.has(id)) known.set(id, { ...hit.dataset, id, mark: "" });
    hits.set(id, hit);
  }
  const total = Number(page.dataset.total);
  nextOffset = page.dataset.next;
  note = page.dataset.problem + (total ? `${total.toLocaleString("en")} ${total === 1 ? "hit" : "hits"}` : "No hits. Try fewer or other words.");
}

view.addEventListener("change", () => {
  form.hidden = view.list !== "search";
  more.hidden = form.hidden || !nextOffset || !hits.size;
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search(new URLSearchParams(new FormData(form)).toString());
  document.getElementById("reader").focus();
});
filters.hidden = !form.querySelector("label");
filters.ariaExpanded = [...form.querySelectorAll("label > *")].some((control) => control.value);
filters.addEventListener("click", () => (filters.ariaExpanded = filters.ariaExpanded !== "true"));
more.addEventListener("click", grow);
bindKey("/", "Search the documents", () => {
  showList("search");
  form.elements.q.focus();
  form.elements.q.select();
});
