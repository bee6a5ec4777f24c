import { bindKey } from "../../core/keys.js";
import "./lighting.js";

const disputes = [...document.querySelectorAll("fieldset[data-parts]")];
const goTo = (dispute) => (dispute?.querySelector(":checked") ?? dispute?.querySelector("input") ?? document.getElementById("settle")).focus();
const form = document.getElementById("settle").form;
// Choices wait in this browser until they are sent, and hold only for the marks that they were made on.
const draftKey = `adjudication ${location.pathname}`;

function keepChoices() {
  const choices = [...form.querySelectorAll(":checked")].map(({ name, value }) => [name, value]);
  localStorage.setItem(draftKey, JSON.stringify({ digest: form.digest.value, choices }));
}

function restoreChoices() {
  const draft = JSON.parse(localStorage.getItem(draftKey));
  if (draft?.digest !== form.digest.value) return;
  for (const [name, value] of draft.choices) if (form.elements[name]) form.elements[name].value = value;
}

function takeSide(_, key) {
  const dispute = document.activeElement.closest("fieldset") ?? disputes.find((each) => !each.querySelector(":checked"));
  const side = dispute?.querySelectorAll("input")[key - 1];
  if (!side) return;
  side.checked = true;
  keepChoices();
  goTo(disputes[disputes.indexOf(dispute) + 1]);
}

bindKey([..."123456789"], "Take that side, and go on", takeSide, { shownAs: "1–9" });
form.addEventListener("change", keepChoices);
form.addEventListener("submit", () => localStorage.removeItem(draftKey));
restoreChoices();
goTo(disputes.find((each) => !each.querySelector(":checked")) ?? disputes[0]);
