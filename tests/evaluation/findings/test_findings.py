"""What each page finds, on editions made in memory."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from defusedxml import ElementTree
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from matplotlib.figure import Figure
from scipy import stats

from annotation.campaigns.models import Campaign
from annotation.summaries.models import Summarizer
from annotation.topics.models import Topic
from evaluation.findings.drawing import picture
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.keeping import built
from evaluation.findings.lighting import lit_pieces
from evaluation.findings.naming import kind_of
from evaluation.findings.pages import pages_of
from evaluation.findings.tables import as_csv, html_rows
from evaluation.results.details import TopicDetails
from evaluation.results.editions import Edition
from evaluation.table import AUTOMATIC, Column

PAGES = {page.slug: page for page in pages_of(1)}
COLUMNS = [Column("rouge-2-r", "Recall", "ROUGE-2", 5), Column("content", "Responsiveness", "Content", 2)]
HOSTILE = "=$\\x{$ <b>\x01 要約"
pytestmark = pytest.mark.filterwarnings("ignore:Glyph")


def edition_of(rouge, content):
    """The rows are two humans, the lead baseline and then systems."""
    kinds = [{"code": "A", "is_human": True}, {"code": "B", "is_human": True}, {"code": "1", "system": "lead"}]
    kinds += [{"code": str(code), "name": HOSTILE * (code == 2)} for code in range(2, len(rouge) - 1)]
    topics = [
        Topic(pk=pk, key=f"T{pk}", identifier=f"T{pk}", granularity=("general", "specific")[pk % 2])
        for pk in range(rouge.shape[1])
    ]
    scores = {
        column.measure: {(topic, pk): value for (pk, topic), value in np.ndenumerate(values) if not np.isnan(value)}
        for column, values in zip(COLUMNS, (rouge, content), strict=True)
    }
    summarizers = [Summarizer(pk=pk, **kind) for pk, kind in enumerate(kinds)]
    references = {each.pk: 9 if each.pk < 6 else 4 for each in topics}
    return Edition("/r/", COLUMNS, topics, summarizers, lambda topic: TopicDetails(), references, scores)


@pytest.fixture
def scores():
    random, quality = np.random.default_rng(0), np.array([5, 7, 1, 4, 3.5, 3, 2, 2])[:, None]
    return (quality + random.normal(0, 0.7, (8, 12))) / 20, (quality + random.normal(0, 1, (8, 12))).round().clip(1, 5)


def found(page, scores, **query):
    return built(PAGES[page], Inquiry(Campaign(language="en"), edition_of(*scores), query))


def rows_of(finding, title):
    table = next(part for part in finding.parts if part.kind == "table" and part.title == title)
    return list(csv.DictReader(io.StringIO(as_csv(table))))


def standings(scores, **query):
    return {row["Summarizer"].split()[0]: row for row in rows_of(found("leaderboard", scores, **query), "Standings")}


def notes(finding):
    return " ".join(part.text for part in finding.parts if part.kind == "note")


def drawn(finding):
    figure = Figure(layout="constrained")
    next(part for part in finding.parts if part.kind == "plot").draw(figure)
    return figure


def legend_of(figure):
    return [text.get_text() for legend in figure.legends for text in legend.texts]


def test_the_leaderboard_marks_each_kind_and_ranks_only_systems(scores):
    rows = standings(scores)
    assert [(code, row["Kind"], row["Rank"]) for code, row in rows.items() if row["Kind"] != "system"] == [
        ("B", "human", ""),
        ("A", "human", ""),
        ("1", "baseline", "6"),
    ]
    assert [rows[code]["Groups"] for code in ("B", "A", "2")] == ["", "", "A"]
    assert "A" not in rows["1"]["Groups"]
    assert float(rows["2"]["95% interval, low"]) == pytest.approx(
        stats.ttest_1samp(scores[0][3], 0).confidence_interval().low, abs=1e-6
    )
    assert "of the 15 pairs" in notes(found("leaderboard", scores))
    assert standings(scores, among="humans")["A"]["Rank"] == "2"


def test_grades_get_friedmans_test_and_both_scalings(scores):
    grades = scores[1]
    assert f"= {stats.friedmanchisquare(*grades[2:]).statistic:.2f}," in notes(
        found("leaderboard", scores, measure="content")
    )
    among_systems, among_all = (standings(scores, measure=f"content.{each}") for each in ("scaled", "scaled-all"))
    assert float(among_systems["2"]["Mean"]) == pytest.approx(stats.rankdata(grades[2:], axis=0)[1].mean())
    assert float(among_all["A"]["Mean"]) == pytest.approx(stats.rankdata(grades, axis=0)[0].mean())
    assert not {"A", "B"} & set(among_systems)


def test_topics_are_filtered_by_granularity_and_references(scores):
    row = standings(scores, granularity="specific", references="9")["2"]
    assert (row["Topics"], float(row["Mean"])) == ("3", pytest.approx(scores[0][3, [1, 3, 5]].mean()))


def test_systems_on_different_topics_are_compared_on_the_shared_ones(scores):
    scores[0][4, :4] = scores[0][5, 1:] = np.nan
    rows, said = standings(scores), notes(found("leaderboard", scores))
    assert (rows["2"]["Topics"], float(rows["2"]["Mean"])) == ("8", pytest.approx(scores[0][3, 4:].mean()))
    assert (rows["4"]["Rank"], rows["4"]["95% interval, low"]) == ("", "")
    assert re.search(r"3 lacks some.* 8 topics that they share, of 12\. Not compared.*: 4\.", said)
    assert standings(scores, among="complete")["2"]["Topics"] == "12"
    assert "8 topics that they share" in notes(found("comparison", scores, first="2", second="3"))


def test_scaled_scores_say_what_they_leave_out_of_the_chosen_topics(scores):
    scores[1][4, [0, 2]] = scores[1][5, 1:] = np.nan
    for page in "leaderboard", "comparison":
        said = notes(found(page, scores, measure="content.scaled", granularity="general"))
        assert re.search(r"3 lacks some.* 4 topics that they share, of 6\. Not compared.*: 4\.", said)
    assert "share" not in notes(found("leaderboard", scores, measure="content.scaled", granularity="specific"))
    assert found("topics", scores, measure="content.scaled").subject == "Content"


def test_topics_and_systems_orders_as_the_leaderboard_does_and_the_plots_mark_the_rest(scores):
    assert legend_of(drawn(found("topics", scores))) == ["Baseline"]
    scores[0][7, :4] = 9  # on topics that do not count, since system 3 lacks them
    scores[0][4, :4] = scores[0][3, 1:] = np.nan
    finding, ranks = found("topics", scores), standings(scores)
    rows = rows_of(finding, "Systems")
    assert [row["System"].split()[0] for row in rows] == [code for code in ranks if code.isdigit()]
    assert [(row["Topics"], row["Times best"] != "") for row in rows] == [("8", True)] * 5 + [("", False)]
    assert legend_of(drawn(finding)) == ["No score", "Baseline"]
    board = drawn(found("leaderboard", scores))
    assert "Not ranked: other topics" in legend_of(board)
    assert board.axes[0].get_xlabel() == "ROUGE-2 recall; systems on 8 topics"


def test_scores_that_never_vary_have_no_interval(scores):
    scores[1][3], scores[1][4] = 4, 3
    assert standings(scores, measure="content")["2"]["95% interval, low"] == ""
    means = rows_of(found("comparison", scores, measure="content", first="2", second="3"), "Means")
    assert [(row["Mean"], row["95% interval, high"]) for row in means] == [("4.0", ""), ("3.0", ""), ("1.0", "")]


def test_a_scatter_plot_spreads_grades_and_no_other_scores(scores):
    rouge, grades = scores[0].round(1), scores[1]
    x, y = drawn(found("measures", (rouge, grades))).axes[-1].lines[0].get_data()
    assert x.tolist() == rouge[2:].T.ravel().tolist()
    assert 0 < abs(y - grades[2:].T.ravel()).max() <= 0.25


def test_a_chosen_pair_that_shares_too_little_says_so(scores):
    scores[0][:, :6] = scores[1][:, 6:] = np.nan
    assert "These two share too few scores" in notes(found("measures", scores))


def test_a_topic_is_no_easier_for_having_had_the_best_system(scores):
    rouge = np.array([0, 0, 0.1, 0.1, 0.1, 0.1, 0.1, 0.7])[:, None] + np.arange(12) / 1000
    rouge[-1, 4:] = np.nan
    rows = rows_of(found("topics", (rouge, scores[1])), "Topics, hardest first")
    assert [row["Topic"] for row in rows] == [f"T{pk}" for pk in range(12)]
    assert float(rows[0]["Their mean"]) > float(rows[-1]["Their mean"])


def test_a_correlations_interval_holds_its_estimate_and_is_withheld_without_width(scores):
    rouge = scores[0]
    steady = np.array([5, 5, 1, 4, 3, 3, 2, 2.0])[:, None] + 0 * rouge
    for table in ("System level", "Summary level"):
        [row, *_] = rows_of(found("measures", (rouge, steady)), table)
        cells = [float(cell) for cell in list(row.values())[4:]]
        assert all(low <= value <= high for value, low, high in zip(*[iter(cells)] * 3, strict=True))
    alike = found("measures", (steady / 10, steady))
    assert list(rows_of(alike, "System level")[0].values())[4:7] == ["1.0", "", ""]
    assert "resamples do not vary" in notes(alike)


@pytest.mark.parametrize("page", ["leaderboard", "comparison", "topics", "measures"])
def test_automatic_scores_are_explained_wherever_they_are_shown(scores, page):
    edition = edition_of(*scores)
    assert "not official" not in notes(built(PAGES[page], Inquiry(Campaign(language="en"), edition)))
    edition.columns = [*COLUMNS, *AUTOMATIC]
    edition.scores["be-hm-r"] = edition.scores["rouge-2-r"]
    said = notes(built(PAGES[page], Inquiry(Campaign(language="en"), edition, {"measure": "be-hm-r"})))
    assert "not official" in said
    assert "not the one NIST used" in said


def test_a_comparison_corrects_for_every_pair_of_systems(scores):
    finding = found("comparison", scores, first="1", second="2")
    wilcoxon = rows_of(finding, "Tests")[2]
    p = stats.wilcoxon(scores[0][2], scores[0][3]).pvalue
    assert (float(wilcoxon["p"]), float(wilcoxon["Corrected p"])) == pytest.approx((p, 15 * p))
    assert wilcoxon["At 0.05"] == "Favours system 2"
    differences = [float(row["Difference"]) for row in rows_of(finding, "Scores by topic")]
    assert differences == pytest.approx(sorted(scores[0][2] - scores[0][3], reverse=True))


def test_hard_topics_and_the_pages_of_one_topic_and_one_system(scores):
    systems = scores[0][2:]
    hardest = rows_of(found("topics", scores), "Topics, hardest first")[0]
    assert hardest["Topic"] == f"T{systems.mean(0).argmin()}"
    assert float(hardest["Their mean"]) == pytest.approx(systems.mean(0).min())
    human = next(row for row in rows_of(found("topic", scores, topic="T0"), "Scores") if row["Summarizer"] == "A")
    assert float(human["Difference"]) == pytest.approx(scores[0][0, 0] - scores[0][0, 1:].mean())
    weakest = rows_of(found("system", scores, system="1"), "Topics, from its weakest")[0]
    assert float(weakest["Difference"]) == pytest.approx((systems[0] - systems[1:].mean(0)).min())
    scores[0][2] = np.nan
    assert notes(found("system", scores, system="1")) == "1 has no score for ROUGE-2 recall."


def test_correlations_leave_out_humans_and_use_shared_topics(scores):
    scores[1][3, :2] = np.nan
    row = rows_of(found("measures", scores), "System level")[0]
    expected = stats.pearsonr(*(each[2:, 2:].mean(1) for each in scores)).statistic
    assert (row["Systems"], row["Topics"], float(row["Pearson"])) == ("6", "10", pytest.approx(expected))
    assert float(row["Pearson, 95%, low"]) < expected < float(row["Pearson, 95%, high"])


def test_two_systems_have_their_summaries_pooled(scores):
    finding = found("measures", [each[:4] for each in scores])
    expected = stats.kendalltau(*(each[2:4].ravel() for each in scores)).statistic
    assert float(rows_of(finding, "All summaries pooled")[0]["Kendall"]) == pytest.approx(expected)
    assert "take 3 systems" in notes(finding)


@settings(max_examples=25)
@given(
    arrays(
        float,
        st.tuples(st.just(2), st.integers(3, 8), st.integers(1, 6)),
        elements=st.sampled_from([0, 1, 2.5, np.nan]),
    )
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_sparse_and_flat_scores_never_show_nan(scores):
    for page in PAGES:
        for measure in "rouge-2-r", "content.scaled":
            finding = found(page, scores, measure=measure)
            tables = [part for part in finding.parts if part.kind == "table"]
            assert tables or notes(finding)
            text = " ".join([notes(finding), *(as_csv(each) + html_rows(each, with_links=False) for each in tables)])
            assert not re.search(r"\b(nan|inf)\b", text)


@pytest.mark.parametrize("page", ["leaderboard", "topics", "topic", "system"])
def test_names_stay_text_in_plots_tables_and_files(scores, page):
    scores[0][4, :4] = np.nan
    parts = found(page, scores, system="2").parts
    svg = picture(next(part for part in parts if part.kind == "plot"), "svg")
    assert "=$\\x{$ <b>  要約" in "".join(ElementTree.fromstring(svg).itertext())
    table = replace(parts[-1], rows=[[HOSTILE] * len(parts[-1].headings)])
    assert "<b>" not in html_rows(table, with_links=True)
    assert as_csv(table).splitlines()[1].startswith("'=")


@pytest.mark.parametrize(
    ("text", "references", "size", "language", "expected"),
    [
        (
            "Red ferries sank, and a mill shut.",
            ["red ferries", "SANK AND"],
            2,
            "en",
            "[Red ferries] [sank, and] a mill shut.",
        ),
        ("mills closing; mills closing", ["the mill closed", "mill closed"], 2, "en", "[mills closing]; mills closing"),
        ("𝄞 old mill", ["mill, old"], 1, "en", "𝄞 [old] [mill]"),
        ("渡轮沉没了", ["旧渡轮"], 2, "zh", "[渡轮]沉没了"),
        ("", [], 2, "en", ""),
    ],
)
def test_lit_words_are_those_that_rouge_credits(text, references, size, language, expected):
    pieces = lit_pieces(text, references, size, language)
    assert "".join(f"[{piece}]" if is_lit else piece for piece, is_lit in pieces) == expected


def test_an_imported_run_is_a_baseline_by_its_name():
    runs = [Summarizer(name="NIST Baseline"), Summarizer(name="Baseline beaters", team_id=1), Summarizer(name="Other")]
    assert list(map(kind_of, runs)) == ["baseline", "system", "system"]
