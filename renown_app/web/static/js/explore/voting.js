// Bids: on a result, and on a page that is new here.

import { showBudget } from "../account.js";
import { geo } from "../api.js";
import { attempt, dialogForm, openDialog, toast } from "../dialog.js";
import { field, h } from "../dom.js";
import { plural } from "../format.js";
import { session } from "../session.js";
import { signIn } from "../sign-in.js";

const DEFAULT_BID = 5;

const credits = (attributes) =>
  h("input", {
    type: "number",
    min: 1,
    step: 1,
    value: DEFAULT_BID,
    required: true,
    ...attributes,
  });

const degrees = (name, value, most) =>
  h("input", { name, value, type: "number", step: "any", min: -most, max: most, required: true });

async function rate(rating) {
  const { budget, contributed } = await geo("Rate", { ...rating, user: session.user });
  showBudget(budget);
  const spent = `${plural(Math.abs(rating.bid), "credit")} ${rating.bid > 0 ? "for" : "against"}`;
  const first = contributed ? " You are its first backer here, so any bonus is yours." : "";
  toast(`You bid ${spent} this page, and have ${budget} left.${first}`);
}

/** `changed` is called after each bid. */
export function voting(changed) {
  const stake = credits();

  async function vote({ url, lat, lon, tag }, direction) {
    if (!session.user) return signIn();
    if (!stake.reportValidity()) return;
    await attempt(async () => {
      await rate({ url, lat, lon, tag, bid: direction * stake.valueAsNumber });
      changed();
    });
  }

  function addPage({ lat, lon, channel }) {
    if (!session.user) return signIn();
    async function submit(rating) {
      await rate({ ...rating, bid: Number(rating.bid) });
      changed();
    }
    const url = h("input", { name: "url", type: "url", required: true, placeholder: "https://" });
    const tag = h("input", { name: "tag", value: channel, placeholder: "food/pizza" });
    const form = dialogForm(
      "Add the page",
      submit,
      field("Web address", url),
      field("Title", h("input", { name: "title", maxlength: 512 })),
      h("div.pair", field("Channel", tag), field("Bid", credits({ name: "bid" }))),
      h(
        "div.pair",
        field("Latitude", degrees("lat", lat, 90)),
        field("Longitude", degrees("lon", lon, 180)),
      ),
      field("Note", h("input", { name: "note", maxlength: 2000 }), "Kept with your bookmarks."),
    );
    openDialog("Add a page", form);
  }

  return { stake: h("label.stake", "Credits per vote", stake), vote, addPage };
}
