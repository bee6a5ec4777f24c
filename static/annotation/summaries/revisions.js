import { notify } from "../../core/notices.js";
import { flush } from "../../core/outbox.js";
import { editor, restore } from "./editor.js";
import { markDifferences } from "./words.js";

const dialog = document.getElementById("revisions");
const list = document.getElementById("revision-list");

async function open() {
  list.textContent = "Waiting for the server…";
  dialog.showModal();
  await flush();
  await htmx.ajax("GET", dialog.dataset.url, list).catch(() => { list.textContent = "The server cannot be reached."; });
  for (const revision of list.querySelectorAll("details")) prepare(revision);
  list.querySelector("summary")?.focus();
}

function prepare(revision) {
  const [text, button] = [revision.querySelector(".reference-text"), revision.querySelector("button")];
  markDifferences(text, editor.value);
  button.hidden = editor.readOnly || text.textContent === editor.value;
  button.addEventListener("click", () => {
    restore(text.textContent);
    dialog.close();
    editor.focus();
    notify("Restored. The text that it replaced is under Revisions.");
  });
}

document.getElementById("show-revisions").addEventListener("click", open);
