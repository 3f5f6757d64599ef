// Sessions, payouts and model versions.

import { everyPage, geoAdmin, reputation } from "../api.js";
import { h, pageLink, table } from "../dom.js";
import { ago, fixed, percent, plural, signed, whole, words } from "../format.js";
import { empty } from "../panel.js";
import { tooFewToJudge } from "../reputation/model.js";

const ROWS = 8;
const MOST_MARKETS = 10;

export async function sessions() {
  const channels = await everyPage(geoAdmin, "ListChannelSessions", {}, "channels");
  if (!channels.length) {
    return empty("No session has ended yet", "One ends with a click, a vote or 30 idle minutes.");
  }
  const busiest = channels.sort((a, b) => b.sessions.count - a.sessions.count).slice(0, ROWS);
  const meter = (share) => h("span.meter", h("i.ours", { style: `width: ${100 * share}%` }));
  const rows = busiest.map(({ channel, sessions: any, ratingSessions }) => [
    channel || h("em", "no channel"),
    h("span.share", meter(any.success), percent(any.success)),
    percent(ratingSessions.success),
    fixed(any.pathLength, 1),
    whole(any.count),
  ]);
  return table(["Channel", "Click or vote", "#Vote", "#Queries", "#Sessions"], rows);
}

const payout = (row) => [
  [pageLink(row), h("small.clipped", `${row.user || "Nobody"} · area ${row.area}`)],
  whole(row.score),
  h("strong.earned", `+${whole(row.amount)}`),
];

export async function payouts() {
  const { bonuses } = await geoAdmin("ListBonuses", { newestFirst: true, limit: ROWS });
  if (!bonuses.length)
    return empty("No bonus has been paid yet", "They are paid as a period ends.");
  const rows = bonuses.map((bonus) => [...payout(bonus), ago(bonus.periodEndedAt)]);
  return table(["Page", "#Drew", "#Bonus", "#Period ended"], rows);
}

export async function standings() {
  const open = await geoAdmin("ListStandings", { limit: 1000 });
  const ending = `The period ends ${ago(open.periodEndsAt)}.`;
  if (!open.standings.length) return empty("No page leads an area yet", ending);
  const largest = open.standings.sort((a, b) => b.score - a.score).slice(0, ROWS);
  const among = open.nextPageToken ? " These lead among the first 1,000 areas." : "";
  return [
    h("p.lead", ending + among),
    table(["Leading page", "#Drawn", "#Would earn"], largest.map(payout)),
  ];
}

function statusOf({ live, promoted }) {
  if (live) return h("span.badge", "Live");
  return promoted ? "Retired" : "Not promoted";
}

function gainOf({ validation }) {
  if (!validation) return "–";
  const basis = `on ${plural(validation.rows, "score")}`;
  return [
    signed(percent(validation.improvement, 1)),
    h("div", h("small", tooFewToJudge(validation) ? `${basis}: too few to judge` : basis)),
  ];
}

export async function models() {
  const { markets } = await reputation("ListMarkets", { limit: MOST_MARKETS });
  const ofMarket = async ({ name }) => {
    const found = await reputation("ListModels", { market: name, limit: ROWS });
    return found.models.map((model) => [
      [
        `${markets.length > 1 ? `${name} ` : ""}v${model.version}, ${words(model.method, "METHOD_")}`,
        h("small.clipped", model.fittedAt && ago(model.fittedAt), model.automatic && ", automatic"),
      ],
      statusOf(model),
      whole(model.feedbackCount),
      gainOf(model),
    ]);
  };
  const rows = (await Promise.all(markets.map(ofMarket))).flat();
  if (!rows.length) return empty("No model has been fitted yet");
  return table(["Model", "Status", "#Scores", "#Gain"], rows);
}
