"""The reputation service's calls. One that names no `market` uses the default one."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Unpack

from renown.calls import Call, Mode, each, import_call, rpc
from renown.monitoring import Monitored
from renown.reputation import messages
from renown.reputation.evaluation import Evaluation
from renown.reputation.messages import Question, choice, part
from renown.reputation.types import (
    Erasure,
    Feedback,
    Market,
    Model,
    ModelDetail,
    PaperSettings,
    Prediction,
    Profile,
    Receipt,
    Worker,
)
from renown.reputation.v1 import models_pb2
from renown.reputation.v1 import reputation_pb2 as pb
from renown.results import ImportReport, Page, page_of
from renown.wire import build, decode_all, decoder, or_new_id, several, timestamp


class Reputation(Monitored[Mode]):
    """How well will this worker do in this category?"""

    @rpc
    def record(
        self,
        worker: str,
        category: str,
        score: float | Sequence[float],
        *,
        at: datetime | None = None,
        id: str | None = None,
        rater: str | None = None,
        weight: float | None = None,
        market: str | None = None,
        request_id: str | None = None,
    ) -> Call[Receipt]:
        """Stores a score, or the average of several sub-scores.

        With the `id` of earlier feedback it is a correction, which keeps that feedback's time
        unless `at` is given.
        """
        feedback = messages.feedback(Feedback(worker, category, score, at, id, rater, weight))
        request = build(
            pb.RecordFeedbackRequest,
            request_id=or_new_id(request_id),
            market=market,
            feedback=feedback,
        )
        return Call(request, part(Receipt, "receipt"))

    @rpc
    def record_many(
        self,
        feedback: Iterable[Feedback],
        *,
        market: str | None = None,
        request_id: str | None = None,
    ) -> Call[list[Receipt]]:
        """Stores up to 10,000 in order, all or nothing."""
        request = build(
            pb.BatchRecordFeedbackRequest,
            request_id=or_new_id(request_id),
            market=market,
            feedback=list(each("feedback", several("feedback", feedback), messages.feedback)),
        )
        return Call(request, lambda reply: decode_all(Receipt, reply.receipts))

    @rpc
    def import_feedback(
        self,
        rows: Iterable[Feedback],
        *,
        market: str | None = None,
        scale: tuple[float, float] | None = None,
        dry_run: bool = False,
        request_id: str | None = None,
    ) -> Call[ImportReport]:
        """Streams feedback in, all or nothing. Repeating it is safe.

        `scale` is (low, high), and is declared only if the import is stored.
        """
        header = build(pb.ImportFeedbackRequest, market=market, scale=messages.scale(scale))
        return import_call(header, rows, messages.feedback, dry_run, request_id)

    @rpc
    def delete_feedback(
        self, id: str, *, market: str | None = None, request_id: str | None = None
    ) -> Call[None]:
        """Removes one feedback. Raises `NotFound` if none has the id."""
        request = build(
            pb.DeleteFeedbackRequest, request_id=or_new_id(request_id), market=market, id=id
        )
        return Call(request, lambda reply: None)

    @rpc
    def list_feedback(
        self,
        worker: str,
        *,
        market: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Feedback]]:
        """A worker's feedback, latest first."""
        request = build(
            pb.ListFeedbackRequest, market=market, worker=worker, limit=limit, page_token=page_token
        )
        return Call(request, messages.feedback_page)

    @rpc
    def export_feedback(
        self, *, market: str | None = None, limit: int = 1000, page_token: str | None = None
    ) -> Call[Page[Feedback]]:
        """All feedback, a page at a time, as `import_feedback` reads it back."""
        request = build(pb.ExportFeedbackRequest, market=market, limit=limit, page_token=page_token)
        return Call(request, messages.feedback_page)

    @rpc
    def list_workers(
        self,
        prefix: str | None = None,
        *,
        market: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Page[Worker]]:
        """The workers who have feedback, by name."""
        request = build(
            pb.ListWorkersRequest, market=market, prefix=prefix, limit=limit, page_token=page_token
        )
        return Call(request, page_of(Worker, "workers"))

    @rpc
    def erase_worker(
        self,
        worker: str,
        *,
        market: str | None = None,
        all_markets: bool = False,
        request_id: str | None = None,
    ) -> Call[Erasure]:
        """Removes a person's feedback for good, and their name from the scores that they gave."""
        request = build(
            pb.EraseWorkerRequest,
            request_id=or_new_id(request_id),
            market=market,
            worker=worker,
            all_markets=all_markets,
        )
        return Call(request, decoder(Erasure), long=True)

    @rpc
    def predict_quality(
        self,
        worker: str,
        category: str,
        *,
        at: datetime | None = None,
        explain: bool = False,
        market: str | None = None,
    ) -> Call[Prediction]:
        """The worker's expected next score. With `at`, from feedback strictly before then."""
        request = build(
            pb.PredictQualityRequest,
            market=market,
            worker=worker,
            category=category,
            at=timestamp("at", at),
            explain=explain,
        )
        return Call(request, messages.prediction)

    @rpc
    def predict_many(
        self, questions: Iterable[Question], *, market: str | None = None
    ) -> Call[list[Prediction]]:
        """Answers up to 10,000 of (worker, category) or (worker, category, at), in order."""
        request = messages.batch_of(several("questions", questions), market)
        return Call(request, messages.predictions)

    @rpc
    def rank(
        self,
        category: str,
        workers: Iterable[str],
        *,
        by: str = "quality",
        at: datetime | None = None,
        market: str | None = None,
    ) -> Call[list[Prediction]]:
        """Up to 10,000 applicants, best first. `by="low"` ranks by the cautious bound."""
        request = build(
            pb.RankWorkersRequest,
            market=market,
            category=category,
            workers=several("workers", workers),
            by=choice("by", pb.RankBy, by),
            in_columns=True,
            at=timestamp("at", at),
        )
        return Call(request, messages.predictions)

    @rpc
    def profile(
        self,
        worker: str,
        *,
        at: datetime | None = None,
        market: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[Profile]:
        """A worker's quality in each category, with its percentile among other workers'."""
        request = build(
            pb.GetProfileRequest,
            market=market,
            worker=worker,
            at=timestamp("at", at),
            limit=limit,
            page_token=page_token,
        )
        return Call(request, decoder(Profile))

    @rpc
    def refit(
        self,
        method: str = "pooled",
        *,
        market: str | None = None,
        request_id: str | None = None,
        **settings: Unpack[PaperSettings],
    ) -> Call[Model]:
        """Fits a new model and makes it live. Its `comparison` sets it beside the last one.

        The methods "binomial" and "multinomial" take the settings of `PaperSettings`.
        """
        request = build(
            pb.RefitRequest,
            request_id=or_new_id(request_id),
            market=market,
            method=choice("method", models_pb2.Method, method),
            settings=messages.paper_settings(settings),
        )
        return Call(request, part(Model, "model"), long=True)

    @rpc
    def list_models(
        self, *, market: str | None = None, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[Model]]:
        """The fitted models, latest first."""
        request = build(pb.ListModelsRequest, market=market, limit=limit, page_token=page_token)
        return Call(request, page_of(Model, "models"))

    @rpc
    def model(
        self,
        version: int | None = None,
        *,
        transfer_between: Iterable[str] | None = None,
        market: str | None = None,
        limit: int | None = None,
        page_token: str | None = None,
    ) -> Call[ModelDetail]:
        """The live model or another, with its categories and the transfer between the busiest."""
        request = build(
            pb.GetModelRequest,
            market=market,
            version=version,
            transfer_between=several("transfer_between", transfer_between),
            limit=limit,
            page_token=page_token,
        )
        return Call(request, decoder(ModelDetail))

    @rpc
    def roll_back(
        self,
        version: int | None = None,
        *,
        market: str | None = None,
        request_id: str | None = None,
    ) -> Call[Model]:
        """Makes this version live or, if none is given, the one that the live one replaced."""
        request = build(
            pb.RollBackRequest, request_id=or_new_id(request_id), market=market, version=version
        )
        return Call(request, part(Model, "model"))

    @rpc
    def evaluate(
        self,
        *,
        split: str = "worker",
        test_share: float | None = None,
        methods: Iterable[str] | None = None,
        market: str | None = None,
        **settings: Unpack[PaperSettings],
    ) -> Call[Evaluation]:
        """Tests the methods and the usual averages on held-out workers or, by "time", scores."""
        request = build(
            pb.EvaluateRequest,
            market=market,
            split=choice("split", pb.Split, split),
            test_share=test_share,
            methods=[
                choice("methods", models_pb2.Method, name) for name in several("methods", methods)
            ],
            settings=messages.paper_settings(settings),
        )
        return Call(request, part(Evaluation, "evaluation"), long=True)

    @rpc
    def declare_market(
        self, name: str | None = None, *, low: float, high: float, request_id: str | None = None
    ) -> Call[Market]:
        """Sets a market's score scale, before its first feedback. Repeating it is safe."""
        request = build(
            pb.DeclareMarketRequest,
            request_id=or_new_id(request_id),
            market=name,
            scale=messages.scale((low, high)),
        )
        return Call(request, part(Market, "market"))

    @rpc
    def market(self, name: str | None = None) -> Call[Market]:
        """A market's scale, size and live model. Raises `NotFound` for an unknown one."""
        return Call(build(pb.GetMarketRequest, market=name), part(Market, "market"))

    @rpc
    def list_markets(
        self, *, limit: int | None = None, page_token: str | None = None
    ) -> Call[Page[Market]]:
        """The markets, by name."""
        request = build(pb.ListMarketsRequest, limit=limit, page_token=page_token)
        return Call(request, page_of(Market, "markets"))
