// A map of bundled outlines and city names, or of the tile server's tiles if one is set.

import { h } from "../dom.js";
import { request } from "../http.js";
import { site } from "../session.js";
import { cities } from "./places.js";

const CREDIT = "Natural Earth · GeoNames (CC BY 4.0)";
const LAND = { color: "#c3c8bd", weight: 1, fillColor: "#f8f7f1", fillOpacity: 1 };
const LABEL = { fromZoom: 2.5, most: 60, heightPx: 34, letterPx: 7, marginPx: 30 };
let outlines;

/** A longitude, moved by whole turns to lie nearest to another. */
export const beside = (lon, other) => lon + 360 * Math.round((other - lon) / 360);

/** The element must be in the page already. */
export function baseMap(element, { labelled, ...options }) {
  const map = L.map(element, {
    minZoom: 0,
    maxZoom: 18,
    zoomSnap: 0.25,
    trackResize: false,
    ...options,
  });
  map.attributionControl.setPrefix("Leaflet");
  // Leaflet watches only the window, and on a timer that outlives the map.
  const resizing = new ResizeObserver(() => map.invalidateSize());
  resizing.observe(element);
  let open = true;
  map.on("unload", () => {
    open = false;
    resizing.disconnect();
  });
  if (site.tiles) {
    // Leaflet takes an attribution as markup.
    const attribution = h("span", site.tilesCredit).innerHTML;
    L.tileLayer(site.tiles, { attribution }).addTo(map);
    return map;
  }
  map.attributionControl.addAttribution(CREDIT);
  outlines ??= request("vendor/world-atlas/countries-50m.json").then(rings);
  outlines.then((found) => open && drawLand(map, found)).catch(() => (outlines = null));
  if (labelled) cities().then((found) => open && map.whenReady(() => label(map, found)));
  return map;
}

function rings(atlas) {
  const { features } = topojson.feature(atlas, atlas.objects.countries);
  const polygons = features
    .filter(({ properties }) => properties.name !== "Antarctica")
    .flatMap(({ geometry: { type, coordinates } }) =>
      type === "Polygon" ? [coordinates] : coordinates,
    );
  return polygons.map((polygon) => polygon.map(unbroken));
}

/** A ring that crosses the antimeridian would otherwise streak across the map. */
function unbroken(ring) {
  let last = ring[0][0];
  const points = ring.map(([lon, lat]) => [lat, (last = beside(lon, last))]);
  const turn = points.some(([, lon]) => lon < -180) ? 360 : 0;
  return points.map(([lat, lon]) => [lat, lon + turn]);
}

function drawLand(map, polygons) {
  map.createPane("land").style.zIndex = 200;
  const renderer = L.canvas({ pane: "land", padding: 0.4 });
  const style = { ...LAND, renderer, interactive: false };
  for (const polygon of polygons) L.polygon(polygon, style).addTo(map);
}

/** Names the largest cities in view that have room for it. */
function label(map, places) {
  map.createPane("labels").style.zIndex = 450;
  const layer = L.layerGroup().addTo(map);
  function redraw() {
    layer.clearLayers();
    if (map.getZoom() < LABEL.fromZoom) return;
    const bounds = map.getBounds();
    const frame = L.bounds([0, 0], map.getSize());
    const taken = [];
    for (const { name, lat, lon } of places) {
      if (taken.length === LABEL.most) break;
      if (!bounds.contains([lat, lon])) continue;
      const { x, y } = map.latLngToContainerPoint([lat, lon]);
      const reach = (name.length * LABEL.letterPx + LABEL.marginPx) / 2;
      const room = L.bounds([x - reach, y], [x + reach, y + LABEL.heightPx]);
      if (!frame.contains(room) || taken.some((other) => other.overlaps(room))) continue;
      taken.push(room);
      const icon = L.divIcon({ className: "city", html: h("span", name), iconSize: [5, 5] });
      const options = { icon, pane: "labels", interactive: false, keyboard: false };
      layer.addLayer(L.marker([lat, lon], options));
    }
  }
  map.on("moveend", redraw);
  redraw();
}
