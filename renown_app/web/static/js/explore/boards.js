// The leaderboards, and the friends that can be picked from them.

import { everyPage, geo } from "../api.js";
import { attempt, dialogForm, openDialog } from "../dialog.js";
import { button, card, field, h, pageLink } from "../dom.js";
import { ago, plural, whole } from "../format.js";
import { Panel, empty } from "../panel.js";
import { session } from "../session.js";

const ROWS = 5;

const line = (main, detail, ...end) =>
  h("li", h("div.about", h("span.clipped", main), detail && h("small.clipped", detail)), end);

const lines = (rows, none) => (rows.length ? h("ul.board", rows) : empty(none));

/** `changed` is called when the user follows or unfollows someone. */
export function boards(changed) {
  const panels = { leaders: new Panel(), bonuses: new Panel(), friends: new Panel() };

  function followButton(friend, friends) {
    if (!session.user || friend === session.user) return null;
    const method = friends.includes(friend) ? "Unfollow" : "Follow";
    const toggle = () => attempt(() => geo(method, { user: session.user, friend }).then(changed));
    const attributes = { "aria-label": `${method} ${friend}`, "data-key": `follow ${friend}` };
    return button("small", method, toggle, attributes);
  }

  async function leaders({ lat, lon, channel }, following) {
    const { contributors } = await geo("ListContributors", { lat, lon, channel, limit: ROWS });
    const friends = await following.catch(() => []);
    const rows = contributors.map(({ user, score, pages }) =>
      line(
        user,
        `${plural(score, "credit")} · ${plural(pages, "page")}`,
        followButton(user, friends),
      ),
    );
    return lines(rows, "Nobody has contributed here yet");
  }

  async function bonuses() {
    const paid = await geo("ListBonuses", { newestFirst: true, limit: ROWS });
    const rows = paid.bonuses.map((bonus) =>
      line(
        pageLink(bonus),
        `${bonus.user || "An erased user"} · ${ago(bonus.periodEndedAt)}`,
        h("strong.earned", `+${whole(bonus.amount)}`),
      ),
    );
    return lines(rows, "No bonus has been paid yet");
  }

  async function friendList(following) {
    const friends = await following;
    const rows = friends.map((friend) => line(friend, null, followButton(friend, friends)));
    const add = button("more", "Follow by name", followByName, { "data-key": "follow" });
    return [lines(rows, "You follow nobody yet"), add];
  }

  function followByName() {
    const submit = ({ friend }) => geo("Follow", { user: session.user, friend }).then(changed);
    const name = h("input", { name: "friend", required: true, autocapitalize: "none" });
    openDialog("Follow someone", dialogForm("Follow", submit, field("User name", name)));
  }

  return {
    element: h(
      "aside.boards",
      card("Top contributors", "In the area at the centre of the search", panels.leaders.element),
      card("Latest bonuses", "Paid worldwide", panels.bonuses.element),
      session.user && card("Your friends", null, panels.friends.element),
    ),
    show(search) {
      const { user } = session;
      const following = user
        ? everyPage(geo, "ListFriends", { user }, "friends")
        : Promise.resolve([]);
      panels.leaders.load(() => leaders(search, following));
      panels.bonuses.load(bonuses);
      if (user) panels.friends.load(() => friendList(following));
    },
  };
}
