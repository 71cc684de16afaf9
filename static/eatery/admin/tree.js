// Dragging an aspect opens the same preview as its "Move" form. A row's top edge means "before it", the rest "under it".
const tree = document.querySelector(".tree");
let dragged = null;

function landing(event) {
  const row = event.target.closest?.(".node");
  if (!dragged || !row || row === dragged) return null;
  const { top, height } = row.getBoundingClientRect();
  return { row, relation: row.dataset.move && event.clientY < top + height / 4 ? "before" : "under" };
}

function unmark() {
  for (const row of tree.querySelectorAll("[data-drop]")) delete row.dataset.drop;
}

tree.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("[data-move]");
  if (!dragged) return;
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setData("text/plain", dragged.dataset.slug);
  dragged.parentElement.classList.add("dragged");
});

tree.addEventListener("dragover", (event) => {
  unmark();
  const place = landing(event);
  if (!place) return;
  event.preventDefault();
  place.row.dataset.drop = place.relation;
});

tree.addEventListener("drop", (event) => {
  const place = landing(event);
  if (!place) return;
  event.preventDefault();
  location.assign(`${dragged.dataset.move}?to=${place.relation}:${place.row.dataset.slug}`);
});

tree.addEventListener("dragend", () => {
  unmark();
  dragged?.parentElement.classList.remove("dragged");
  dragged = null;
});
