// Every write waits in localStorage until the server has answered it, so a closed tab, a lost connection or an
// expired sign-in loses nothing. The server answers a repeat as it did the first time, so any tab may send any write.
import { notify } from "./notices.js";

const account = document.body.dataset.account;
const PREFIX = `duclab.outbox.${account}.`;
const LAST_ANSWER = `duclab.answered.${account}`;
const CARRIED_REFUSAL = `duclab.refusal.${account}`;
const LONGEST_PAUSE_MS = 4000;
const PATIENCE_MS = 20000;
const LONGEST_KEEPALIVE_BODY = 16000; // characters: browsers allow 64 kB in requests that outlive their page
const LABELS = { saved: "Saved", saving: "Saving…", unsaved: "Not saved" };

// Writes made on one page go out in order. Those of other pages do not hold them up.
const queues = new Map();
let refusal = "";
let lastStamp = 0;

/**
 * Queues a JSON write and returns { version, answer }. Later writes may name that version as their base at once.
 * answer resolves to { ok, status, body } when the server has decided, however long that takes.
 *
 * base:    the version that this write builds on.
 * merge:   a name; if the last queued write has it too and is still unsent, this one takes its place.
 * delay:   milliseconds to wait for such a successor.
 * handles: statuses that the caller shows to the user itself. Other refusals are shown as errors.
 */
export function save(url, data, { base = "", merge = "", delay = 0, handles = [] } = {}) {
  const queue = queueOf(location.pathname);
  const last = queue.writes.at(-1);
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  const stored = { id: newId(), url, body: toJson(data), base, page: location.pathname + location.search, at: lastStamp };
  const write = { stored, merge, handles, notBefore: Date.now() + delay, ...Promise.withResolvers() };
  if (merge && last?.merge === merge && !mayHaveBeenSent(last)) {
    // Keeping the first one's time means that steady typing is still saved every so often.
    write.notBefore = Math.min(write.notBefore, last.notBefore);
    stored.base = last.stored.base;
    last.resolve(write.promise);
    forget(queue.writes.pop());
  }
  write.isKept = remember(PREFIX + stored.id, stored);
  queue.writes.push(write);
  refusal = "";
  drain(queue);
  return { version: stored.id, answer: write.promise };
}

/** Sends delayed writes now, and resolves when this page has none left. */
export async function flush() {
  const queue = queueOf(location.pathname);
  while (queue.writes.length) {
    hurry();
    await queue.writes.at(-1).promise;
  }
}

const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
const storable = (text) => text.toWellFormed().replaceAll("\0", "\uFFFD");
const toJson = (data) => JSON.stringify(data, (_, value) => (typeof value === "string" ? storable(value) : value));
const pathOf = (stored) => stored.page.split("?")[0];
const forget = (write) => localStorage.removeItem(PREFIX + write.stored.id);
const recall = (key) => JSON.parse(localStorage.getItem(key));
const allWrites = () => [...queues.values()].flatMap((queue) => queue.writes);

function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false; // storage is full: the write is still sent, and leaving the page asks first
  }
}

/** A tab that opens sends what it finds, even the writes of one that is still open. */
function mayHaveBeenSent(write) {
  const kept = recall(PREFIX + write.stored.id);
  return write.wasSent || (write.isKept && (!kept || kept.isTaken));
}

function queueOf(path) {
  if (!queues.has(path)) queues.set(path, { writes: [], failures: 0 });
  return queues.get(path);
}

function hurry() {
  for (const write of allWrites()) write.notBefore = 0;
  for (const queue of queues.values()) queue.wake?.();
}

function pause(queue, milliseconds) {
  return new Promise((resolve) => {
    queue.wake = resolve;
    setTimeout(resolve, milliseconds);
  });
}

