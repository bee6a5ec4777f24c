// Two texts from two tabs, side by side. If the writer closes this unanswered, it is back on the next visit.
import { markDifferences } from "./words.js";

const dialog = document.getElementById("choice");

if (dialog) {
  const [saved, other] = dialog.querySelectorAll(".reference-text");
  markDifferences(saved, other.textContent);
  markDifferences(other, saved.textContent);
  dialog.showModal();
}
