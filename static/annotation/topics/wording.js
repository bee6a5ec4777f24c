// The title, narrative, granularity and notes. Each has a version of its own, so two tabs conflict only in one field.
import { save } from "../../core/outbox.js";

const TYPING_PAUSE_MS = 800;

/** `box` holds a field's control and the panel that shows a rival text. `rivals` are those that the server keeps. */
export function autosave(box, url, { text, version, rivals }) {
  const field = box.dataset.field;
  const panel = box.querySelector(".topic-rival");
  const area = box.querySelector("textarea");
  const radios = [...box.querySelectorAll("input[type=radio]")];
  const read = () => (area ? area.value : radios.find((radio) => radio.checked)?.value ?? "");
  // Each entry is a text other than the one in the field. `base` is set if that other text is the saved one.
  let others = rivals;
  let choices = 0;

  function show(value) {
    if (area) area.value = value;
    for (const radio of radios) radio.checked = radio.value === value;
  }

  function showOther() {
    panel.hidden = !others.length;
    panel.querySelector("blockquote").textContent = others[0]?.text || "(empty)";
  }

  async function send(extra, options) {
    const write = save(url, { field, text: read(), ...extra }, { base: version, handles: [409], ...options });
    version = write.version;
    const choicesBefore = choices;
    const { status, body } = await write.answer;
    // A choice made meanwhile has its own answer coming.
    if (choicesBefore !== choices) return;
    if (status === 409) others = [{ id: body.rival, text: body.text, base: body.version }, ...others.filter(isKept)];
    else if (status === 200) others = others.filter(isKept);
    showOther();
  }

  function choose(takesOther) {
    const other = others.shift();
    if (takesOther) show(other.text);
    version = other.base ?? version;
    choices += 1;
    send({ settles: other.id });
    showOther();
    (area ?? radios[0]).focus();
  }

  // Browsers put back what a field held before a reload, which may not be the text that this version names.
  show(text);
  showOther();
  box.addEventListener("input", () => send({}, { merge: field, delay: TYPING_PAUSE_MS }));
  panel.querySelector("[data-keep]").addEventListener("click", () => choose(false));
  panel.querySelector("[data-take]").addEventListener("click", () => choose(true));
}

const isKept = (other) => other.base === undefined;
