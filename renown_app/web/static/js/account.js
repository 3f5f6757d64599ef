// The corner of the masthead: the budget, and behind it the statement and bookmarks.

import { geo } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, choice, fill, h, pageLink, table } from "./dom.js";
import { ago, signed, whole, words } from "./format.js";
import { Panel, empty } from "./panel.js";
import { session, signOut } from "./session.js";
import { signIn } from "./sign-in.js";

const ROWS = 50;
const budget = h("strong");

export function showBudget(credits) {
  fill(budget, whole(credits));
}

export async function showAccount() {
  const { user, key } = session;
  const corner = document.getElementById("account");
  if (!user) {
    fill(corner, key ? button("plain", "API key", open) : button("primary", "Sign in", signIn));
    return;
  }
  fill(budget, "…");
  const label = [h("span.budget", budget, " credits"), h("span.name", user)];
  fill(corner, button("wallet", label, open, { title: "Your account" }));
  const account = await geo("GetAccount", { user }).catch(() => null);
  if (user === session.user) fill(budget, account ? whole(account.budget) : "?");
}

function open() {
  function leave(event) {
    event.target.closest("dialog").close();
    signOut();
  }
  openDialog(
    session.user ?? "Signed in with an API key",
    session.user && records(),
    h("p.actions", button("plain", "Switch account", signIn), button("plain", "Sign out", leave)),
  );
}

function records() {
  const [tabs, panel] = [h("div"), new Panel()];
  function show(name) {
    fill(tabs, choice("Record", { statement: "Statement", bookmarks: "Bookmarks" }, name, show));
    panel.load({ statement, bookmarks }[name]);
  }
  show("statement");
  return [tabs, panel.element];
}

async function bookmarks() {
  const found = await geo("ListBookmarks", { user: session.user, limit: ROWS });
  if (!found.bookmarks.length) return empty("No bookmarks yet", "The pages you vote on go here.");
  const rows = found.bookmarks.map((mark) => [
    h("div.about", pageLink(mark), h("small.note", mark.note)),
    ago(mark.at),
    signed(whole(mark.bid)),
  ]);
  return table(["Latest votes", "When", "#Bid"], rows);
}

async function statement() {
  const { entries } = await geo("ListEntries", { user: session.user, limit: ROWS });
  if (!entries.length) return empty("No entries yet");
  const rows = entries.map((entry) => [
    [words(entry.kind, "ENTRY_KIND_"), entry.url && h("small.clipped", pageLink(entry))],
    entry.at && ago(entry.at),
    signed(whole(entry.amount)),
    whole(entry.budget),
  ]);
  return table(["Latest entries", "When", "#Credits", "#Budget"], rows);
}
