// The documents page: keys that walk through the results and through the matches in the open document.
import { bindKey } from "../../core/keys.js";

const query = document.getElementById("id_q");
const panes = document.getElementById("corpus-panes");
const reader = () => document.getElementById("corpus-reader");
const hits = () => [...panes.querySelectorAll(".corpus-hits a")];
const openHit = () => panes.querySelector(".corpus-hits [aria-current]");

function step(direction) {
  const hit = hits()[hits().indexOf(openHit()) + direction];
  if (hit) hit.click();
  else if (direction > 0) document.getElementById("corpus-next")?.click();
  else showEndOfPreviousPage();
  reader().focus();
}

function showEndOfPreviousPage() {
  const link = document.getElementById("corpus-previous");
  if (link) htmx.ajax("GET", link.href, { source: link, values: { backwards: 1 } });
}

function showMatch(direction) {
  const marks = [...reader().querySelectorAll("mark")];
  const place = marks.findIndex((mark) => mark.classList.contains("corpus-match"));
  const next = marks.at(((place < 0 && direction < 0 ? 0 : place) + direction) % marks.length);
  marks[place]?.classList.remove("corpus-match");
  next?.classList.add("corpus-match");
  next?.scrollIntoView({ block: "center" });
}

// Marked as the request leaves, so that keys pressed in quick succession each move on by one.
panes.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (!hits().includes(target)) return;
  openHit()?.removeAttribute("aria-current");
  target.setAttribute("aria-current", "true");
  target.scrollIntoView({ block: "nearest" });
});

panes.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target !== panes) return;
  openHit()?.scrollIntoView({ block: "nearest" });
  document.getElementById("corpus-announcement").textContent = document.getElementById("corpus-count").textContent;
});

bindKey("/", "Search", () => { query.focus(); query.select(); });
bindKey(["Enter", "ArrowDown"], "Go from the search field to the open document", (event) => {
  if (event.target !== query) return false;
  reader().focus();
}, { whileTyping: true });
bindKey("j", "Next document", () => step(1));
bindKey("k", "Previous document", () => step(-1));
bindKey("m", "Next match in the document", () => showMatch(1));
bindKey("Shift+m", "Previous match in the document", () => showMatch(-1));

if (!query.value) query.focus();
