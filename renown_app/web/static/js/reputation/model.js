// The live model: how quality carries between categories, and how well it predicts.

import { figure, h } from "../dom.js";
import { ago, fixed, percent, plural, whole, words } from "../format.js";
import { empty } from "../panel.js";

const DARK_FROM = 0.62;
const ENOUGH_TO_JUDGE = 200;

/** On few held-out scores, chance can outweigh a model's whole gain. */
export const tooFewToJudge = ({ rows }) => rows < ENOUGH_TO_JUDGE;

const unfitted = () =>
  empty("No model has been fitted", "Run “renown reputation refit” to fit one.");

export function transferMap({ model, transfer }) {
  if (model.version === "0" || !transfer?.categories.length) return unfitted();
  const { categories, rows } = transfer;
  // By name, so that siblings sit together and their block shows.
  const order = [...categories.keys()].sort((a, b) => categories[a].localeCompare(categories[b]));
  const largest = Math.max(...rows.flatMap((row) => row.coefficients.map(Math.abs)), 1e-9);
  function cell(to, from) {
    const value = rows[to].coefficients[from];
    const strength = Math.abs(value) / largest;
    const classes = `${value < 0 ? ".against" : ""}${strength > DARK_FROM ? ".dark" : ""}`;
    const title = `From ${categories[from]} to ${categories[to]}`;
    return h(`td${classes}`, { title, style: `--strength: ${100 * strength}%` }, fixed(value));
  }
  const columns = order.map((at) => h("th", { scope: "col" }, h("span", categories[at])));
  const body = order.map((to) =>
    h(
      "tr",
      h("th", { scope: "row" }, categories[to]),
      order.map((from) => cell(to, from)),
    ),
  );
  const grid = h("table.heat", h("thead", h("tr", h("td"), columns)), h("tbody", body));
  return h("div.scrolls", { tabindex: 0 }, grid);
}

export function validation({ model }) {
  if (model.version === "0") return unfitted();
  const facts = h(
    "div.figures",
    figure(model.version, "Version", `${words(model.method, "METHOD_")}, ${ago(model.fittedAt)}`),
    figure(whole(model.feedbackCount), "Scores fitted", plural(model.workerCount, "worker")),
  );
  if (!model.validation) {
    return [facts, empty("Not validated", "No held-out worker had two scores.")];
  }
  const { improvement, squaredError, averageSquaredError, rows } = model.validation;
  const worst = Math.max(squaredError, averageSquaredError, Number.EPSILON);
  const bar = (name, kind, error) =>
    h(
      "div.plot-row",
      h("span", name),
      h("span.meter", h(`i.${kind}`, { style: `width: ${(100 * error) / worst}%` })),
      h("strong", error.toPrecision(3)),
    );
  const change = `${percent(Math.abs(improvement), 1)} ${improvement < 0 ? "more" : "less"} error`;
  const verdict = tooFewToJudge(model.validation)
    ? "Too few scores to judge it by"
    : `${change} than the plain average`;
  return [
    h("h3.subject", verdict),
    h("p.lead", `Mean squared error on ${plural(rows, "score")} of workers left out of the fit`),
    h(
      "div.plot",
      bar("This model", "ours", squaredError),
      bar("Plain average", "theirs", averageSquaredError),
    ),
    facts,
  ];
}
