// A search box that narrows a list of radio buttons.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** `isResting(label)` says what shows while the box is empty. `onPicked` runs after Enter has taken the best match. */
export function searchable(box, list, { isResting = () => true, onPicked }) {
  const labels = [...list.querySelectorAll("label")];
  const wordsOf = new Map(labels.map((label) => [label, plain(`${label.textContent} ${label.dataset.words ?? ""}`)]));
  const showing = () => labels.filter((label) => !label.hidden);

  function narrow() {
    const wanted = plain(box.value).split(/\s+/).filter(Boolean);
    for (const label of labels) {
      const fits = wanted.length ? wanted.every((word) => wordsOf.get(label).includes(word)) : isResting(label);
      label.hidden = !fits;
    }
    list.classList.toggle("searched", wanted.length > 0);
    list.querySelector("[data-nothing]").hidden = showing().length > 0;
  }

  function bestMatch() {
    const typed = plain(box.value.trim());
    const name = (label) => plain(label.querySelector("b").textContent);
    return showing().find((label) => name(label) === typed)
      ?? showing().find((label) => name(label).startsWith(typed))
      ?? showing()[0];
  }

  box.addEventListener("input", narrow);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const radio = bestMatch()?.control;
    if (event.key === "ArrowDown") radio?.focus();
    else if (radio && box.value.trim()) {
      radio.click();
      onPicked();
    }
  });
  narrow();
  return narrow;
}

export function focusOn(group) {
  (group.querySelector("input:checked") ?? group.querySelector("input")).focus();
}
