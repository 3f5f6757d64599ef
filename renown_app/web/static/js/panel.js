// A part of the page that is filled from the server, and its loading, empty and error states.

import { button, fill, h } from "./dom.js";
import { session, site } from "./session.js";
import { signIn } from "./sign-in.js";

export function empty(title, advice, ...actions) {
  return h("div.state", h("strong", title), advice && h("p", advice), actions);
}

function failure(error, retry) {
  const signInButton = button("plain", "Sign in", signIn);
  if (error.reason === "PERMISSION_DENIED" && site.waysIn) {
    return empty("You may not see this", error.message, signInButton);
  }
  // With no keys at the gateway, signing in cannot help, and the server's message says what can.
  if (error.reason === "UNAUTHENTICATED" && !site.waysIn.open) {
    const why = session.token && "It needs an API key, and is closed to end users.";
    return empty("Sign in to see this", why, signInButton);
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
