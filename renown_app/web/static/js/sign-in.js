// The ways in that this deployment offers.

import { dialogForm, openDialog } from "./dialog.js";
import { field, h } from "./dom.js";
import { becomeGuest, session, site, useKey, useName, useToken } from "./session.js";

const secret = (name) =>
  h("input", { name, type: "password", required: true, autocomplete: "off" });

const userName = (required) =>
  h("input", { name: "user", required, maxlength: 256, autocapitalize: "none" });

function asGuest() {
  const about = h("p.lead", "A guest gets an opening budget, and lasts while this tab is open.");
  return dialogForm("Continue as a guest", becomeGuest, about);
}

function withToken() {
  const hint = "An OpenID Connect token from your identity provider.";
  const submit = ({ token }) => useToken(token.trim());
  return dialogForm("Use this token", submit, field("Identity token", secret("token"), hint));
}

function withKey() {
  async function submit({ key, user }) {
    await useKey(key.trim());
    if (user.trim()) useName(user.trim());
  }
  return dialogForm(
    "Use this key",
    submit,
    field("API key", secret("key"), "Reputation needs a read key, and Operate an admin key."),
    field("Vote as", userName(false), "Optional. Voting needs a write key."),
  );
}

function byName() {
  const hint = "This server has no keys, so any name will do.";
  const submit = ({ user }) => useName(user.trim());
  return dialogForm("Use this name", submit, field("User name", userName(true), hint));
}

export function signIn() {
  const { guest, token, key, open } = site.waysIn;
  openDialog(
    "Sign in",
    guest && !session.guest && asGuest(),
    token && withToken(),
    key && withKey(),
    open && byName(),
  );
}
