// The text, its word count and its autosave. A mirror behind the text area shows the cut and gives it its height.
import { bindKey } from "../../core/keys.js";
import { flush, save } from "../../core/outbox.js";
import { reader, reveal } from "./cluster.js";
import { counted, wordsOf } from "./words.js";

const SAVE_AFTER_MS = 800;
const LARGE_DELETION = 30; // characters
const mirror = document.getElementById("mirror");

export const editor = document.getElementById("editor");
export const limit = Number(editor.dataset.limit);

let version = editor.dataset.version;
let savedLength = editor.value.length;
let deletions = 0;

function draw() {
  const text = editor.value;
  const words = wordsOf(text);
  const excess = words.length - limit;
  const cut = excess > 0 ? words[limit].index : text.length;
  mirror.children[0].textContent = text.slice(0, cut);
  mirror.children[1].textContent = text.slice(cut);
  const count = document.getElementById("word-count");
  count.textContent = `${words.length} of ${counted(limit, "word")}${excess > 0 ? `: ${excess} cut off` : ""}`;
  count.parentElement.classList.toggle("reference-is-over", excess > 0);
  count.nextElementSibling.value = words.length;
}

async function store(data, options) {
  const write = save(editor.dataset.url, { text: editor.value, ...data }, { base: version, handles: [409], ...options });
  [version, savedLength] = [write.version, editor.value.length];
  draw();
  if ((await write.answer).status !== 409) return;
  // The server has kept this text beside its own, and the page that it draws next says what to do.
  editor.readOnly = true;
  await flush();
  location.reload();
}

function onInput() {
  // The text before a large deletion is sent by itself, so that it can become a revision.
  if (savedLength - editor.value.length >= LARGE_DELETION) deletions += 1;
  store({}, { merge: `text ${deletions}`, delay: SAVE_AFTER_MS });
}

export function restore(text) {
  editor.value = text;
  store({ restoring: true });
}

export function placeCaret(units) {
  editor.setSelectionRange(units, units);
  const node = mirror.children[0].firstChild;
  if (!node) return;
  const range = new Range();
  range.setStart(node, Math.max(Math.min(units, node.length) - 1, 0));
  range.setEnd(node, Math.min(units, node.length));
  if (units) reveal(range, editor.closest(".reference-sheet"));
}

draw();
editor.addEventListener("input", onInput);
if (editor.value !== editor.defaultValue) onInput(); // typed while the scripts were loading
bindKey("e", "Go to your text", () => editor.focus({ preventScroll: true }));
bindKey("Escape", "Back to the document", () => reader.focus(), { whileTyping: true });
// Habit presses it, and the browser would offer to save the page as a file.
bindKey("Mod+s", "Save now", () => { flush(); }, { whileTyping: true });
