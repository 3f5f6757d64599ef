"""Calls about a user's friends and bookmarks."""

from renown.calls import Call, Mode, Service, rpc
from renown.geo.types import Bookmark
from renown.geo.v1 import geo_pb2 as pb
from renown.results import Page, page_of
from renown.wire import build, or_new_id


class People(Service[Mode]):
    @rpc
    def follow(self, user: str, friend: str, *, request_id: str | None = None) -> Call[bool]:
        """Adds a friend. False if they were one already."""
        request = build(
            pb.FollowRequest, request_id=or_new_id(request_id), user=user, friend=friend
        )
        return Call(request, lambda reply: reply.changed)

    @rpc
    def unfollow(self, user: str, friend: str, *, request_id: str | None = None) -> Call[bool]:
        """Removes a friend. False if they were not one."""
        request = build(
            pb.UnfollowRequest, request_id=or_new_id(request_id), user=user, friend=friend
        )
        return Call(request, lambda reply: reply.changed)

    @rpc
    def friends(
        self, user: str, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[str]]:
        """Those whom a user follows, by name."""
        request = build(pb.ListFriendsRequest, user=user, limit=limit, page_token=page_token)
        return Call(request, lambda reply: Page(list(reply.friends), reply.next_page_token))

    @rpc
    def bookmarks(
        self,
        user: str,
        *,
        channel: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Bookmark]]:
        """A user's own ratings with their notes, newest first."""
        request = build(
            pb.ListBookmarksRequest, user=user, channel=channel, limit=limit, page_token=page_token
        )
        return Call(request, page_of(Bookmark, "bookmarks"))
