"""Friends and bookmarks."""

from geo_service.handlers.parts import NO_LAST_ID, Parts, fields_of, seek
from geo_service.ledger import people
from renown.geo.v1 import geo_pb2 as pb
from renown.wire import invalid
from service_kit import checks, paging
from service_kit.access import Caller


class People(Parts):
    def follow(self, request: pb.FollowRequest, caller: Caller) -> pb.FollowResponse:
        user, friend = checks.name("user", request.user), checks.name("friend", request.friend)
        if friend == user:
            raise invalid("friend", friend, "someone other than the user")
        changed = self.write(request, caller, lambda t: people.follow(t, user, friend))
        return pb.FollowResponse(changed=bool(changed))

    def unfollow(self, request: pb.UnfollowRequest, caller: Caller) -> pb.UnfollowResponse:
        user, friend = checks.name("user", request.user), checks.name("friend", request.friend)
        changed = self.write(request, caller, lambda t: people.unfollow(t, user, friend))
        return pb.UnfollowResponse(changed=bool(changed))

    def list_friends(
        self, request: pb.ListFriendsRequest, caller: Caller
    ) -> pb.ListFriendsResponse:
        found = people.friends(self.ledger, checks.name("user", request.user), *seek(request, ""))
        page, token = paging.cut(request, found, lambda last: (last,))
        return pb.ListFriendsResponse(friends=page, next_page_token=token)

    def list_bookmarks(
        self, request: pb.ListBookmarksRequest, caller: Caller
    ) -> pb.ListBookmarksResponse:
        user, channel = checks.name("user", request.user), checks.path("channel", request.channel)
        found = people.bookmarks(self.ledger, user, channel, *seek(request, NO_LAST_ID))
        page, token = paging.cut(request, found, lambda last: (last.rating_id,))
        return pb.ListBookmarksResponse(
            bookmarks=[fields_of(bookmark, at="time_us") for bookmark in page],
            next_page_token=token,
        )
