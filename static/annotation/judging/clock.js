// Time on task. It runs while the page is visible and has the focus, and stops two minutes after the last input.

const IDLE_MS = 120_000; // long enough to read a summary without touching anything
const STORE = `duclab.time.${document.body.dataset.account}.${location.pathname}`;

// Seconds not yet sent, by summary. They outlast the page, since a whole topic may be read before its first grade.
const unsent = new Map();
let subject = "";
let isWatched = false;
let countedUntil = 0;
let lastInput = 0;

function count() {
  const now = performance.now();
  if (isWatched) addTime(subject, Math.max(0, Math.min(now, lastInput + IDLE_MS) - countedUntil) / 1000);
  countedUntil = now;
  isWatched = !document.hidden && document.hasFocus();
}

function noteInput() {
  count();
  lastInput = countedUntil;
}

export function addTime(token, seconds) {
  unsent.set(token, (unsent.get(token) ?? 0) + seconds);
}

/** Time spent with no token, as on rereading a graded summary, goes to whichever grade comes next. */
export function spendTimeOn(token = "") {
  noteInput();
  subject = token;
  addTime(token, 0);
}

export function takeTime(token) {
  count();
  let seconds = 0;
  for (const key of [token, ""]) {
    seconds += unsent.get(key) ?? 0;
    unsent.delete(key);
  }
  return Math.round(seconds * 100) / 100;
}

export const hasUnsentTime = (token) => unsent.has(token);

function restore() {
  for (const [token, seconds] of JSON.parse(localStorage.getItem(STORE)) ?? []) addTime(token, seconds);
  localStorage.removeItem(STORE);
}

for (const type of ["keydown", "pointerdown", "pointermove", "wheel", "focus", "blur", "visibilitychange"]) {
  addEventListener(type, noteInput, { capture: true, passive: true });
}
addEventListener("pagehide", () => {
  count();
  restore(); // what another tab has left meanwhile
  localStorage.setItem(STORE, JSON.stringify([...unsent]));
  unsent.clear();
});
restore();
