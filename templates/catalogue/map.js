// The map. It alone loads from other sites, and only once the visitor has pressed its button.

import { group } from "./map-groups.js";

/** @typedef {import("./map-groups.js").Point} Point */
/** @typedef {typeof import("leaflet")} Leaflet */

const MOST_ZOOM = 18;
/** A map of one place starts with its surroundings. */
const MOST_FIRST_ZOOM = 13;
/** @type {[number, number]} */
const MARGIN = [36, 36];

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [offer, status, frame, canvas, panel] = ["map-offer", "map-status", "map-frame", "map", "map-items"].map(element);
const given = /** @type {Record<string, string>} */ (canvas.dataset);
const language = document.documentElement.lang;
const [numbers, plurals] = [new Intl.NumberFormat(language), new Intl.PluralRules(language)];
const pluralForms = JSON.parse(given.pluralForms);

/** The marker whose items are shown. @type {HTMLElement | undefined} */
let chosen;

/** @param {"loading" | "failed" | "noTiles"} [message] */
function say(message) {
  status.textContent = (message && status.dataset[message]) ?? "";
}

/** Asks the site each time, so that a withdrawn item is gone at once. @param {string} address */
async function get(address) {
  const reply = await fetch(address, { cache: "no-cache" });
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

/**
 * The browser refuses the file unless it has the hash that `properties` give as `integrity`.
 * @param {"script" | "link"} tag
 * @param {Record<string, string>} properties
 */
function load(tag, properties) {
  return new Promise((onload, onerror) => {
    const anonymous = { crossOrigin: "anonymous", referrerPolicy: "no-referrer" };
    document.head.append(Object.assign(document.createElement(tag), anonymous, properties, { onload, onerror }));
  });
}

/** Shows the points' items, from the pages of the plain list. @param {Point[]} points @param {HTMLElement} marker */
async function showItems(points, marker) {
  chosen?.removeAttribute("aria-current");
  chosen = marker;
  marker.setAttribute("aria-current", "true");
  const addresses = points.map((point) => (given.root + point.path).split("#"));
  const read = async (/** @type {string} */ path) => new DOMParser().parseFromString(await (await get(path)).text(), "text/html");
  const paths = [...new Set(addresses.map(([path]) => path))];
  const pages = await Promise.all(paths.map(read)).catch(() => []);
  if (chosen !== marker) return;
  const sections = addresses.flatMap(([path, id]) => pages[paths.indexOf(path)]?.getElementById(id) ?? []);
  panel.replaceChildren(...(sections.length ? sections : [status.dataset.failed ?? ""]));
  for (const line of panel.querySelectorAll("li")) {
    const src = line.dataset.picture;
    if (src) line.prepend(Object.assign(new Image(), { loading: "lazy", alt: "", src }));
  }
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

/** @param {Leaflet} L @param {import("leaflet").Map} map @param {Point[]} points */
function markerOf(L, map, points) {
  const count = points.reduce((sum, point) => sum + point.count, 0);
  const size = (pluralForms[plurals.select(count)] ?? pluralForms.other).replace("{n}", numbers.format(count));
  const isSeveral = points.length > 1;
  const name = isSeveral ? given.around.replace("{place}", () => points[0].name) : points[0].name;
  const button = document.createElement("button");
  Object.assign(button, { textContent: numbers.format(count), title: name, className: isSeveral ? "several" : "" });
  button.setAttribute("aria-label", `${name}: ${size}`);
  button.addEventListener("click", () => {
    if (!isSeveral || map.getZoom() >= MOST_ZOOM) return void showItems(points, button);
    const bounds = L.latLngBounds(points.map((point) => point.position));
    const fitting = map.getBoundsZoom(bounds, false, L.point(MARGIN).multiplyBy(2));
    // This marker is about to go, and the focus must not go with it.
    canvas.focus({ preventScroll: true });
    map.setView(bounds.getCenter(), Math.max(fitting, map.getZoom() + 1));
  });
  const icon = L.divIcon({ html: button, className: "map-marker", iconSize: [0, 0] });
  return L.marker(points[0].position, { icon, keyboard: false });
}

/** Keeps a marker on the map for each group that is in sight. @param {Leaflet} L @param {import("leaflet").Map} map @param {Point[]} points */
function keepMarkers(L, map, points) {
  const groupsByZoom = /** @type {Point[][][]} */ ([]);
  const markers = /** @type {Map<Point[], import("leaflet").Marker>} */ (new Map());
  map.on("moveend", () => {
    const [zoom, view] = [map.getZoom(), map.getBounds()];
    const groups = (groupsByZoom[zoom] ??= group(points, zoom));
    const inSight = new Set(groups.filter(([first]) => view.contains(first.position)));
    for (const [shown, marker] of markers) {
      if (inSight.has(shown)) continue;
      if (marker.getElement()?.contains(document.activeElement)) canvas.focus({ preventScroll: true });
      marker.remove();
      markers.delete(shown);
    }
    for (const each of inSight) {
      if (!markers.has(each)) markers.set(each, markerOf(L, map, each).addTo(map));
    }
  });
}

/** @param {Leaflet} L @param {[number, number, number, string, string][]} rows */
function draw(L, rows) {
  const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const map = L.map(canvas, { maxZoom: MOST_ZOOM, worldCopyJump: true, attributionControl: false, zoomControl: false, zoomAnimation: moves, fadeAnimation: moves, inertia: moves });
  L.control.zoom({ zoomInTitle: given.zoomIn, zoomOutTitle: given.zoomOut }).addTo(map);
  const points = rows.map(([latitude, longitude, count, name, path]) => {
    const pixel = map.project([latitude, longitude], 0);
    // No map reaches the poles, so a point beyond its edge is shown at that edge.
    const { lat, lng } = map.unproject(pixel, 0);
    return /** @type {Point} */ ({ position: [lat, lng], x: pixel.x, y: pixel.y, count, name, path });
  });
  points.sort((a, b) => b.count - a.count);
  keepMarkers(L, map, points);
  map.fitBounds(points.map((point) => point.position), { padding: MARGIN, maxZoom: MOST_FIRST_ZOOM });
  // OpenStreetMap refuses requests that do not name their site, whatever the host's own policy is.
  const tiles = L.tileLayer(given.tiles, { maxZoom: MOST_ZOOM, referrerPolicy: "strict-origin" });
  tiles.on({ tileerror: () => say("noTiles"), tileload: () => say() }).addTo(map);
}

async function start() {
  if (status.textContent === status.dataset.loading) return;
  say("loading");
  const loaded = await Promise.all([
    get(given.points).then((reply) => reply.json()),
    load("script", { src: given.script, integrity: given.scriptHash }),
    load("link", { rel: "stylesheet", href: given.style, integrity: given.styleHash }),
  ]).catch(() => undefined);
  if (!loaded?.[0].length) return say("failed");
  say();
  [offer.hidden, frame.hidden] = [true, false];
  draw(Reflect.get(window, "L"), loaded[0]);
  canvas.focus();
}

panel.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") (chosen?.isConnected ? chosen : canvas).focus();
});
offer.querySelector("button")?.addEventListener("click", start);
offer.hidden = false;
