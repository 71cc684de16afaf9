// Makes the search box a combobox. htmx fetches the suggestions, and may replace the whole box at any time.
(() => {
  const input = () => document.getElementById("q");
  const list = () => document.getElementById("suggestions");
  const chosen = () => list().querySelector("[aria-selected=true]");

  function choose(option) {
    chosen()?.removeAttribute("aria-selected");
    option?.setAttribute("aria-selected", "true");
    if (option) input().setAttribute("aria-activedescendant", option.id);
    else input().removeAttribute("aria-activedescendant");
  }

  function show(wanted) {
    if (!input()) return;
    const open = wanted && list().children.length > 0;
    list().hidden = !open;
    const state = { role: "combobox", "aria-controls": "suggestions", "aria-autocomplete": "list", "aria-expanded": open };
    for (const [name, value] of Object.entries(state)) input().setAttribute(name, value);
    choose(null);
  }

  show(false);
  document.addEventListener("htmx:afterSettle", (event) => show(event.target === list() && document.activeElement === input()));
  document.addEventListener("input", (event) => event.target === input() && choose(null));
  document.addEventListener("focusout", (event) => event.target === input() && show(false));
  // Keeps the focus in the box, so that the list is still there when the click lands.
  document.addEventListener("mousedown", (event) => event.target.closest("#suggestions") && event.preventDefault());

  document.addEventListener("keydown", (event) => {
    if (event.target !== input() || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      if (list().hidden) show(true);
      const stops = [null, ...list().children];
      choose(stops.at((stops.indexOf(chosen()) + step) % stops.length));
    } else if (event.key === "Enter" && chosen()) {
      chosen().click();
    } else if (event.key === "Escape" && !list().hidden) {
      show(false);
    } else {
      return;
    }
    event.preventDefault();
  });
})();
