"""Each paper's point, shown with live calls."""

from collections import defaultdict
from statistics import fmean

from renown import Client, Feedback
from renown_app.cli.output import Shown, Table, table_of
from renown_app.demo import samples

PARIS = (48.8534, 2.3488)
_RADIUS_KM = 20
_BACKED_TOWN = "Versailles"
_VOTES = {"voter-1": 10, "voter-2": 30}


def tour(client: Client) -> Shown:
    halves = _reputation(client), _geo(client)
    data = {key: value for half in halves for key, value in half.data.items()}
    return Shown(data, *halves[0].parts, "", *halves[1].parts)


def _reputation(client: Client) -> Shown:
    feedback = samples.simulated_feedback()
    client.reputation.import_feedback(feedback, scale=samples.STARS)
    client.reputation.refit()
    worker = _most_uneven(feedback)
    average = client.reputation.list_workers(worker)[0].average
    categories = [category for block in samples.MARKET.blocks for category in block]
    predictions = client.reputation.predict_many([(worker, category) for category in categories])
    rows = [
        (
            p.category,
            p.category_count,
            f"{average:.1f}",
            f"{p.quality:.1f}",
            f"{p.low:.1f}–{p.high:.1f}",
        )
        for p in predictions
    ]
    return Shown(
        {"plain_average": average, "predictions": predictions},
        "1. Reputation: one star rating cannot fit every job",
        "",
        f"A model was fitted to {len(feedback):,} scores of "
        f"{samples.MARKET.workers} simulated workers.",
        f"A marketplace would show {average:.1f} stars for {worker}, whatever the job:",
        "",
        Table(("category", "tasks there", "plain average", "predicted", "90% interval"), rows),
    )


def _most_uneven(feedback: list[Feedback]) -> str:
    """Of the workers with a few scores in two fields, the one whose fields differ most."""
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in feedback:
        if isinstance(row.score, float):
            scores[row.worker][row.category.partition("/")[0]].append(row.score)

    def unevenness(worker: str) -> float:
        means = [fmean(field) for field in scores[worker].values() if 4 <= len(field) <= 8]
        return max(means, default=0) - min(means, default=0)

    return max(scores, key=unevenness)


def _geo(client: Client) -> Shown:
    report = client.geo.import_ratings(samples.city_pages())
    town = next(city for city in samples.cities() if city.name == _BACKED_TOWN)
    before = client.geo.query(*PARIS, _RADIUS_KM, limit=4)
    receipts = {
        user: client.geo.rate(user, town.url, town.lat, town.lon, bid)
        for user, bid in _VOTES.items()
    }
    after = client.geo.query(*PARIS, _RADIUS_KM, limit=4)
    bonuses = list(client.geo.pay_bonuses(close_current=True))
    columns = "score", "title", "distance_km"
    return Shown(
        {"ranking_before": list(before), "ranking_after": list(after), "bonuses": bonuses},
        "2. Geo: credits decide what is worth seeing nearby",
        "",
        f"{report.added:,} real cities (GeoNames, CC BY 4.0) were imported as pages.",
        f"The best within {_RADIUS_KM} km of Paris:",
        "",
        table_of(before, *columns),
        "",
        *(
            f"{user} bids {_VOTES[user]} on {town.name}"
            f"{', as its first backer here,' if receipt.contributed else ''}"
            f" and has {receipt.budget} credits left."
            for user, receipt in receipts.items()
        ),
        "",
        table_of(after, *columns),
        "",
        *(
            f"The period ends. {bonus.title} drew the most in area {bonus.area}, so {bonus.user} "
            f"earns {bonus.amount} and now has {client.geo.account(bonus.user).budget}."
            for bonus in bonuses
        ),
    )
