// Qualities on a market's scale: as numbers, and as marks along a track.

import { h } from "../dom.js";
import { fixed } from "../format.js";

export class Scale {
  constructor({ low, high }) {
    this.low = low;
    this.high = high;
    // A hundredth of the scale is as fine as a prediction deserves.
    this.digits = Math.max(0, Math.ceil(2 - Math.log10(high - low)));
  }

  text(value) {
    return fixed(value, this.digits);
  }

  #percent(value) {
    return (100 * (value - this.low)) / (this.high - this.low);
  }

  /** A prediction and its interval, beside the plain average if there is one. */
  track({ quality, low, high }, average) {
    const at = (value) => `left: ${this.#percent(value)}%`;
    const label = `90% interval ${this.text(low)} to ${this.text(high)}`;
    return h(
      "span.track",
      { role: "img", "aria-label": label, title: label },
      h("i.interval", { style: `${at(low)}; right: ${100 - this.#percent(high)}%` }),
      average != null && h("i.average", { style: at(average) }),
      h("i.point", { style: at(quality) }),
    );
  }

  /** The number, over its interval. */
  reading({ quality, low, high }) {
    const interval = `${this.text(low)}–${this.text(high)}`;
    return h("span.reading", h("strong", this.text(quality)), h("small", interval));
  }

  axis() {
    const ticks = [0, 1, 2, 3, 4].map((step) => this.low + (step * (this.high - this.low)) / 4);
    const marks = ticks.map((tick) => h("span", Number(this.text(tick))));
    return h("div.plot-row", { "aria-hidden": true }, h("span"), h("span.axis", marks));
  }
}

export function legend(average) {
  const key = (mark, text) => h("span", h(`i.${mark}`), text);
  return h(
    "p.legend",
    key("point", "Predicted"),
    key("interval", "90% interval"),
    average && key("average", average),
  );
}
