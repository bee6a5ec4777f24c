// Where the writer stopped. This browser notes it at once; the server hears of it after a pause, for other browsers.
import { save } from "../../core/outbox.js";
import { documentById, documents, marks, reader, scrolledShare, show, shown } from "./cluster.js";
import { editor, placeCaret } from "./editor.js";

const KEY = `duclab.place.${document.body.dataset.account}.${location.pathname}`;
const PAUSE_MS = 3000;

let noted;
let timer;
let lastAnswer;

const placeNow = () => ({
  document: shown?.id ?? 0,
  scroll: scrolledShare(),
  caret: editor.selectionStart,
  is_writing: document.activeElement === editor,
});

/** One at a time: without a connection, places queued between the texts would keep those from merging. */
async function send(place) {
  const turn = timer;
  await lastAnswer;
  if (turn === timer) lastAnswer = save(reader.dataset.url, place).answer;
}

function note() {
  if (JSON.stringify(placeNow()) === noted) return;
  noted = JSON.stringify(placeNow());
  const place = { ...placeNow(), at: Date.now() };
  clearTimeout(timer);
  timer = setTimeout(() => send(place), PAUSE_MS);
  localStorage.setItem(KEY, JSON.stringify(place));
}

function resume() {
  const local = JSON.parse(localStorage.getItem(KEY));
  const place = local?.at >= (marks.place.at ?? 0) ? local : marks.place;
  const last = documentById(place.document);
  if (last) last.scroll = place.scroll;
  show(last ?? documents[0]);
  if (document.activeElement === editor) return; // the writer was quicker than the scripts
  if (!editor.readOnly) placeCaret(place.caret ?? editor.value.length);
  (place.is_writing && !editor.readOnly ? editor : reader).focus({ preventScroll: true });
}

resume();
noted = JSON.stringify(placeNow());
for (const name of ["scroll", "documentchange", "selectionchange", "focusin"]) document.addEventListener(name, note, true);
