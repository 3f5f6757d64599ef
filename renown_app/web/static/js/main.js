// Starts the page, and shows the view that the address names.
//
// A view is a function that returns `{element, show(parameters), close()}`.

import { showAccount } from "./account.js";
import { here } from "./address.js";
import { fill } from "./dom.js";
import { explore } from "./explore/view.js";
import { operate } from "./operate/view.js";
import { loaded } from "./panel.js";
import { reputationView } from "./reputation/view.js";
import { site, start } from "./session.js";

const VIEWS = new Map([
  ["explore", explore],
  ["reputation", reputationView],
  ["operate", operate],
]);
const main = document.getElementById("view");
let shown;

function route(afresh = false) {
  if (!VIEWS.has(here().view)) history.replaceState(null, "", "#/explore");
  const { view: name, parameters } = here();
  if (afresh || shown?.name !== name) {
    shown?.close?.();
    shown = { name, ...VIEWS.get(name)() };
    fill(main, shown.element);
    scrollTo(0, 0);
  }
  for (const link of document.querySelectorAll("[data-view]")) {
    const current = link.dataset.view === name;
    link.ariaCurrent = current ? "page" : null;
    if (!current) continue;
    link.hash = location.hash; // So that coming back finds the view as it was left.
    document.title = `${link.textContent} · Renown`;
  }
  shown.show(parameters);
}

function restart() {
  showAccount();
  route(true);
}

async function begin() {
  await start();
  fill(document.getElementById("notice"), site.notice).hidden = !site.notice;
  addEventListener("hashchange", () => route());
  addEventListener("session", restart);
  restart();
}

main.append(loaded(begin));
