"""What groups that nobody else backs can get out of the bonuses. Nothing here is random."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from benchmarks.economy.world import city
from benchmarks.markdown import print_table
from renown.testing import services

PERIODS = 6
OPENING = 100
_MOST_AREAS = 50

Move = tuple[int, str, int, int]
"""An account, a page, a city and a bid."""


class Strategy(NamedTuple):
    name: str
    accounts: int
    moves: Callable[[list[int], Iterator[int]], Iterator[Move]]
    """One period's bids, from the accounts' budgets and a supply of empty cities."""


def _farming(bid: int) -> Callable[[list[int], Iterator[int]], Iterator[Move]]:
    def moves(budgets: list[int], empty: Iterator[int]) -> Iterator[Move]:
        for _ in range(min((budgets[0] - 1) // bid, _MOST_AREAS)):
            yield 0, "farm", next(empty), bid

    return moves


def _ring(budgets: list[int], empty: Iterator[int]) -> Iterator[Move]:
    """Each member opens an area with a page, and all share their credit among those pages."""
    members = len(budgets)
    for owner in range(members):
        place = next(empty)
        for member in (*range(owner, members), *range(owner)):
            yield member, f"ring-{owner}", place, (budgets[member] - 1) // members


def _crowd(budgets: list[int], empty: Iterator[int]) -> Iterator[Move]:
    for account, budget in enumerate(budgets):
        yield account, "pushed", 0, budget - 1


STRATEGIES = (
    Strategy("Farm empty areas, 1 credit each", 1, _farming(1)),
    Strategy("Farm empty areas, 2 credits each", 1, _farming(2)),
    Strategy("A ring that backs its own pages", 10, _ring),
    Strategy("New accounts that push one page", 20, _crowd),
)


def report(seeds: list[int]) -> None:
    header = "Strategy", "Cap", "Accounts", "Score bought", "Net credit", "Score per credit lost"
    print_table(header, (row for cap in (50, 0) for row in rows(cap)))


def rows(cap_percent: int) -> Iterator[list[str]]:
    rules = {"opening_budget": OPENING, "bonus_cap_percent": cap_percent}
    with services("geo", pay_on_schedule=False, reputation_link=False, **rules) as running:
        geo, empty = running.client.geo, count(1)
        for number, (name, accounts, moves) in enumerate(STRATEGIES):
            users = [f"{number}/{account}" for account in range(accounts)]
            for _ in range(PERIODS):
                for account, page, place, bid in moves(
                    [geo.account(u).budget for u in users], empty
                ):
                    if bid > 0:
                        geo.rate(users[account], f"https://example.org/{page}", *city(place), bid)
                geo.pay_bonuses(close_current=True)
            score = sum(item.score for item in geo.query(0, 0, 50_000, users=users))
            net = sum(geo.account(user).budget - OPENING for user in users)
            price = f"{score / -net:.2f}" if net < 0 else "prints credit"
            cap = f"{cap_percent}%" if cap_percent else "off"
            yield [name, cap, str(accounts), f"{score:,}", f"{net:+,}", price]
