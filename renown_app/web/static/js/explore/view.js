// Explore: what is worth seeing near a place.

import { go } from "../address.js";
import { button, choice, fill, h } from "../dom.js";
import { distance } from "../format.js";
import { findPlaces, nameOf } from "../map/places.js";
import { Panel } from "../panel.js";
import { session } from "../session.js";
import { signIn } from "../sign-in.js";
import { suggesting } from "../suggest.js";
import { boards } from "./boards.js";
import { channelMenu } from "./channels.js";
import { SearchMap } from "./map.js";
import { Results } from "./results.js";
import { LISTS, coversEarth, searchOf } from "./search.js";
import { voting } from "./voting.js";

const RADII_KM = [1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 25000];
const CITY_RADIUS_KM = 50;
const NAMING_REACH_KM = 15;

function radiusOptions(chosenKm) {
  const radii = [...new Set([...RADII_KM, chosenKm])].sort((a, b) => a - b);
  const label = (km) => (coversEarth(km) ? "Any distance" : distance(km));
  return radii.map((km) => h("option", { value: km, selected: km === chosenKm }, label(km)));
}

export function explore() {
  let search;
  const map = new SearchMap();
  const votes = voting(refresh);
  const results = new Results(map, votes);
  const side = boards(refresh);
  const channels = new Panel();
  const heading = h("h1", "Explore");
  const lists = h("div");

  const place = suggesting({
    label: "Place",
    placeholder: "Search a city, or latitude, longitude",
    nothing: "No such city here. Try a larger one nearby, or coordinates.",
    find: findPlaces,
    choose: ({ lat, lon }) =>
      go({ lat, lon, km: coversEarth(search.radiusKm) ? CITY_RADIUS_KM : search.radiusKm }),
  });
  const radius = h("select", { "aria-label": "Radius", onchange: () => go({ km: radius.value }) });
  const friends = button("toggle", "Friends only", () =>
    session.user ? go({ friends: search.friends ? "" : 1 }) : signIn(),
  );
  const add = button("primary", "Add a page", () => votes.addPage(search));

  function refresh() {
    results.refresh(search);
    showSurroundings();
  }

  function showSurroundings() {
    channels.load(() => channelMenu(search));
    side.show(search);
  }

  async function showHeading(asked) {
    const everywhere = coversEarth(asked.radiusKm);
    const text = everywhere ? "Around the world" : `Near ${await nameOf(asked, NAMING_REACH_KM)}`;
    if (asked === search) fill(heading, text);
  }

  function show(parameters) {
    search = searchOf(parameters);
    fill(radius, radiusOptions(search.radiusKm));
    friends.ariaPressed = search.friends;
    fill(
      lists,
      choice("List", LISTS, search.list, (list) => go({ list })),
    );
    map.showCircle(search);
    results.show(search);
    showSurroundings();
    showHeading(search);
  }

  const element = h(
    "div.explore",
    h(
      "div.toolbar",
      { role: "search" },
      place,
      h("label.labelled", h("span", "Within"), radius),
      friends,
      add,
    ),
    h("nav.channels", { "aria-label": "Channels" }, channels.element),
    h("section.card.listing", h("header", heading, lists, votes.stake), results.element),
    map.element,
    side.element,
  );
  return { element, show, close: () => map.close() };
}
