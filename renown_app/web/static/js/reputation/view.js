// Reputation: how well a worker will do in a category, how sure we are, and why.

import { go } from "../address.js";
import { everyPage, reputation } from "../api.js";
import { h, select } from "../dom.js";
import { Panel } from "../panel.js";
import { marketView } from "./market.js";

async function marketChoice(chosen) {
  const names = (await everyPage(reputation, "ListMarkets", {}, "markets")).map(({ name }) => name);
  const change = (market) => go({ market, worker: "", category: "", applicant: [] });
  return names.length > 1 && h("label.labelled", "Market", select("Market", names, chosen, change));
}

export function reputationView() {
  const panel = new Panel();
  let market, shown, latest;

  function show(parameters) {
    latest = parameters;
    const wanted = parameters.get("market") || "default";
    if (wanted === market) return shown?.show(parameters);
    [market, shown] = [wanted, null];
    panel.load(async (isLatest) => {
      const [view, markets] = await Promise.all([marketView(wanted), marketChoice(wanted)]);
      if (isLatest()) (shown = view).show(latest);
      return [h("div.toolbar", view.search, markets), view.cards];
    });
  }

  const lead = "One star rating cannot fit every job. See how a worker will do in each, and why.";
  const element = h("div.sheet", h("h1", "Reputation"), h("p.lead", lead), panel.element);
  return { element, show };
}
