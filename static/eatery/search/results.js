// The results page: the form that refines a search, the diner's position, and opening the map.
(() => {
  const form = document.getElementById("refine");
  if (!form) return;
  const map = document.getElementById("map");
  const listing = () => document.getElementById("listing");
  const announce = (words) => (document.getElementById("announcer").textContent = words);

  if (matchMedia("(width >= 60rem)").matches) form.querySelectorAll("details").forEach((panel) => (panel.open = true));

  // An answer must not put back a field that the diner has changed since it was asked for.
  let edited = false;
  let ticked = [];
  form.addEventListener("input", () => (edited = true));
  form.addEventListener("htmx:beforeSend", () => (edited = false));
  document.addEventListener("htmx:oobBeforeSwap", (event) => {
    if (edited && form.contains(event.detail.target)) event.preventDefault();
  });
  document.addEventListener("htmx:beforeSwap", () => {
    ticked = [...listing().querySelectorAll(":checked")].map((box) => box.value);
  });
  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== listing()) return;
    listing().querySelectorAll("[name=r]").forEach((box) => (box.checked = ticked.includes(box.value)));
    announce(listing().querySelector("#count, .empty-title").textContent);
    map.hidden = !listing().dataset.pins;
    drawMap();
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-locate]");
    if (!button) return;
    button.textContent = "Finding you…";
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        // Three decimals are about a hundred metres, and no more than that leaves the browser.
        const value = `${coords.latitude.toFixed(3)},${coords.longitude.toFixed(3)}`;
        document.getElementById("carried").append(Object.assign(document.createElement("input"), { type: "hidden", name: "at", value }));
        if (form.elements.where) form.elements.where.value = "";
        if (!form.elements.within.value) form.elements.sort.value = "nearest";
        form.requestSubmit();
      },
      () => announce((button.textContent = "No position: type an address")),
      { timeout: 15000, maximumAge: 300000 },
    );
  });

  // Leaflet is as large as the rest of the page, so it waits until the map is opened.
  async function drawMap() {
    if (!map.open || map.hidden) return;
    try {
      const { draw } = await import(map.dataset.script);
      await draw(map, listing().dataset.pins);
    } catch {
      document.getElementById("map-note").textContent = "The map could not be loaded.";
    }
  }
  map.addEventListener("toggle", drawMap);
})();
