// What every page has: keys, the save status, local times, copy buttons and remembered disclosures.
import "./keys.js";
import "./outbox.js";
import { notify } from "./notices.js";

const localTime = new Intl.DateTimeFormat(undefined, {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime*='T']")) {
    time.textContent = localTime.format(new Date(time.dateTime));
  }
}

// <details data-remember="name"> stays as its reader left it, so instructions are read once and then folded away.
function rememberDisclosure(details) {
  const key = `duclab.open.${details.dataset.remember}`;
  if (localStorage.getItem(key)) details.open = localStorage.getItem(key) === "true";
  details.addEventListener("toggle", () => localStorage.setItem(key, details.open));
}

// Reading leaves no write behind, so this is how Continue finds work that has only been read.
if (/\/(desk\/[a-z]+|topics)\/\d+\/$/.test(location.pathname)) {
  document.cookie = `duclab_last_opened=${location.pathname}; path=/c/; max-age=2592000; samesite=strict`;
}

showLocalTimes(document);
document.querySelectorAll("details[data-remember]").forEach(rememberDisclosure);
document.addEventListener("htmx:afterSettle", (event) => showLocalTimes(event.target));
document.addEventListener("htmx:sendError", () => notify("The server cannot be reached. Check your connection.", "error"));
document.addEventListener("htmx:responseError", () => notify("That did not work. Reload the page and try again.", "error"));

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Browsers offer the clipboard only on HTTPS and localhost. Elsewhere the text is left selected.
  await navigator.clipboard?.writeText(field.value);
  button.textContent = navigator.clipboard ? "Copied" : "Press Ctrl+C";
});
