// The search, as the address holds it and as the RPCs take it.

import { session, site } from "../session.js";

export const EARTH_RADIUS_KM = 6371.0088;
export const LISTS = { top: "Top", trending: "Trending", recent: "Recent" };

export const coversEarth = (radiusKm) => radiusKm >= Math.PI * EARTH_RADIUS_KM;

/** A value that is missing or impossible gives way to the default. */
export function searchOf(parameters) {
  function number(name, low, high, otherwise) {
    const value = Number.parseFloat(parameters.get(name));
    return value >= low && value <= high ? value : otherwise;
  }
  const list = parameters.get("list");
  return {
    lat: number("lat", -90, 90, site.home.lat),
    lon: number("lon", -180, 180, site.home.lon),
    radiusKm: number("km", 0, Number.MAX_VALUE, site.home.radiusKm),
    channel: parameters.get("channel") ?? "",
    friends: parameters.has("friends") && Boolean(session.user),
    list: Object.hasOwn(LISTS, list) ? list : "top",
  };
}

export function filterOf({ lat, lon, radiusKm, channel, friends }) {
  return { lat, lon, radiusKm, channel, friendsOf: friends ? session.user : "" };
}
