"""The RPCs that fit, evaluate, inspect and choose models."""

from dataclasses import asdict, replace

from renown.calls import each
from renown.reputation.v1 import evaluation_pb2, models_pb2
from renown.reputation.v1 import reputation_pb2 as pb
from reputation_service import evaluating
from reputation_service.handlers import inputs
from reputation_service.model.interface import Validation
from reputation_service.predicting.catalogue import Catalogue
from reputation_service.refitting import Refitter
from reputation_service.store import markets, models
from reputation_service.store.markets import Market
from service_kit import checks, paging
from service_kit.access import Caller
from service_kit.blueprint import Resources
from service_kit.clock import to_timestamp
from service_kit.lanes import Lane

_BUSIEST_CATEGORIES = 20


class ModelHandlers:
    def __init__(self, resources: Resources, catalogue: Catalogue, refitter: Refitter) -> None:
        self._database, self._workers = resources.database, resources.workers
        self._catalogue, self._refitter = catalogue, refitter
        self._evaluations = Lane("evaluations")

    def refit(self, request: pb.RefitRequest, caller: Caller) -> pb.RefitResponse:
        market = markets.get(self._database, inputs.market_name(request))
        recipe = inputs.recipe(request, market.scale)
        version = self._refitter.refit(market.name, recipe, caller.ticket(request))
        return pb.RefitResponse(model=self._chosen(market.name, version))

    def roll_back(self, request: pb.RollBackRequest, caller: Caller) -> pb.RollBackResponse:
        name = inputs.market_name(request)
        asked = request.version if request.HasField("version") else None
        version = self._refitter.roll_back(name, asked, caller.ticket(request))
        return pb.RollBackResponse(model=self._chosen(name, version))

    def list_models(self, request: pb.ListModelsRequest, caller: Caller) -> pb.ListModelsResponse:
        (below,), limit = paging.cursor_of(request, int) or (None,), paging.limit_of(request)
        with self._database.snapshot() as reader:
            market = markets.get(reader, inputs.market_name(request))
            found = models.listed(reader, market.id, below, limit + 1)
        page, token = paging.cut(request, found, lambda last: (last.number,))
        listed = [_model(market, version) for version in page]
        return pb.ListModelsResponse(models=listed, next_page_token=token)

    def get_model(self, request: pb.GetModelRequest, caller: Caller) -> pb.GetModelResponse:
        checks.at_most("transfer_between", request.transfer_between, inputs.MAX_TRANSFER_CATEGORIES)
        asked = dict.fromkeys(each("transfer_between", request.transfer_between, inputs.category))
        self._catalogue.catch_up()
        market = markets.get(self._database, inputs.market_name(request))
        number = request.version if request.HasField("version") else market.live_version
        version = models.get(self._database, market, number)
        model = self._catalogue.model(market, number)
        fitted = model.describe().categories
        with_equations = replace(version.summary, settings=model.describe().settings)
        page, token = paging.sliced(request, fitted)
        paths = list(asked) or [category.path for category in fitted[:_BUSIEST_CATEGORIES]]
        matrix = model.transfer(paths).tolist() if paths else []
        return pb.GetModelResponse(
            model=_model(market, replace(version, summary=with_equations)),
            categories=[
                models_pb2.Category(
                    **asdict(replace(row, average=market.scale.from_unit(row.average)))
                )
                for row in page
            ],
            next_page_token=token,
            transfer=models_pb2.Transfer(
                categories=paths,
                rows=[
                    models_pb2.TransferRow(category=path, coefficients=row)
                    for path, row in zip(paths, matrix, strict=True)
                ],
            ),
        )

    def evaluate(self, request: pb.EvaluateRequest, caller: Caller) -> pb.EvaluateResponse:
        market = markets.get(self._database, inputs.market_name(request))
        settings, store = inputs.evaluation(request, market.scale), self._database.store
        with self._evaluations.turn():
            found = self._workers.run(evaluating.evaluate, store, market.name, settings)
        return pb.EvaluateResponse(evaluation=evaluation_pb2.Evaluation(**asdict(found)))

    def _chosen(self, name: str, version: int) -> models_pb2.Model:
        market = self._catalogue.live(name).market  # Loads the model, so that no prediction has to.
        return _model(market, models.get(self._database, market, version))


def _model(market: Market, version: models.Version) -> models_pb2.Model:
    summary, settings = version.summary, dict(version.summary.settings)
    if "threshold" in settings:
        settings["threshold"] = round(market.scale.from_unit(settings["threshold"]), 12)
    model = models_pb2.Model(
        version=version.number,
        method=f"METHOD_{summary.recipe.method.upper()}",
        live=version.number == market.live_version,
        automatic=version.automatic,
        promoted=version.promoted,
        fitted_at=None if version.fitted_us is None else to_timestamp(version.fitted_us),
        feedback_count=summary.rows,
        worker_count=summary.workers,
        category_count=summary.categories,
        validation=_validation(summary.validation) if summary.validation else None,
    )
    model.settings.update(settings)
    if compared := summary.comparison:
        model.comparison.CopyFrom(
            models_pb2.Comparison(
                previous_version=summary.previous_version,
                current=_validation(compared.current),
                previous=_validation(compared.previous),
                on_new_feedback=compared.on_new_feedback,
            )
        )
    return model


def _validation(validation: Validation) -> models_pb2.Validation:
    return models_pb2.Validation(**asdict(validation), improvement=validation.improvement)
