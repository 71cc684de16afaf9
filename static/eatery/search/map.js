// The map of a search's results. Names and addresses only ever go into the page as text.

const NUMBERED = 15;
const STREETS = "eatery-streets";
let ready;
let latest;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function load(tag, properties) {
  return new Promise((onload, onerror) => document.head.append(element(tag, { ...properties, onload, onerror })));
}

async function start(options) {
  await Promise.all([load("link", { rel: "stylesheet", href: options.leafletStyle }), load("script", { src: options.leaflet })]);
  const map = L.map("map-canvas", { scrollWheelZoom: false, maxZoom: 18, zoomSnap: 0.5 });
  map.attributionControl.setPrefix(false);
  map.on("moveend", hideCrowdedNames);
  L.control.scale().addTo(map);
  if (options.tiles) addStreets(map, options);
  return { map, pins: L.featureGroup().addTo(map) };
}

// Tiles from another site tell it the diner's address and where they are looking, so the diner decides.
function addStreets(map, options) {
  const credit = element(options.creditUrl ? "a" : "span", { textContent: options.credit, href: options.creditUrl });
  // OpenStreetMap wants a referrer. The origin alone does not give the search away.
  const tiles = L.tileLayer(options.tiles, { attribution: credit.outerHTML, referrerPolicy: "strict-origin" });
  const choice = document.getElementById("streets");
  const apply = () => (!choice || choice.checked ? tiles.addTo(map) : tiles.remove());
  if (choice) {
    choice.checked ||= localStorage.getItem(STREETS) === options.host;
    choice.addEventListener("change", () => {
      localStorage.setItem(STREETS, choice.checked ? options.host : "");
      apply();
    });
  }
  apply();
}

function icon(className, rank = "", name = "") {
  const html = element("span", { textContent: rank, ariaHidden: "true" });
  if (name) html.append(element("span", { className: "pin-name", textContent: name }));
  return L.divIcon({ className, html, iconSize: [26, 26] });
}

// Names go best first, wherever they fit and cover no numbered pin and no other name.
function hideCrowdedNames() {
  const frame = document.getElementById("map-canvas").getBoundingClientRect();
  const taken = [...document.querySelectorAll(".pin:not(.minor)")].map((pin) => pin.getBoundingClientRect());
  for (const name of document.querySelectorAll(".pin-name")) {
    name.hidden = false;
    const box = name.getBoundingClientRect();
    name.hidden = box.right > frame.right || taken.some((other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom);
    if (!name.hidden) taken.push(box);
  }
}

function marker(pin, position) {
  const leading = position < NUMBERED;
  const popup = element("div");
  popup.append(element("a", { href: pin.url, textContent: pin.name }), pin.address);
  return L.marker(pin.at, {
    icon: leading ? icon("pin", pin.rank ?? "", pin.name) : icon("pin minor"),
    title: pin.name,
    keyboard: leading,
    zIndexOffset: 1000 * (200 - position),
  }).bindPopup(popup);
}

export async function draw(panel, address) {
  latest = address;
  ready ??= start(panel.dataset);
  const [{ map, pins }, found] = await Promise.all([ready, fetch(address).then((response) => response.json())]);
  if (address !== latest) return;
  pins.clearLayers();
  found.pins.forEach((pin, position) => pins.addLayer(marker(pin, position)));
  if (found.centre) pins.addLayer(L.marker(found.centre, { icon: icon("pin centre"), interactive: false, keyboard: false }));
  map.invalidateSize();
  if (pins.getLayers().length) map.fitBounds(pins.getBounds(), { padding: [30, 30], maxZoom: 15, animate: false });
  hideCrowdedNames();
  document.getElementById("map-note").textContent = found.unshown ? `${found.unshown} more in the list, but not on the map.` : "";
}
