// The channel menu: the way down to the present channel, and the channels below it.

import { addressWith } from "../address.js";
import { geo } from "../api.js";
import { h } from "../dom.js";
import { plural, whole } from "../format.js";
import { filterOf } from "./search.js";

const leaf = (channel) => channel.split("/").at(-1);

function chip(channel, attributes, ...content) {
  const href = addressWith({ channel });
  return h("a.chip", { href, "data-key": `channel ${channel}`, ...attributes }, content);
}

export async function channelMenu(search) {
  // The list beside it reports a failure, and the way back up must stay.
  const { channels } = await geo("ListChannels", filterOf(search)).catch(() => ({ channels: [] }));
  const segments = search.channel.split("/").filter(Boolean);
  const trail = ["", ...segments.map((_, depth) => segments.slice(0, depth + 1).join("/"))];
  return [
    trail.map((channel, depth) => [
      chip(channel, { "aria-current": depth === segments.length }, leaf(channel) || "All channels"),
      (depth < segments.length || channels.length > 0) &&
        h("span.then", { "aria-hidden": true }, "›"),
    ]),
    channels.map(({ channel, pages }) =>
      chip(channel, { title: plural(pages, "page") }, leaf(channel), h("small", whole(pages))),
    ),
  ];
}
