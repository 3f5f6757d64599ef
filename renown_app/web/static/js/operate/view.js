// Operate: how the whole service is doing.

import { everyPage, geoAdmin } from "../api.js";
import { card, figure, h } from "../dom.js";
import { fixed, percent, plural, whole } from "../format.js";
import { Panel, empty, loaded } from "../panel.js";
import { CoverageMap } from "./coverage.js";
import { models, payouts, sessions, standings } from "./tables.js";

/** The service gives the mean of log10(ratings / clicks), so this is a geometric mean. */
function ratioFigure({ mean, margin, pages } = {}) {
  const label = "Votes per click";
  if (mean == null) return figure("–", label, "No page has enough of both yet");
  const range =
    margin == null
      ? ""
      : `${fixed(10 ** (mean - margin))}–${fixed(10 ** (mean + margin))} at 95%, `;
  return figure(fixed(10 ** mean), label, `${range}over ${plural(pages, "page")}`);
}

function successFigure({ count, success } = {}, byVote) {
  const label = "Session success";
  if (!Number(count)) return figure("–", label, "No session has ended yet");
  const detail = `of ${plural(count, "session")}; ${percent(byVote.success)} by a vote`;
  return figure(percent(success), label, detail);
}

export function operate() {
  const panel = new Panel();
  const coverage = new CoverageMap();

  async function coverageMap() {
    const areas = await everyPage(geoAdmin, "ListCoverage", {}, "areas");
    if (!areas.length) return empty("No ratings yet", "Areas light up here as pages are rated.");
    requestAnimationFrame(() => coverage.element.isConnected && coverage.show(areas));
    return coverage.element;
  }

  async function dashboard() {
    const totals = await geoAdmin("GetStatistics");
    return [
      h(
        "div.figures.headline",
        figure(
          whole(totals.ratings),
          "Ratings",
          `voted or imported, in ${plural(totals.areas, "area")}`,
        ),
        figure(whole(totals.clicks), "Clicks", "on results"),
        ratioFigure(totals.ratingRatio),
        successFigure(totals.sessions, totals.ratingSessions),
      ),
      card("World coverage", "Ratings in each area of about 150 km", loaded(coverageMap)),
      h(
        "div.cards",
        card(
          "Session success",
          "The share that ended well, in the busiest channels",
          loaded(sessions),
        ),
        card(
          "Model versions",
          "Gain is the share of the plain average’s error removed",
          loaded(models),
        ),
        card("Payouts", "The latest bonuses", loaded(payouts)),
        card("The open period", null, loaded(standings)),
      ),
    ];
  }

  panel.load(dashboard);
  const lead =
    "Where people rate, how often a search ends well, and what has been paid and fitted.";
  const element = h("div.sheet", h("h1", "Operate"), h("p.lead", lead), panel.element);
  return { element, show() {}, close: () => coverage.close() };
}
