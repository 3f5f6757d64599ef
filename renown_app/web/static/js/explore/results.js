// The ranked list.

import { go } from "../address.js";
import { geo } from "../api.js";
import { attempt } from "../dialog.js";
import { button, fill, h, pageLink } from "../dom.js";
import { ago, distance, whole } from "../format.js";
import { Panel, empty } from "../panel.js";
import { session } from "../session.js";
import { coversEarth, filterOf } from "./search.js";

const PAGE_SIZE = 20;
const MAX_PAGE_SIZE = 1000;
const METHODS = { top: "Query", trending: "ListTrendingPages", recent: "ListRecentPages" };

async function fetchPage(search, paging, viewer) {
  const body = { ...filterOf(search), ...paging, ...(search.list === "top" && { viewer }) };
  const { items, pages, nextPageToken } = await geo(METHODS[search.list], body);
  return { items: items ?? pages, nextPageToken };
}

export class Results {
  #panel = new Panel();
  element = this.#panel.element;
  #map;
  #votes;
  #rows = new Map();

  constructor(map, votes) {
    this.#map = map;
    this.#votes = votes;
  }

  show(search) {
    this.#load(search, PAGE_SIZE, session.user);
  }

  /** After a bid: as many rows as before, and no viewer, since this begins no new session. */
  refresh(search) {
    this.#load(search, Math.min(Math.max(this.#rows.size, PAGE_SIZE), MAX_PAGE_SIZE));
  }

  #load(search, limit, viewer) {
    this.#panel.load(async (isLatest) => {
      const list = h("div");
      const items = [];
      const extend = async (paging) => {
        const page = await fetchPage(search, paging, viewer);
        if (!isLatest()) return;
        items.push(...page.items);
        const next = { limit: PAGE_SIZE, pageToken: page.nextPageToken };
        fill(list, this.#draw(search, items), next.pageToken && moreButton(() => extend(next)));
      };
      try {
        await extend({ limit });
      } catch (error) {
        if (isLatest()) this.#map.showPins([]);
        throw error;
      }
      return list;
    });
  }

  #draw(search, items) {
    this.#rows = new Map(items.map((item, index) => [item.url, this.#row(item, index + 1)]));
    this.#map.showPins(items, ({ url }) => this.#rows.get(url).querySelector("a")?.focus());
    if (!items.length) return this.#nothing(search);
    return h("ol.results", { "aria-label": "Results" }, [...this.#rows.values()]);
  }

  #row(item, rank) {
    const light = (on) => () => this.#map.highlight(item, on);
    const visit = (event) => event.button < 2 && recordClick(item);
    const arrow = (name, direction) =>
      button(`vote.${name}`, "", () => this.#votes.vote(item, direction), {
        "aria-label": `Vote ${name}: ${item.title || item.url}`,
        "data-key": `${name} ${item.url}`,
      });
    const facts = [
      distance(item.distanceKm),
      item.tag,
      item.ratedAt ? ago(item.ratedAt) : host(item),
    ];
    return h(
      "li",
      {
        onmouseenter: light(true),
        onmouseleave: light(false),
        onfocusin: light(true),
        onfocusout: light(false),
      },
      h("span.rank", rank),
      h(
        "div.about",
        pageLink(item, { onclick: visit, onauxclick: visit }),
        h("small.clipped", facts.filter(Boolean).join(" · ")),
      ),
      h("div.votes", arrow("down", -1), h("strong.score", whole(item.score)), arrow("up", 1)),
    );
  }

  #nothing(search) {
    if (search.friends) {
      const advice = "Nobody you follow has voted here. Follow people from the leaderboard.";
      const everyone = button("plain", "Show everyone", () => go({ friends: "" }));
      return empty("Nothing from your friends", advice, everyone);
    }
    const wider = () => go({ km: Math.max(search.radiusKm * 4, 1) });
    return empty(
      search.list === "trending" ? "No votes here in the past week" : "No pages here yet",
      "Whoever first adds a page earns a bonus when it wins its area.",
      button("plain", "Add the first page", () => this.#votes.addPage(search)),
      !coversEarth(search.radiusKm) && button("plain", "Search wider", wider),
    );
  }
}

function moreButton(more) {
  let busy = false;
  async function press() {
    if (busy) return;
    busy = true;
    await attempt(more);
    busy = false;
  }
  return button("more", "Show more", press, { "data-key": "more" });
}

const host = ({ url }) => url.match(/\/\/(?:[^/]*@)?(?:www\.)?([^/]*)/)?.[1];

function recordClick({ url, lat, lon }) {
  // A reader with no right to write still gets to the page.
  geo("RecordClick", { url, lat, lon, viewer: session.user }).catch(() => {});
}
