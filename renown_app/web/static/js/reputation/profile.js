// One worker: their quality in each category, and why.

import { addressWith } from "../address.js";
import { reputation } from "../api.js";
import { h } from "../dom.js";
import { plural, signed } from "../format.js";
import { legend } from "./scale.js";

const MOST_CATEGORIES = 200;
const MOST_PARTS = 12;
const BASES = {
  BASIS_NO_HISTORY: "They have no feedback, so this is what to expect of a newcomer.",
  BASIS_POSTERIOR_MEAN: "This rests on their scores and a prior alone.",
  BASIS_UNSEEN_CATEGORY: "The model has not seen this category, and treats it like its siblings.",
  BASIS_OTHER_CATEGORIES:
    "They have never worked in this category, so it is carried over from others.",
  BASIS_SAME_CATEGORY:
    "This rests on their work in this category, and on what carries over from others.",
};

export function fetchProfile(market, worker) {
  return reputation("GetProfile", { market, worker, limit: MOST_CATEGORIES });
}

export function skillPlot(profile, chosen, scale) {
  const skills = profile.skills.toSorted((a, b) => a.category.localeCompare(b.category));
  const rows = skills.map((skill) => {
    const { category, categoryCount } = skill;
    const attributes = {
      href: addressWith({ category }),
      "aria-current": category === chosen,
      "data-key": `skill ${category}`,
    };
    const tasks = Number(categoryCount) ? plural(categoryCount, "task") : "no tasks";
    return h(
      "a.plot-row",
      attributes,
      h("span.about", h("span.clipped", category), h("small", tasks)),
      scale.track(skill, profile.average),
      scale.reading(skill),
    );
  });
  const known = profile.average != null;
  const summary = known
    ? `${plural(profile.count, "score")}, with a plain average of ${scale.text(profile.average)}`
    : "No feedback yet: these are the predictions for a newcomer";
  return [
    h("h3.subject", profile.worker),
    h("p.lead", summary),
    h("div.plot", rows, rows.length > 0 && scale.axis()),
    profile.nextPageToken && h("p.lead", `Only the first ${MOST_CATEGORIES} categories are shown.`),
    legend(known && "Plain average, whatever the job"),
  ];
}

/** From a newcomer's quality, by the effect of each category worked in, to the prediction. */
export async function explanation(market, worker, category, scale) {
  const body = { market, worker, category, explain: true };
  const { prediction } = await reputation("PredictQuality", body);
  const { baseline, parts } = prediction.explanation;
  // The largest come first. Those that would read as zero are summed.
  const visible = parts.filter(({ effect }) => Number(scale.text(effect))).slice(0, MOST_PARTS);
  const rest = parts.length > visible.length + 1 ? parts.slice(visible.length) : [];
  const steps = (rest.length ? visible : parts).map(({ category, effect, count, average }) => ({
    name: category,
    detail: `${plural(count, "task")}, averaging ${scale.text(average)}`,
    effect,
  }));
  if (rest.length) {
    const effect = rest.reduce((sum, part) => sum + part.effect, 0);
    steps.push({ name: "Other categories", detail: `${rest.length} of them`, effect });
  }
  const largest = Math.max(...steps.map(({ effect }) => Math.abs(effect)), Number.EPSILON);
  const total = (name, value) =>
    h("div.plot-row.total", h("span", name), h("span"), h("strong", scale.text(value)));
  const step = ({ name, detail, effect }) => {
    const style = `width: ${(50 * Math.abs(effect)) / largest}%`;
    return h(
      "div.plot-row",
      h("span.about", h("span.clipped", name), h("small.clipped", detail)),
      h("span.effect", h(effect < 0 ? "i.lowers" : "i.raises", { style })),
      h("span", signed(scale.text(effect))),
    );
  };
  return [
    h("h3.subject", `${scale.text(prediction.quality)} in ${prediction.category}`),
    h("p.lead", BASES[prediction.basis]),
    h(
      "div.plot.why",
      total("A newcomer", baseline),
      steps.map(step),
      total("Predicted", prediction.quality),
    ),
  ];
}
