"""The RPCs that write, list and erase feedback."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from renown.errors import InvalidArgument
from renown.reputation.v1 import feedback_pb2
from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service.handlers import inputs
from reputation_service.scale import Scale
from reputation_service.store import erasing, importing, listing, markets, recording
from reputation_service.store.recording import Submission
from reputation_service.store.schema import TABLES_WITH_NAMES
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.blueprint import Resources
from service_kit.clock import set_time
from service_kit.imports import Checked, assigned_id, spooled
from service_kit.lanes import Lane
from service_kit.pending import Imports
from service_kit.storage.connection import Row
from service_kit.storage.writer import Transaction
from service_kit.tickets import Outcome

Listing = TypeVar("Listing", pb.ListFeedbackResponse, pb.ExportFeedbackResponse)


class FeedbackHandlers:
    def __init__(self, resources: Resources, imports: Imports) -> None:
        self._database, self._scratch = resources.database, resources.scratch
        self._imports = imports
        self._import_lane, self._erasure_lane = Lane("imports", running=2), Lane("erasures")

    def record_feedback(
        self, request: pb.RecordFeedbackRequest, caller: Caller
    ) -> pb.RecordFeedbackResponse:
        name, submission = inputs.market_name(request), inputs.submission(request.feedback)

        def record(transaction: Transaction) -> Outcome:
            market = markets.ensure(transaction, name)
            inputs.check_on_scale(request.feedback, name, market.scale)
            return recording.record(transaction, market.id, [submission])

        outcome = caller.ticket(request).write(self._database, record)
        return pb.RecordFeedbackResponse(receipt=next(_receipts([submission], outcome)))

    def batch_record_feedback(
        self, request: pb.BatchRecordFeedbackRequest, caller: Caller
    ) -> pb.BatchRecordFeedbackResponse:
        name = inputs.market_name(request)
        submissions = inputs.batch("feedback", request.feedback, inputs.submission)

        def record(transaction: Transaction) -> Outcome:
            market = markets.ensure(transaction, name)
            on_scale = partial(inputs.check_on_scale, name=name, on=market.scale)
            inputs.batch("feedback", request.feedback, on_scale)
            return recording.record(transaction, market.id, submissions)

        outcome = caller.ticket(request).write(self._database, record)
        return pb.BatchRecordFeedbackResponse(receipts=_receipts(submissions, outcome))

    def import_feedback(
        self, stream: Iterator[pb.ImportFeedbackRequest], caller: Caller
    ) -> pb.ImportFeedbackResponse:
        with self._import_lane.turn():
            header = next(stream, pb.ImportFeedbackRequest())
            name, declares = inputs.market_name(header), header.HasField("scale")
            market = markets.find(self._database, name)
            scale = inputs.scale(header.scale) if declares else market.scale if market else Scale()
            if market:
                markets.check_declarable(market, scale)
            known = markets.category_paths(self._database, market.id) if market else {}
            check = partial(_imported, name=name, scale=scale, categories=set(known.values()))
            about = f"{name}\0{scale}"
            with spooled(
                chain([header], stream), self._scratch, importing.SPOOL_COLUMNS, check, about
            ) as spool:
                report = importing.store(self._imports, spool, name, scale, declares)
        return pb.ImportFeedbackResponse(report=report)

    def delete_feedback(
        self, request: pb.DeleteFeedbackRequest, caller: Caller
    ) -> pb.DeleteFeedbackResponse:
        name, feedback_id = inputs.market_name(request), checks.name("id", request.id)

        def delete(transaction: Transaction) -> Outcome:
            recording.delete(transaction, markets.get(transaction, name), feedback_id)
            return ()

        caller.ticket(request).write(self._database, delete)
        return pb.DeleteFeedbackResponse()

    def list_feedback(
        self, request: pb.ListFeedbackRequest, caller: Caller
    ) -> pb.ListFeedbackResponse:
        worker, after = checks.name("worker", request.worker), _feedback_cursor(request)
        limit = paging.limit_of(request)
        found = listing.of_worker(
            self._database, self._market_id(request), worker, after, limit + 1
        )
        return _page(request, found, pb.ListFeedbackResponse())

    def export_feedback(
        self, request: pb.ExportFeedbackRequest, caller: Caller
    ) -> pb.ExportFeedbackResponse:
        after, limit = _feedback_cursor(request), paging.limit_of(request)
        found = listing.of_market(self._database, self._market_id(request), after, limit + 1)
        return _page(request, found, pb.ExportFeedbackResponse())

    def list_workers(
        self, request: pb.ListWorkersRequest, caller: Caller
    ) -> pb.ListWorkersResponse:
        prefix = checks.text("prefix", request.prefix, checks.MAX_NAME_LENGTH)
        (after,), limit = paging.cursor_of(request, str) or ("",), paging.limit_of(request)
        market_id = self._market_id(request)
        with self._database.snapshot() as reader:
            found = listing.workers(reader, market_id, prefix, after, limit + 1)
        page, token = paging.cut(request, found, lambda last: last[:1])
        workers = [
            feedback_pb2.Worker(name=name, count=count, average=mean) for name, count, mean in page
        ]
        return pb.ListWorkersResponse(workers=workers, next_page_token=token)

    def erase_worker(
        self, request: pb.EraseWorkerRequest, caller: Caller
    ) -> pb.EraseWorkerResponse:
        worker, ticket = checks.name("worker", request.worker), caller.ticket(request)
        if request.all_markets and request.market:
            raise InvalidArgument("give market or all_markets, not both", field="all_markets")
        market_id = None if request.all_markets else self._market_id(request)
        with self._erasure_lane.turn(), self._imports.alone():
            erase = partial(erasing.erase, name=worker, market_id=market_id)
            deleted, anonymised = ticket.write(self._database, erase)
            self._database.scrub(*TABLES_WITH_NAMES)
            remaining = erasing.markets_holding(self._database, worker).values()
        return pb.EraseWorkerResponse(
            deleted=deleted, anonymised=anonymised, remaining_markets=remaining
        )

    def _market_id(self, request: Any) -> int:
        return markets.get(self._database, inputs.market_name(request)).id


def _imported(row: feedback_pb2.Feedback, name: str, scale: Scale, categories: set[str]) -> Checked:
    row_id, feedback = inputs.submission(row)
    inputs.check_on_scale(row, name, scale)
    if feedback.category not in categories:
        if len(categories) >= markets.MAX_CATEGORIES:
            raise markets.too_many_categories(feedback.category)
        categories.add(feedback.category)
    return Checked(row_id, feedback, recognisable=feedback.time_us is not None)


def _receipts(
    submissions: Sequence[Submission], outcome: Outcome
) -> Iterator[feedback_pb2.Receipt]:
    for submission, effect, serial in zip(submissions, outcome[::2], outcome[1::2], strict=True):
        yield feedback_pb2.Receipt(
            id=submission.id or assigned_id(submission.key(serial)),
            outcome=f"OUTCOME_{recording.Effect(effect).name}",
        )


def _feedback_cursor(request: Any) -> paging.Cursor | None:
    return paging.cursor_of(request, int, int, int)


def _page(request: Any, found: Sequence[Row], response: Listing) -> Listing:
    """From the columns of `SELECT_STORED`, filled in place: an export spends its time here."""
    page, response.next_page_token = paging.cut(request, found, listing.cursor_after)
    add = response.feedback.add
    for worker, category, score, time_us, rater, weight, given_id, key, _, _, _ in page:
        new = add()
        new.worker, new.category, new.score, new.weight = worker, category, score, weight
        new.id = given_id or assigned_id(key)
        set_time(new.at, time_us)
        if rater:
            new.rater = rater
    return response
