// A scale with a digit key and a button for each grade.

export function keyedControl(group, onGrade) {
  const buttons = [...group.querySelectorAll("[data-score]")];
  for (const button of buttons) button.addEventListener("click", () => onGrade(Number(button.dataset.score), true));

  return {
    isEdited: () => false,
    settle() {},
    discard() {},
    focus: () => group.focus(),
    pressDigit(event) {
      // A key held down must not grade a run of summaries.
      if (!event.repeat) buttons.find((button) => button.dataset.digit === event.key)?.click();
    },
    show(cell) {
      for (const button of buttons) {
        button.disabled = !cell;
        button.ariaPressed = cell?.score === Number(button.dataset.score);
      }
    },
  };
}
