import { bindKey } from "../../core/keys.js";
import "./lighting.js";

const disputes = [...document.querySelectorAll("fieldset[data-parts]")];
const goTo = (dispute) => (dispute?.querySelector(":checked") ?? dispute?.querySelector("input") ?? document.getElementById("settle")).focus();

function takeSide(_, key) {
  const dispute = document.activeElement.closest("fieldset") ?? disputes.find((each) => !each.querySelector(":checked"));
  const side = dispute?.querySelectorAll("input")[key - 1];
  if (!side) return;
  side.checked = true;
  goTo(disputes[disputes.indexOf(dispute) + 1]);
}

bindKey([..."123456789"], "Take that side, and go on", takeSide, { shownAs: "1–9" });
goTo(disputes[0]);
