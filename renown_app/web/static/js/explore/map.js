// The map of a search: its circle, and a pin for each result.

import { go } from "../address.js";
import { button, h } from "../dom.js";
import { baseMap, beside } from "../map/base.js";
import { EARTH_RADIUS_KM, coversEarth } from "./search.js";

const CIRCLE = {
  color: "#0b6b5d",
  weight: 1.5,
  dashArray: "6 5",
  fillOpacity: 0.05,
  smoothFactor: 0,
};
const CENTRE = { radius: 4, color: "#fff", weight: 2, fillColor: "#0b6b5d", fillOpacity: 1 };
const PIN = { iconSize: [24, 24], iconAnchor: [12, 28] };
const WORLD = [
  [-50, -150],
  [70, 170],
];
const RADIANS = Math.PI / 180;

/**
 * The outline of a search, or null if it takes in both poles. Leaflet's own circle is right only
 * when it is small.
 */
function ringAround({ lat, lon, radiusKm }) {
  const { sin, cos, asin, atan2 } = Math;
  const [from, arc] = [lat * RADIANS, radiusKm / EARTH_RADIUS_KM];
  if (arc >= Math.PI / 2 + Math.abs(from)) return null;
  // From the nearer pole's side and round to it again, where the ring is open if it holds the pole.
  const pole = lat < 0 ? -90 : 90;
  const ring = Array.from({ length: 180 }, (_, step) => {
    const bearing = (90 - pole + 2 * step + 1) * RADIANS;
    const to = asin(sin(from) * cos(arc) + cos(from) * sin(arc) * cos(bearing));
    const east = atan2(sin(bearing) * sin(arc) * cos(from), cos(arc) - sin(from) * sin(to));
    return [to / RADIANS, lon + east / RADIANS];
  });
  if (arc < Math.PI / 2 - Math.abs(from)) return ring;
  return [...ring, [pole, ring.at(-1)[1]], [pole, ring[0][1]]];
}

function searchAt(point) {
  const { lat, lng } = point.wrap();
  go({ lat: Number(lat.toFixed(4)), lon: Number(lng.toFixed(4)) });
}

export class SearchMap {
  #canvas = h("div.map", { role: "region", "aria-label": "Map of the results" });
  #here = button("search-here", "Search here", () => searchAt(this.#map.getCenter()));
  element = h("div.map-frame", this.#canvas, this.#here);
  #map;
  #circle = L.layerGroup();
  #pins = L.layerGroup();
  #pinOf = new Map();
  #search;

  showCircle(search) {
    this.#map ??= this.#open();
    const moved = ["lat", "lon", "radiusKm"].some((key) => search[key] !== this.#search?.[key]);
    this.#search = search;
    if (!moved) return;
    this.#circle.clearLayers();
    const ring = ringAround(search);
    if (ring) {
      this.#circle.addLayer(L.polygon(ring, { ...CIRCLE, interactive: false }));
      const centre = [search.lat, search.lon];
      this.#circle.addLayer(L.circleMarker(centre, { ...CENTRE, interactive: false }));
    }
    this.#map.fitBounds(ring ?? WORLD, { padding: [12, 12], maxZoom: 15, animate: false });
    this.#here.hidden = true;
  }

  /** `reveal` is given the item whose pin was pressed. */
  showPins(items, reveal) {
    this.#pins.clearLayers();
    this.#pinOf.clear();
    const middle = coversEarth(this.#search.radiusKm) ? 0 : this.#search.lon;
    for (const [index, item] of items.entries()) {
      const icon = L.divIcon({ className: "pin", html: h("span", index + 1), ...PIN });
      // The list beside the map is the way to the results by keyboard.
      const options = { icon, keyboard: false, zIndexOffset: -40 * index };
      const pin = L.marker([item.lat, beside(item.lon, middle)], options)
        .bindTooltip(h("span", item.title || item.url), { direction: "top", offset: [0, -32] })
        .on("click", () => reveal(item));
      this.#pins.addLayer(pin);
      this.#pinOf.set(item.url, pin);
    }
  }

  highlight(item, on) {
    this.#pinOf.get(item.url)?.getElement()?.classList.toggle("lit", on);
  }

  close() {
    this.#map?.remove();
  }

  #open() {
    const map = baseMap(this.#canvas, { labelled: true, doubleClickZoom: false });
    map.addLayer(this.#circle).addLayer(this.#pins);
    L.control.scale({ imperial: false }).addTo(map);
    map.on("click", (event) => searchAt(event.latlng));
    map.on("dragend keyup", () => (this.#here.hidden = false));
    return map;
  }
}
