// The world, with each area coloured by how many ratings it has.

import { h } from "../dom.js";
import { plural, whole } from "../format.js";
import { baseMap } from "../map/base.js";

const HALF_AREA_DEGREES = 360 / 256 / 2;
const RAMP = ["#f6c667", "#f39c3f", "#e2622e", "#b8323f", "#7a1f55", "#35134f"];
const WORLD = [
  [-48, -150],
  [66, 175],
];

export class CoverageMap {
  #canvas = h("div.map", {
    role: "img",
    "aria-label": "Map of the number of ratings in each area",
  });
  #legend = h("p.ramp");
  element = h("div", h("div.map-frame.world", this.#canvas), this.#legend);
  #map;

  /** The element must be in the page already. */
  show(areas) {
    this.#map = baseMap(this.#canvas, {
      scrollWheelZoom: false,
      preferCanvas: true,
      zoomSnap: 0.05,
    });
    this.#map.fitBounds(WORLD, { animate: false });
    const most = areas.reduce((found, area) => Math.max(found, area.ratings), 1);
    // A few busy cities would wash out a linear scale.
    const shade = (count) => Math.floor((RAMP.length * Math.log(count || 1)) / Math.log(most + 1));
    for (const { area, lat, lon, ratings, clicks } of areas) {
      const corner = (side) => [lat + side * HALF_AREA_DEGREES, lon + side * HALF_AREA_DEGREES];
      const style = { stroke: false, fillColor: RAMP[shade(Number(ratings))], fillOpacity: 0.9 };
      const label = () =>
        h("span", `${area}: ${plural(ratings, "rating")}, ${plural(clicks, "click")}`);
      L.rectangle([corner(-1), corner(1)], style)
        .bindTooltip(label)
        .addTo(this.#map);
    }
    const swatches = RAMP.map((colour) => h("i", { style: `background: ${colour}` }));
    this.#legend.append("1", h("span", swatches), `${whole(most)} in an area, on a log scale`);
  }

  close() {
    this.#map?.remove();
  }
}