async function drain(queue) {
  showStatus();
  if (queue.isDraining) {
    if (!queue.failures) queue.wake?.();
    return;
  }
  queue.isDraining = true;
  while (queue.writes.length) {
    const write = queue.writes[0];
    if (write.notBefore > Date.now() && queue.writes.length === 1) {
      await pause(queue, write.notBefore - Date.now());
      continue;
    }
    write.wasSent = true;
    const answer = await post(write.stored);
    queue.needsSignIn = answer?.status === 401;
    queue.failures = answer && !queue.needsSignIn ? 0 : queue.failures + 1;
    if (queue.failures) queue.onFailure?.();
    else settle(queue.writes.shift(), answer);
    showStatus();
    if (queue.failures) await pause(queue, Math.min(250 * 2 ** queue.failures, LONGEST_PAUSE_MS));
  }
  queue.isDraining = false;
}

/** The server's decision, or null if the write must be tried again. */
async function post({ id, url, body, base, page }) {
  const headers = {
    "Content-Type": "application/json",
    // Read anew each time: signing in again changes it.
    "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
    "Request-Id": id,
    "Base-Version": base,
    "Account-Mark": account,
    Page: page,
  };
  try {
    const keepalive = body.length < LONGEST_KEEPALIVE_BODY;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { method: "POST", headers, body, keepalive, signal, redirect: "error" });
    const { ok, status } = response;
    if (status >= 500 || status === 408 || status === 429) return null;
    if (response.headers.get("Content-Type")?.startsWith("application/json")) return { ok, status, body: await response.json() };
    if (status === 413) return { ok, status, body: { error: "This is too long to save. Shorten it." } };
    // duclab decides in JSON. This comes from something in between: a captive portal, or a proxy whose site is away.
    return status === 401 ? { ok, status } : null;
  } catch {
    return null;
  }
}

function settle(write, answer) {
  remember(LAST_ANSWER, { path: pathOf(write.stored), at: Date.now() });
  forget(write);
  if (!answer.ok && !write.handles.includes(answer.status)) {
    refusal = `Not saved. ${answer.body.error}`;
    notify(refusal, "error");
  }
  write.resolve(answer);
}

function showStatus() {
  const all = [...queues.values()];
  const isStuck = all.some((queue) => queue.failures);
  const state = isStuck || refusal ? "unsaved" : allWrites().length ? "saving" : "saved";
  const status = document.getElementById("save-status");
  const label = isStuck ? `${LABELS.unsaved}: retrying` : LABELS[state];
  if (status.textContent !== label) status.textContent = label;
  status.dataset.state = state;
  if (state !== "saved") status.hidden = false;
  document.getElementById("sign-in-notice").hidden = !all.some((queue) => queue.needsSignIn);
}

function sendLeftovers() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  for (const stored of keys.map(recall).filter(Boolean).sort((a, b) => a.at - b.at)) {
    remember(PREFIX + stored.id, { ...stored, isTaken: true });
    lastStamp = stored.at;
    queueOf(pathOf(stored)).writes.push({ stored, handles: [], isKept: true, wasSent: true, ...Promise.withResolvers() });
  }
  queues.forEach(drain);
}

/** On a reload, the old page's last write can reach the server after the new page was drawn. */
function wasOvertaken() {
  const last = recall(LAST_ANSWER);
  const askedAt = Date.now() - performance.now() + performance.getEntriesByType("navigation")[0].requestStart;
  return last?.path === location.pathname && askedAt < last.at && last.at <= Date.now();
}

/** Nobody should build on a page that lacks their latest work, unless that work cannot be sent for now. */
async function redrawOnceSent() {
  const main = document.getElementById("main");
  main.inert = true;
  queueOf(location.pathname).onFailure = () => { main.inert = false; };
  await flush();
  if (refusal) sessionStorage.setItem(CARRIED_REFUSAL, refusal);
  location.reload();
}

function catchUp() {
  const carried = sessionStorage.getItem(CARRIED_REFUSAL);
  sessionStorage.removeItem(CARRIED_REFUSAL);
  if (carried) notify(carried, "error");
  sendLeftovers();
  if (queues.has(location.pathname) || wasOvertaken()) redrawOnceSent();
}

addEventListener("online", hurry);
document.addEventListener("visibilitychange", hurry);
addEventListener("beforeunload", (event) => {
  hurry();
  if (allWrites().some((write) => !write.isKept)) event.preventDefault();
});
if (account) catchUp();
