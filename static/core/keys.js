// Keys are named as KeyboardEvent.key names them, after any of Mod+ (Ctrl or Cmd), Alt+ and Shift+.
// A visible element with data-key="n" is clicked or focused by that key, and `?` lists it under its data-key-label or text.
// With data-once, a key that is held down clicks it only once.

const bindings = [];
const dialog = document.getElementById("keys");
const isMac = /Mac|iP/.test(navigator.platform);
const SYMBOLS = { Mod: isMac ? "⌘" : "Ctrl", ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/**
 * Runs handler(event, key) on any of the keys, unless it returns false to pass the key on.
 * Options: whileTyping also fires it in text fields; when() switches it off; shownAs replaces the keys in the list.
 */
export function bindKey(keys, description, handler, options = {}) {
  bindings.push({ keys: [keys].flat(), description, handler, when: () => true, ...options });
}

export function isTyping(element) {
  return element.isContentEditable
    || element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=button])");
}

function nameOf(event) {
  const isLetter = /^\p{L}$/u.test(event.key);
  const key = event.key === " " ? "Space" : isLetter ? latinLetter(event) : event.key;
  // For a digit or a sign, Shift is only how that keyboard types it.
  const shift = event.shiftKey && (isLetter || key.length > 1);
  // So is AltGr, which Windows reports as Ctrl and Alt.
  const held = event.getModifierState("AltGraph") ? {} : event;
  return `${held.ctrlKey || held.metaKey ? "Mod+" : ""}${held.altKey ? "Alt+" : ""}${shift ? "Shift+" : ""}${key}`;
}

/** On a Greek or Cyrillic keyboard, say, a key counts as the Latin letter in its place. */
function latinLetter({ key, code }) {
  return (/\p{Script=Latin}/u.test(key) ? key : code.match(/^Key(.)$/)?.[1] ?? key).toLowerCase();
}

function elementBindings() {
  return [...document.querySelectorAll("[data-key]")]
    .filter((element) => element.checkVisibility() && !element.disabled)
    .map((element) => ({
      keys: [element.dataset.key],
      description: element.dataset.keyLabel ?? textWithoutKeys(element),
      whileTyping: element.dataset.key.startsWith("Mod+"),
      handler(event) {
        if (isTyping(element)) element.focus();
        else if (!(event.repeat && "once" in element.dataset)) element.click();
      },
    }));
}

function textWithoutKeys(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("kbd").forEach((key) => key.remove());
  return copy.textContent.trim();
}

const activeBindings = () => [...bindings.filter((binding) => binding.when()), ...elementBindings()];

function showKeys() {
  const rows = activeBindings().flatMap(({ keys, shownAs, description }) => {
    const term = document.createElement("dt");
    for (const key of shownAs ? [shownAs] : keys) {
      const textContent = key.replace(/[A-Za-z]+/g, (part) => SYMBOLS[part] ?? part);
      term.append(" ", Object.assign(document.createElement("kbd"), { textContent }));
    }
    return [term, Object.assign(document.createElement("dd"), { textContent: description })];
  });
  dialog.querySelector("dl").replaceChildren(...rows);
  dialog.showModal();
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || !event.key || document.querySelector("dialog:modal, main[inert]")) return;
  const key = nameOf(event);
  if ((key === "Enter" || key === "Space") && event.target.matches("a, button, summary, input[type=checkbox]")) return;
  for (const binding of activeBindings()) {
    if (!binding.keys.includes(key) || (isTyping(event.target) && !binding.whileTyping)) continue;
    if (binding.handler(event, key) === false) continue;
    event.preventDefault();
    return;
  }
  if (key === "Escape" && isTyping(event.target)) event.target.blur();
});

bindKey("?", "List the keys", showKeys);
document.getElementById("show-keys")?.addEventListener("click", showKeys);
