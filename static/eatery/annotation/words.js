// Choosing a run of words by tapping or by keyboard. A span is [start, end] as the server counted it.

const spanOf = (word) => [Number(word.dataset.start), Number(word.dataset.end)];
const covers = (span, word) => Boolean(span) && span[0] < spanOf(word)[1] && spanOf(word)[0] < span[1];

/** A word outside the span stretches it. One inside starts it again, or clears it if it was the only one. */
export function after(span, word) {
  const [start, end] = spanOf(word);
  if (!span) return [start, end];
  if (!covers(span, word)) return [Math.min(span[0], start), Math.max(span[1], end)];
  return span[0] >= start && span[1] <= end ? null : [start, end];
}

export function wordPicker(passage, { onWord, onKey }) {
  const words = [...passage.querySelectorAll("[role=button]")];
  let current = passage.querySelector(".sentence [role=button]") ?? words[0];

  function moveTo(word, focus = true) {
    if (!word) return;
    current.tabIndex = -1;
    current = word;
    word.tabIndex = 0;
    if (focus) word.focus();
  }

  passage.addEventListener("click", ({ target }) => {
    if (!words.includes(target)) return;
    moveTo(target);
    onWord(target);
  });
  passage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = words.indexOf(current);
    const goal = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: words.length - 1 }[event.key];
    if (goal !== undefined) moveTo(words[goal]);
    else if (event.key === " " || event.key === "Enter") onWord(current);
    else if (!onKey(event.key.toLowerCase())) return;
    event.preventDefault();
  });
  moveTo(current, false);

  return {
    focus: () => moveTo(current),
    show(draft, slot, others) {
      for (const word of words) {
        word.classList.toggle("target", covers(draft.target, word));
        word.classList.toggle("opinion", covers(draft.opinion, word));
        word.classList.toggle("used", others.some((one) => covers(one.opinion ?? one.target, word)));
        word.setAttribute("aria-pressed", covers(draft[slot], word));
      }
    },
  };
}
