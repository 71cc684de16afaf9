// "Which dish?": the likeliest items at first, and the rest of the menu by searching.

import { focusOn, searchable } from "./choices.js";

const box = document.getElementById("menu-search");
const liked = document.getElementById("liked");
const { form } = box;

box.hidden = false;
searchable(box, document.getElementById("menu"), {
  isResting: (label) => !("unlikely" in label.dataset) || label.control.checked,
  onPicked: () => focusOn(liked),
});

function askSentimentOfDishesOnly() {
  const isDish = form.elements.dish.value !== "not_a_dish";
  liked.hidden = !isDish;
  for (const radio of form.elements.sentiment) radio.required = isDish;
}
form.addEventListener("change", askSentimentOfDishesOnly);
askSentimentOfDishesOnly();
