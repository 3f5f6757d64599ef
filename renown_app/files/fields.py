"""The columns of each import, and the other names that they go by."""

from renown_app.files.columns import Field

_ID = Field("id")
_TIME = Field(
    "time",
    "time",
    synonyms=("timestamp", "datetime", "date"),
    stand_ins=("at", "ts", "createdat", "created", "ratedat", "unixtime", "epoch"),
)
_DEGREES = "it is in decimal degrees; are the columns the right way round?"

RATING = (
    Field("url", "url", required=True, stand_ins=("link", "uri", "href", "website", "pageurl")),
    Field("lat", "number", True, ("latitude",), bounds=(-90, 90), advice=_DEGREES),
    Field("lon", "number", True, ("longitude", "lng", "long"), bounds=(-180, 180)),
    Field("title", stand_ins=("name", "pagetitle")),
    Field("tag", stand_ins=("category", "channel")),
    Field("bid", "whole", stand_ins=("credits",), bounds=(-1e15, 1e15)),
    Field("user", stand_ins=("userid", "username")),
    _TIME,
    _ID,
)


def feedback(low: float, high: float, advice: str) -> tuple[Field, ...]:
    """The fields of feedback whose scores are from `low` to `high`."""
    worker_names = "workerid", "workername", "contractor", "freelancer"
    return (
        Field("worker", required=True, stand_ins=worker_names),
        Field("category", required=True, stand_ins=("categoryid", "categoryname", "skill")),
        Field("score", "number", True, ("rating", "stars"), bounds=(low, high), advice=advice),
        _TIME,
        _ID,
        Field("rater", stand_ins=("raterid", "reviewer")),
        Field("weight", "number"),
    )
