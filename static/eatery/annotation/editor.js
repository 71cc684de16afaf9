// Marking a sentence's opinions: one draft at a time, added to a list that is sent as JSON.

import { focusOn, searchable } from "./choices.js";
import { after, wordPicker } from "./words.js";

const part = (id) => document.getElementById(id);
const data = JSON.parse(part("editor-data").textContent);
const form = part("editor").closest("form");
const fields = form.elements;
// By code points, as Python counts. Slicing the string itself would go wrong after an emoji.
const characters = [...data.text];
const textOf = (span) => (span ? characters.slice(span[0] - data.start, span[1] - data.start).join("") : "");
const radio = (name, value) => [...fields[name]].find((input) => input.value === String(value));
const nameOf = (input) => input.closest("label").querySelector("b, span:not(:has(b))").textContent;
const sentimentOf = (one) => (one.opinion === null && one.sentiment === 3 ? "named" : one.sentiment);

const marked = data.opinions;
let draft = { target: null, opinion: null };

const picker = wordPicker(part("words"), {
  onWord(word) {
    const slot = fields.slot.value;
    if (slot === "opinion" && !word.closest(".sentence")) return complain("The judging words must be in the shaded sentence.");
    draft[slot] = after(draft[slot], word);
    show();
  },
  onKey(key) {
    const slot = { t: "target", j: "opinion" }[key];
    if (slot) radio("slot", slot).click();
    return Boolean(slot);
  },
});
const narrowAspects = searchable(part("aspect-search"), part("aspects"), {
  onPicked: () => focusOn(form.querySelector(".scale")),
});

function complain(problem) {
  part("problem").textContent = problem;
  part("problem").scrollIntoView({ block: "nearest" });
}

const isDrafting = () => Boolean(draft.target || draft.opinion);

function show() {
  picker.show(draft, fields.slot.value, marked);
  for (const slot of ["target", "opinion"]) part(slot).textContent = textOf(draft[slot]);
  part("details").hidden = !isDrafting();
  part("aspect-chosen").textContent = fields.aspect.value ? `: ${nameOf(radio("aspect", fields.aspect.value))}` : "";
  part("marked").replaceChildren(...marked.map(line));
  part("problem").textContent = "";
}

function line(one) {
  const item = part("marked-opinion").content.firstElementChild.cloneNode(true);
  const sentiment = radio("sentiment", sentimentOf(one));
  const thing = textOf(one.target) + (one.dish ? " (a dish)" : "");
  item.className = sentiment.dataset.tone;
  item.querySelector("b").textContent = nameOf(radio("aspect", one.aspect));
  item.querySelector(".badge").textContent = nameOf(sentiment);
  item.querySelector("small").textContent = [thing, one.opinion && `“${textOf(one.opinion)}”`].filter(Boolean).join(": ");
  item.querySelector("[data-edit]").addEventListener("click", () => edit(one));
  item.querySelector("[data-remove]").addEventListener("click", () => {
    marked.splice(marked.indexOf(one), 1);
    show();
    picker.focus();
  });
  return item;
}

function startDraft(one = {}) {
  draft = { target: one.target ?? null, opinion: one.opinion ?? null };
  fields.slot.value = "target";
  fields["is-dish"].checked = one.dish ?? false;
  for (const input of fields.aspect) input.checked = input.value === one.aspect;
  for (const input of fields.sentiment) input.checked = input.value === String(sentimentOf(one));
  part("aspect-search").value = "";
  narrowAspects();
  show();
  part("aspects").scrollTop = one.aspect ? radio("aspect", one.aspect).closest("label").offsetTop - 60 : 0;
}

function edit(one) {
  if (isDrafting() && !add()) return;
  marked.splice(marked.indexOf(one), 1);
  startDraft(one);
  picker.focus();
}

function whatIsMissing() {
  if (fields.sentiment.value === "named") return draft.target ? "" : "Choose the words that name the dish.";
  if (!draft.opinion) return "Choose “Judging words”, then tap them. If the dish is not judged, choose “Only named”.";
  if (fields["is-dish"].checked && !draft.target) return "Choose the words that name the dish.";
  if (!fields.aspect.value) return "Choose an aspect.";
  return fields.sentiment.value ? "" : "Choose how good it was.";
}

/** Move the draft to the list, and say whether it was complete. */
function add() {
  const missing = whatIsMissing();
  if (missing) {
    complain(missing);
    return false;
  }
  const { aspect, sentiment } = fields;
  marked.push(
    sentiment.value === "named"
      ? { target: draft.target, opinion: null, dish: true, aspect: (radio("aspect", "dish") ?? aspect[0]).value, sentiment: 3 }
      : { ...draft, dish: fields["is-dish"].checked, aspect: aspect.value, sentiment: Number(sentiment.value) },
  );
  startDraft();
  return true;
}

function addAndMoveOn() {
  if (add()) form.querySelector("[value=send]").focus();
}

form.addEventListener("change", ({ target }) => target.type === "radio" && show());
part("add").addEventListener("click", addAndMoveOn);
part("discard").addEventListener("click", () => {
  startDraft();
  picker.focus();
});
// Left alone, Enter would press the form's first button, which may be "Yes".
part("draft").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[type=radio], [type=checkbox]")) return;
  event.preventDefault();
  if (event.target.name === "slot") return picker.focus();
  if (event.target.type === "radio") event.target.click();
  if (event.target.name === "sentiment") addAndMoveOn();
  else focusOn(event.target.name === "aspect" ? form.querySelector(".scale") : part("aspect-search").parentElement);
});
part("mend")?.addEventListener("click", () => {
  part("reading").hidden = true;
  part("editor").hidden = false;
  picker.focus();
});
form.addEventListener("submit", (event) => {
  if (event.submitter?.value !== "send") return;
  if (isDrafting() && !add()) return event.preventDefault();
  if (marked.length === 0) {
    complain("Tap the words of an opinion first, or choose “No opinion here”.");
    return event.preventDefault();
  }
  fields.opinions.value = JSON.stringify(marked);
});
startDraft();
