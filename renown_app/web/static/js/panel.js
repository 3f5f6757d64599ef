// A part of the page that is filled from the server, and its loading, empty and error states.

import { button, fill, h } from "./dom.js";
import { signIn } from "./sign-in.js";

export function empty(title, advice, ...actions) {
  return h("div.state", h("strong", title), advice && h("p", advice), actions);
}

function failure(error, retry) {
  if (["UNAUTHENTICATED", "PERMISSION_DENIED"].includes(error.reason)) {
    const why = error.reason === "PERMISSION_DENIED" && error.message;
    return empty("Sign in to see this", why, button("plain", "Sign in", signIn));
  }
  const again = button("plain", "Try again", retry);
  const state = empty("This could not be loaded", error.message, again);
  state.classList.add("failed");
  state.role = "alert";
  return state;
}

export class Panel {
  element = h("div.panel");
  #latest;

  /** Shows what `make` resolves to, unless a later load began: `make` may ask if it `isLatest`. */
  async load(make) {
    const mine = (this.#latest = Symbol());
    const isLatest = () => mine === this.#latest;
    this.element.ariaBusy = true;
    if (!this.element.firstChild || this.element.querySelector(":scope > .state")) {
      fill(this.element, h("div.skeleton", { role: "img", "aria-label": "Loading" }));
    }
    let content;
    try {
      content = await make(isLatest);
    } catch (error) {
      content = failure(error, () => this.load(make));
    }
    if (!isLatest()) return;
    fill(this.element, content);
    this.element.ariaBusy = false;
  }
}

/** The element of a panel that is loaded once. */
export function loaded(make) {
  const panel = new Panel();
  panel.load(make);
  return panel.element;
}
