// The cards of one market, and how they follow the address.

import { go } from "../address.js";
import { reputation } from "../api.js";
import { card, choice, fill, h, select } from "../dom.js";
import { Panel, empty } from "../panel.js";
import { ORDERS, ranking } from "./applicants.js";
import { transferMap, validation } from "./model.js";
import { explanation, fetchProfile, skillPlot } from "./profile.js";
import { Scale } from "./scale.js";
import { sampleWorkers, workerSearch } from "./workers.js";

/** Resolves to `{search, cards, show(parameters)}`. */
export async function marketView(market) {
  const [about, live, sample] = await Promise.all([
    reputation("GetMarket", { market }),
    reputation("GetModel", { market }),
    sampleWorkers(market),
  ]);
  if (!sample.length) {
    const advice = "Record some through the SDK, or run “renown reputation import FILE”.";
    return { cards: h("div.card", empty("This market has no feedback yet", advice)), show() {} };
  }
  const scale = new Scale(about.market);
  const [skills, why, ranked] = [new Panel(), new Panel(), new Panel()];
  const job = h("div.controls");
  let applicants;

  function show(parameters) {
    const worker = parameters.get("worker") || sample[0];
    const named = parameters.getAll("applicant");
    applicants = named.length ? named.filter((name) => name.trim()) : sample;
    const order = parameters.get("order") === "low" ? "low" : "quality";

    // The three cards share one request, and a retry makes a new one.
    let pending;
    async function subject() {
      pending ??= fetchProfile(market, worker).finally(() => (pending = null));
      const profile = await pending;
      return { profile, category: parameters.get("category") || profile.skills[0]?.category };
    }

    skills.load(async () => {
      const { profile, category } = await subject();
      return skillPlot(profile, category, scale);
    });
    why.load(async () => {
      const { category } = await subject();
      return category ? explanation(market, worker, category, scale) : empty("Nothing to explain");
    });
    ranked.load(async (isLatest) => {
      const { profile, category } = await subject();
      if (isLatest() && category) fill(job, jobControls(profile, category, order));
      return ranking({ market, category, applicants, order, scale });
    });
  }

  const addApplicant = (name) => go({ applicant: [...new Set([...applicants, name])] });
  const adding = workerSearch("Add an applicant", market, addApplicant);
  const reading =
    live.model.method === "METHOD_POOLED"
      ? "How closely workers’ skills in two categories go together, as a correlation"
      : "What a worker’s quality in a column’s category says about them in a row’s";
  const cards = h(
    "div.cards",
    card("Predicted quality by category", null, skills.element),
    card("Why", null, why.element),
    h(
      "div.stack",
      card("Compare applicants", null, h("div.controls", adding, job), ranked.element),
      card("The live model", null, validation(live)),
    ),
    card("How quality carries over", reading, transferMap(live)),
  );
  const search = workerSearch("Look up a worker", market, (worker) => go({ worker }));
  return { search, cards, show };
}

function jobControls(profile, chosen, order) {
  const categories = new Set([chosen, ...profile.skills.map((skill) => skill.category)]);
  return [
    select("Job category", [...categories].sort(), chosen, (category) => go({ category })),
    choice("Order", ORDERS, order, (value) => go({ order: value })),
  ];
}
