"""The evaluation's page, made from what a real server returns."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from renown import Feedback
from renown_app.report import render
from renown_app.report.axes import Axis
from reputation_service.model.simulation import MarketSpec, simulate
from rig import Rig

MARKUP = '<script>alert("&amp;")<b onload=x>'
BLOCKS = (("tech/web", "tech/mobile"), (MARKUP, "{{ 7 * 7 }}", "日本語"))


class Page(HTMLParser):
    def __init__(self, evaluation):
        super().__init__()
        self.tags, self.attributes, self.texts = [], {}, []
        self.html = render(evaluation)
        self.feed(self.html)
        self.text = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(attributes)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def evaluation(tmp_path_factory):
    table = simulate(MarketSpec(workers=400, blocks=BLOCKS)).table
    rows = zip(table.worker, table.category, table.score.tolist(), strict=True)
    with Rig(tmp_path_factory.mktemp("data")) as rig:
        rig.reputation.import_feedback(
            Feedback(f"w{worker}", table.categories[code], score) for worker, code, score in rows
        )
        return rig.reputation.evaluate()


def test_the_page_shows_every_result(evaluation):
    page, best = Page(evaluation), evaluation.scores[0]
    assert f"pooled model predicts the next score with {best.improvement:.1%} less" in page.text
    for score in evaluation.scores:
        assert f"{score.method} {score.detail} {score.squared_error:.5f}" in page.text
    for cell in evaluation.transfer:
        assert f"{cell.source} → {cell.target}: " in page.text
    assert page.tags.count("circle") == len(evaluation.calibration) + len(evaluation.by_history)
    assert "First task in the category" in page.text


def test_the_page_runs_nothing_fetches_nothing_and_keeps_names_as_text(evaluation):
    page = Page(evaluation)
    assert not {"script", "link", "img", "image", "iframe", "a"} & set(page.tags)
    assert not {"src", "href", "onload"} & set(page.attributes)
    assert not re.search(r"url\((?!#)|@import|//", page.html)
    assert {MARKUP, "{{ 7 * 7 }}", "日本語"} <= set(page.texts)


def test_a_gain_within_its_error_is_not_claimed(evaluation):
    scores = [replace(score, improvement_standard_error=1) for score in evaluation.scores]
    assert "no method is clearly better" in Page(replace(evaluation, scores=scores)).text


@pytest.mark.parametrize("methods", [["pooled", "binomial"], ["binomial"]])
def test_a_tiny_market_of_perfect_scores_still_gets_a_page(sqlite_rig, methods):
    sqlite_rig.reputation.record_many([Feedback(f"w{k % 20}", "a", 1) for k in range(40)])
    page = Page(sqlite_rig.reputation.evaluate(methods=methods))
    assert "binomial could not be fitted" in page.text
    assert "no method is clearly better" in page.text
    assert not re.search(r"\b(nan|inf|None)\b", page.html)


def test_an_axis_has_round_ticks_and_cuts_off_great_losses():
    axis = Axis.of_gains([0.33, -0.07, -19.5])
    assert axis.ticks == (-0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4)
    assert [axis.place(axis.clamp(value), 100, 700) for value in (-19.5, 0.33)] == [100, 630]
