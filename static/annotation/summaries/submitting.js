import { notify } from "../../core/notices.js";
import { flush, save } from "../../core/outbox.js";
import { documents } from "./cluster.js";
import { editor, limit } from "./editor.js";
import { counted, wordsOf } from "./words.js";

const dialog = document.getElementById("submit");
const askButton = document.getElementById("ask-to-submit");
const ENDING_WORDS = 8;

function ask() {
  const words = wordsOf(editor.value).map(([word]) => word);
  if (!words.length) return notify("Write your reference before you submit it.");
  const unread = documents.filter((each) => !each.isRead).length;
  const ending = words.slice(0, limit).slice(-ENDING_WORDS).join(" ");
  const facts = [`It has ${words.length} of ${counted(limit, "word")}.`];
  if (words.length > limit) facts.push(`It will be cut after “… ${ending}”.`);
  if (unread) facts.push(`${counted(unread, "document is", "documents are")} not marked as read.`);
  document.getElementById("submit-facts").textContent = facts.join(" ");
  dialog.showModal();
}

async function submit() {
  editor.readOnly = askButton.disabled = true;
  askButton.textContent = "Submitting…";
  const { ok } = await save(dialog.dataset.url, { text: editor.value }).answer;
  if (ok) {
    await flush();
    location.reload();
    return;
  }
  editor.readOnly = askButton.disabled = false;
  askButton.textContent = "Submit";
}

askButton?.addEventListener("click", ask);
document.getElementById("confirm-submit")?.addEventListener("click", submit);
