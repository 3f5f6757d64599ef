import pytest

from geo_service.ledger import people
from renown import Client, errors
from support import every

A, B, C = (f"https://example.org/{name}" for name in "abc")


def test_a_query_can_count_only_friends(rig):
    geo = rig.geo
    for user, url in ("ben", A), ("cy", B), ("dee", C):
        geo.rate(user, url, 1, 1, 5)
    assert geo.query(1, 1, 5, friends_of="ana") == []
    assert [geo.follow("ana", friend) for friend in ("cy", "ben", "cy")] == [True, True, False]
    assert every(geo.friends, "ana", limit=1) == ["ben", "cy"]
    assert geo.friends("ben") == []
    first = geo.query(1, 1, 5, friends_of="ana", limit=1)
    assert [geo.unfollow("ana", "ben") for _ in range(2)] == [True, False]
    assert [item.url for item in geo.query(1, 1, 5, friends_of="ana")] == [B]
    with pytest.raises(errors.FailedPrecondition, match="start again"):
        geo.query(1, 1, 5, friends_of="ana", page_token=first.next_page_token)


def test_friends_are_limited_and_never_oneself(sqlite_rig, monkeypatch):
    monkeypatch.setattr(people, "MAX_FRIENDS", 1)
    geo = sqlite_rig.geo
    geo.follow("ana", "ben")
    for friend in "ana", "cy":
        with pytest.raises(errors.InvalidArgument) as refusal:
            geo.follow("ana", friend)
        assert refusal.value.field == "friend"
    assert geo.friends("ana") == ["ben"]


def test_bookmarks_are_a_users_own_ratings_with_their_notes(rig):
    geo = rig.geo
    geo.rate("ana", A, 1, 2, 5, tag="food/tea", title="Tea", note="Ask for the oolong")
    geo.rate("ben", A, 1, 1, 5, note="Not ana's")
    geo.rate("ana", B, 50, 50, -3, tag="art")
    later, earlier = every(geo.bookmarks, "ana", limit=1)
    assert (later.url, later.bid, later.note) == (B, -3, "")
    assert (earlier.title, earlier.note, earlier.lon) == ("Tea", "Ask for the oolong", 2)
    assert earlier.at == rig.clock.now
    assert geo.bookmarks("ana", channel="Food") == [earlier]
    assert geo.bookmarks("ana", channel="none") == geo.bookmarks("nobody") == []


def test_an_end_user_reaches_only_their_own(sqlite_rig):
    sqlite_rig.geo.rate("ben", A, 1, 1, 5)
    with Client(geo=sqlite_rig.start("geo"), end_user="ana") as client:
        geo = client.geo
        for call in [
            geo.statement,
            geo.bookmarks,
            geo.friends,
            lambda user: geo.follow(user, "cy"),
            lambda user: geo.unfollow(user, "cy"),
            lambda user: geo.query(1, 1, 5, viewer=user),
            lambda user: geo.click(A, 1, 1, viewer=user),
            lambda user: geo.rate("ana", A, 1, 1, 1, viewer=user),
            lambda user: geo.query(1, 1, 5, friends_of=user),
            lambda user: geo.recent(1, 1, 5, friends_of=user),
            lambda user: geo.trending(1, 1, 5, friends_of=user),
            lambda user: geo.channels(1, 1, 5, friends_of=user),
        ]:
            call("ana")
            with pytest.raises(errors.PermissionDenied):
                call("ben")
        for call in lambda: geo.grant("ana", 1), geo.export_ratings, geo.statistics:
            with pytest.raises(errors.PermissionDenied):
                call()
