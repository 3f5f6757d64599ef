// Applicants for one job, best first.

import { addressWith, go } from "../address.js";
import { reputation } from "../api.js";
import { button, h } from "../dom.js";
import { plural } from "../format.js";
import { empty } from "../panel.js";
import { legend } from "./scale.js";

export const ORDERS = { quality: "Best expected", low: "Safest" };

export async function ranking({ market, category, applicants, order, scale }) {
  if (!applicants.length || !category) {
    return empty("Nobody to compare", "Add applicants to rank them for a job.");
  }
  const by = `RANK_BY_${order.toUpperCase()}`;
  const { predictions } = await reputation("RankWorkers", {
    market,
    category,
    workers: applicants,
    by,
  });
  const profiles = await Promise.all(
    predictions.map(({ worker }) => reputation("GetProfile", { market, worker, limit: 1 })),
  );
  const rows = predictions.map((prediction, index) => {
    const { worker, count, categoryCount } = prediction;
    const others = applicants.filter((name) => name !== worker);
    // With no parameter at all, the sample of workers would come back.
    const remove = () => go({ applicant: others.length ? others : " " });
    return h(
      "div.plot-row",
      h(
        "span.about",
        h("a.clipped", { href: addressWith({ worker }) }, worker),
        h("small.clipped", `${plural(count, "task")}, ${categoryCount} here`),
      ),
      scale.track(prediction, profiles[index].average),
      scale.reading(prediction),
      button("close", "×", remove, { "aria-label": `Remove ${worker}` }),
    );
  });
  return [h("div.plot.applicants", rows, scale.axis()), legend("Their plain average")];
}
