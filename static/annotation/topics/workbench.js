import { notify } from "../../core/notices.js";
import { flush, save } from "../../core/outbox.js";
import { draw, lists, showList, view } from "./browsing.js";
import { findTwins, state } from "./documents.js";
import "./marking.js";
import { search } from "./searching.js";
import { autosave } from "./wording.js";

const PLACE_PAUSE_MS = 600;
const SLOW_MS = 2000;
const here = location.pathname;
const title = document.getElementById("title");
const place = () => ({ list: view.list, document: view.current, search: lists.search.parameters });

function keepPlace() {
  let kept = JSON.stringify(place());
  view.addEventListener("change", () => {
    if (kept === JSON.stringify(place())) return;
    kept = JSON.stringify(place());
    save(`${here}place/`, place(), { merge: "place", delay: PLACE_PAUSE_MS });
  });
}

/** The page is locked meanwhile: a change queued behind the submission would be refused. */
async function submit() {
  const main = document.getElementById("main");
  const focused = document.activeElement;
  main.inert = true;
  const reminder = setTimeout(notify, SLOW_MS, "The topic is submitted as soon as the server can be reached.");
  const { ok, status, body } = await save(`${here}submit/`, {}, { handles: [422] }).answer;
  clearTimeout(reminder);
  if (ok) return location.reload();
  if (status === 422) {
    const notice = notify(`Not submitted. ${body.error}`, "error");
    main.addEventListener("input", () => notice.remove(), { once: true });
  }
  main.inert = false;
  focused.focus();
}

for (const box of document.querySelectorAll("[data-field]")) autosave(box, `${here}text/`, state.fields[box.dataset.field]);
title.addEventListener("input", () => (document.getElementById("title-shown").textContent = title.value.trim() || "Untitled"));
title.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  document.getElementById("narrative").focus();
});
// Leaving a field hands the keys, Space and the arrows back to the document.
document.getElementById("main").addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) document.getElementById("reader").focus();
});
document.getElementById("submit").addEventListener("click", submit);
document.getElementById("earlier").addEventListener("click", async (event) => {
  event.preventDefault();
  await flush();
  location.assign(event.target.href);
});
document.getElementById("give-up").addEventListener("submit", async (event) => {
  event.preventDefault();
  await flush();
  event.target.submit();
});

showList(state.place.list ?? "candidates", state.place.document);
if (state.place.search) await search(state.place.search, view.list === "search" ? state.place.document : null);
else findTwins().then(draw);
keepPlace();
