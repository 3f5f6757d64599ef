// Finding workers: by name, and a few to show before any is asked for.

import { reputation } from "../api.js";
import { plural } from "../format.js";
import { suggesting } from "../suggest.js";
import { fetchProfile } from "./profile.js";

const SUGGESTIONS = 8;
const SAMPLE = { among: 200, size: 5 };

export function workerSearch(label, market, choose) {
  async function find(prefix) {
    const { workers } = await reputation("ListWorkers", { market, prefix, limit: SUGGESTIONS });
    if (prefix && !workers.length) return [{ label: prefix, detail: "No feedback yet" }];
    return workers.map(({ name, count }) => ({ label: name, detail: plural(count, "score") }));
  }
  return suggesting({ label, placeholder: label, find, choose: (option) => choose(option.label) });
}

/** Workers with long and short histories, led by the one whom an average describes worst. */
export async function sampleWorkers(market) {
  const { workers } = await reputation("ListWorkers", { market, limit: SAMPLE.among });
  const stride = Math.ceil(workers.length / 2 / SAMPLE.size);
  const spaced = workers.sort((a, b) => b.count - a.count).filter((_, at) => at % stride === 0);
  const profiles = await Promise.all(
    spaced.slice(0, SAMPLE.size).map(({ name }) => fetchProfile(market, name)),
  );
  function spread({ skills }) {
    const qualities = skills.map(({ quality }) => quality);
    return Math.max(...qualities) - Math.min(...qualities);
  }
  return profiles.sort((a, b) => spread(b) - spread(a)).map(({ worker }) => worker);
}
