// A scale with more grades than there are digit keys. A number counts as soon as no further digit could follow it,
// so on 0-100 only 1 to 10 need Enter.

export function typedControl(group, question, onGrade) {
  const [field, slider] = group.querySelectorAll("input");
  const hint = document.getElementById(field.getAttribute("aria-describedby"));
  const { low, high, labels } = question;
  let isEdited = false;

  function typedScore() {
    const score = /^-?\d+$/.test(field.value.trim()) ? Number(field.value) : NaN;
    return score >= low && score <= high ? score : null;
  }

  function mayGoOn() {
    const text = field.value.trim();
    if (text === "" || (text === "-" && low < 0)) return true;
    return /^-?[1-9]\d*$/.test(text) && Math.abs(text) * 10 <= (text < 0 ? -low : high);
  }

  function explain(text, isProblem = false) {
    if (hint.textContent !== text) hint.textContent = text;
    hint.classList.toggle("errorlist", isProblem);
    field.ariaInvalid = isProblem;
  }

  function give(score, movesOn) {
    isEdited = false;
    onGrade(score, movesOn);
  }

  function finish() {
    if (typedScore() !== null) return give(typedScore(), true);
    explain(`Type a whole number from ${low} to ${high}.`, true);
  }

  field.addEventListener("input", () => {
    isEdited = true;
    if (!mayGoOn()) finish();
    else explain(typedScore() === null ? `${low} to ${high}` : "Type another digit, or press Enter.");
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "?") document.getElementById("show-keys").click();
    else if (event.key === "Enter" && isEdited) finish();
    else if (!(event.repeat && /^\d$/.test(event.key))) return;
    event.preventDefault();
  });
  slider.addEventListener("input", () => {
    field.value = slider.value;
    slider.classList.remove("is-unset");
  });
  slider.addEventListener("pointerup", (event) => {
    if (event.button === 0 && !slider.disabled) give(slider.valueAsNumber, true);
  });

  return {
    isEdited: () => isEdited && field.value !== "",
    /** Keeps a number that was typed but not yet entered. */
    settle() {
      if (isEdited && typedScore() !== null) give(typedScore(), false);
      isEdited = false;
    },
    /** Forgets such a number. */
    discard() {
      isEdited = false;
    },
    focus() {
      field.focus();
      field.select();
    },
    /** Lets a digit land in the field wherever the focus was. */
    pressDigit() {
      if (document.activeElement !== field) this.focus();
      return false;
    },
    show(cell) {
      field.disabled = slider.disabled = !cell;
      if (isEdited) return;
      const score = cell?.score ?? null;
      field.value = score ?? "";
      if (document.activeElement === field) field.select();
      slider.value = score ?? low;
      slider.classList.toggle("is-unset", score === null);
      explain(labels[score === null ? -1 : score - low] ?? `${low} to ${high}`);
    },
  };
}
