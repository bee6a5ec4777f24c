// For pages that only show marks. A row's data-parts lists its spans in each [data-text], and pointing at it lights them.
import { Text, paint, reveal } from "./text.js";

const contents = JSON.parse(document.getElementById("data").textContent);
const texts = [...document.querySelectorAll("[data-text]")].map((element, index) => new Text(element, contents[index] ?? ""));
const rows = [...document.querySelectorAll("[data-parts]")];
const rangesByText = (row) => JSON.parse(row.dataset.parts).map((parts, index) => parts.map((part) => texts[index].range(part)));
const isNonMatching = (row) => row.querySelector("em");

paint("found", rows.filter((row) => !isNonMatching(row)).flatMap(rangesByText).flat());
paint("unmatched", rows.filter(isNonMatching).flatMap(rangesByText).flat());
for (const row of rows) {
  row.addEventListener("pointerenter", () => paint("lit", rangesByText(row).flat()));
  row.addEventListener("focusin", () => {
    paint("lit", rangesByText(row).flat());
    rangesByText(row).forEach(([first]) => reveal(first));
  });
}
