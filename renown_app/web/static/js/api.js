// The services' RPCs.

import { request } from "./http.js";
import { recheckToken, session } from "./session.js";

const GEO = "renown.geo.v1.GeoService";
const REPUTATION = "renown.reputation.v1.ReputationService";

/** Calls the geo service as the person who is signed in. */
export async function geo(method, body) {
  const { token, key } = session;
  try {
    return await request(`${GEO}/${method}`, token ?? key, body);
  } catch (error) {
    if (token && error.reason === "UNAUTHENTICATED") await recheckToken(token);
    throw error;
  }
}

// These calls are closed to end users, so they never send a token.

export const geoAdmin = (method, body = {}) => request(`${GEO}/${method}`, session.key, body);

export const reputation = (method, body) => request(`${REPUTATION}/${method}`, session.key, body);

/** Joins the pages of a list, which each answer holds under `name`. */
export async function everyPage(call, method, body, name) {
  const rows = [];
  let pageToken = "";
  do {
    const answer = await call(method, { ...body, limit: 1000, pageToken });
    rows.push(...answer[name]);
    pageToken = answer.nextPageToken;
  } while (pageToken);
  return rows;
}
