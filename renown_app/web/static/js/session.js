// Who is signed in. It is kept for this tab only, and never in a cookie or the address.
//
// A token makes its holder an end user, who can explore and vote. A key opens the other views too,
// and its holder may vote under any name. One may hold both.

import { request } from "./http.js";

const STORED = "renown";

/** What the server says of itself: `waysIn`, `home`, `notice`, `tiles` and `tilesCredit`. */
export const site = {};
/** `user`, `token`, `guest` and `key`, each if there is one. */
export const session = JSON.parse(sessionStorage.getItem(STORED)) ?? {};

export async function start() {
  Object.assign(site, await request("site"));
  if (site.waysIn.guest && !sessionStorage.getItem(STORED)) await becomeGuest();
}

function change(changes) {
  sessionStorage.setItem(STORED, JSON.stringify(Object.assign(session, changes)));
  dispatchEvent(new Event("session"));
}

export async function becomeGuest() {
  change({ ...(await request("guests", null, {})), guest: true });
}

export async function useToken(token) {
  const { user } = await request("who", printable(token));
  if (!user) throw new Error("That is not an identity token.");
  change({ user, token, guest: false });
}

export async function useKey(key) {
  const { scope } = await request("who", printable(key));
  if (!scope) throw new Error("That is a token, not an API key.");
  change({ key });
}

export function useName(user) {
  change({ user, token: null, guest: false });
}

export function signOut() {
  change({ user: null, token: null, guest: false, key: null });
}

/** Forgets a token if the server no longer takes it. A guest starts again as a new one. */
export async function recheckToken(token) {
  const { reason } = await request("who", token).catch((refusal) => refusal);
  if (reason !== "UNAUTHENTICATED" || token !== session.token) return;
  const wasGuest = session.guest;
  session.token = null;
  if (wasGuest && site.waysIn.guest) await becomeGuest();
  else useName(null);
}

function printable(credential) {
  if (/[^ -~]/.test(credential)) throw new Error("Keys and tokens hold only ASCII characters.");
  return credential;
}
