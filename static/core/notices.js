const region = document.getElementById("notices");
const SECONDS_SHOWN = 5;

/** Shows a message. An error stays until it is dismissed; the rest fade. */
export function notify(text, level = "info") {
  const same = [...region.children].find((notice) => notice.dataset.text === text);
  same?.remove();
  const notice = Object.assign(document.createElement("p"), { className: `notice ${level}`, textContent: text });
  notice.dataset.text = text;
  region.append(notice);
  letGo(notice);
  return notice;
}

function letGo(notice) {
  if (!notice.classList.contains("error")) {
    setTimeout(() => notice.remove(), SECONDS_SHOWN * 1000);
    return;
  }
  const dismiss = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Dismiss" });
  dismiss.addEventListener("click", () => notice.remove());
  notice.append(" ", dismiss);
}

// On a workbench the server's messages float over the work.
if (document.body.classList.contains("workbench")) region.querySelectorAll(".notice:not([id])").forEach(letGo);
