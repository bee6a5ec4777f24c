import csv
import io
import re
import subprocess
import sys
from contextlib import nullcontext
from statistics import fmean

import pytest
from playwright.sync_api import expect

from annotation.campaigns.models import Campaign, Role
from annotation.judging.models import Judgment
from annotation.summaries.models import Summary
from duclab.cli import main
from evaluation.exporting import Results
from evaluation.findings import report
from evaluation.findings.pages import PAGES, pages_of
from evaluation.scoring import score_campaign
from tests.browser import assert_accessible
from tests.factories import MemberFactory, SummaryFactory
from tests.folders import FOLDER, imported
from tests.releases import RIVAL_NAME, release


def rows_in(response):
    return list(csv.DictReader(io.StringIO(response.text)))


def test_a_participant_gets_the_findings_of_a_release_and_no_more(
    contest, organizer, participant, assessor, client_of, monkeypatch
):
    monkeypatch.setattr(report, "picture", lambda plot, extension: b"")
    contest.summarizers.filter(is_human=True).update(name="Planted assessor")
    release(organizer)
    live, released = f"/c/{contest.slug}/results/", f"/c/{contest.slug}/results/released/1/"
    files = ["report/", *(f"findings/leaderboard/leaderboard-rouge-2-r.{each}" for each in ("csv", "svg"))]
    paths = [*files, *(f"findings/{page.slug}/" for page in pages_of(1))]
    own, team, judge = map(client_of, (organizer, participant, assessor))
    for path in paths:
        # The organizer goes first, so that anything kept for them could leak.
        assert RIVAL_NAME in own.get(released + path).text or path == "findings/measures/"
        response = team.get(released + path)
        assert response.status_code == 200
        assert "Planted" not in response.text
        assert team.get(live + path).status_code == judge.get(released + path).status_code == 403
    for page in PAGES:
        if page.fingerprint:
            assert team.get(f"{released}findings/{page.slug}/").status_code == 404
            assert page.title not in team.get(f"{released}report/").text
    assert team.get(f"{released}findings/leaderboard/leaderboard-rouge-2-r.png").status_code == 404


@pytest.mark.parametrize("measure", ["rouge-2-p", "rouge-su4-f", "pyramid-original"])
def test_every_exported_measure_has_a_leaderboard_live_and_released(contest, organizer, client_of, measure):
    release(organizer)
    values = Results(contest).summaries
    for path in ("results/", "results/released/1/"):
        url = f"/c/{contest.slug}/{path}findings/leaderboard/leaderboard-{measure}.csv?measure={measure}"
        best = next(row for row in rows_in(client_of(organizer).get(url)) if row["Rank"])
        own = [
            each[measure] for key, each in values.items() if key[1] == best["Summarizer"].split()[0] and measure in each
        ]
        assert float(best["Mean"]) == pytest.approx(fmean(own))


def test_nothing_stale_is_shown(organizer, client_of, tmp_path, django_assert_max_num_queries):
    campaign = imported(organizer.campaign.slug, tmp_path, FOLDER)
    score_campaign(campaign)
    client, url = client_of(organizer), f"/c/{campaign.slug}/results/findings/leaderboard/"
    with django_assert_max_num_queries(35):
        page = client.get(url, {"measure": "content"}).text
    table = url + re.search(r'href="(leaderboard-content.csv[^"]+)"', page)[1].replace("&amp;", "&")
    before = client.get(table)
    assert (rows_in(before)[0]["Mean"], "immutable" in before["Cache-Control"]) == ("4.5", True)
    Judgment.objects.filter(score=5).update(score=2)
    after = client.get(table)
    assert (rows_in(after)[0]["Mean"], after["Cache-Control"]) == ("3.0", "no-store")

    assert "ROUGE-2 recall" in client.get(url).text
    SummaryFactory(topic=Summary.objects.first().topic)
    page = client.get(url).text
    assert "ROUGE-2 recall" not in page
    assert "not shown yet: ROUGE" in page


def test_an_empty_campaign_explains_itself(organizer, client_of):
    client, url = client_of(organizer), f"/c/{organizer.campaign.slug}/results/"
    for path in "report/", *(f"findings/{page.slug}/" for page in pages_of(1)):
        assert "Too little data" in client.get(url + path).text


def test_realsumm_gives_the_known_correlations(db, shared_data, client_of):
    campaign = imported("realsumm", shared_data / "realsumm")
    score_campaign(campaign)
    client = client_of(MemberFactory(campaign=campaign, role=Role.ORGANIZER))
    page = client.get("/c/realsumm/results/findings/measures/?measure=rouge-1-r").text
    pearsons = re.findall(r"ROUGE-1 recall</bdi></th><td><bdi>Pyramid, modified.*?>25<.*?>50<.*?>(0\.\d+)<", page)
    assert pearsons == ["0.883", "0.544"]


def test_slow_intervals_follow_the_page_and_are_in_every_download(contest, organizer, client_of, monkeypatch):
    monkeypatch.setattr("evaluation.findings.measures.QUICK_TO_RESAMPLE", 0)
    monkeypatch.setattr("evaluation.findings.pairs.Pair.can_resample", True)
    score_campaign(contest)
    client, url = client_of(organizer), f"/c/{contest.slug}/results/findings/measures/"
    assert "being worked out" in client.get(url, {"against": "rouge-1-r"}).text
    assert rows_in(client.get(f"{url}correlations-system.csv", {"against": "rouge-1-r"}))[0]["Pearson, 95%, low"]
    assert "being worked out" not in client.get(url, {"against": "rouge-1-r"}).text


def test_the_command_writes_one_file_with_scores_computed_afresh(db, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("duclab.commands.report.installation", nullcontext)
    imported("trial", tmp_path / "trial", FOLDER)
    assert main(["report", "trial", str(tmp_path)]) == 1
    assert "name a file" in capsys.readouterr().err
    assert main(["report", "trial", str(tmp_path / "report.html")]) == 0
    html = (tmp_path / "report.html").read_text()
    assert all(page.title in html for page in PAGES if page.tab)
    assert "Leaderboard: <bdi>ROUGE-SU4 recall" in html
    assert {address[:5].rstrip("1") for address in re.findall(r'(?:src|href)="([^"]*)', html)} == {"data:", "#sect"}
    assert "@import" not in html

    campaign = Campaign.objects.get()
    score_campaign(campaign, ["pyramid-auto"])
    SummaryFactory(topic=campaign.topics.first())
    assert main(["report", "trial", str(tmp_path / "report.html")]) == 0
    for said in (capsys.readouterr().out, (tmp_path / "report.html").read_text()):
        assert "left out: Automatic pyramids" in said


def test_the_pages_need_neither_scipy_nor_matplotlib(duclab):
    modules = [page.build.rpartition(".")[0] for page in pages_of(1)]
    code = f"import django, sys; django.setup(); import {', '.join(modules)}; print(*sys.modules)"
    environment = {**duclab.environment, "DJANGO_SETTINGS_MODULE": "duclab.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()
    assert not {"scipy", "matplotlib"} & set(loaded)


def test_an_organizer_walks_through_the_findings_in_a_browser(page_of, contest, organizer, monkeypatch):
    monkeypatch.setattr("evaluation.findings.measures.QUICK_TO_RESAMPLE", 0)
    score_campaign(contest)
    page = page_of(organizer)

    def check(title):
        expect(page.get_by_role("heading", level=2)).to_contain_text(title)
        page.wait_for_load_state()
        assert page.locator(".findings-plot").evaluate_all("all => all.length && all.every(each => each.naturalWidth)")

    page.goto(f"/c/{contest.slug}/results/")
    page.get_by_role("link", name="Findings").click()
    page.get_by_label("Measure").select_option("ROUGE-SU4 recall")
    page.get_by_role("button", name="Show").click()
    check("Leaderboard: ROUGE-SU4 recall")
    with page.expect_download() as download:
        page.get_by_role("link", name="Means and groups as PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    page.get_by_role("link", name="Two systems").click()
    check("on ROUGE-SU4 recall")
    page.get_by_role("link", name="D103C").last.click()
    expect(page.locator("#texts h3")).to_contain_text("D103C")
    expect(page.locator("#texts mark").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Topics and systems").click()
    page.get_by_role("link", name="D102B").click()
    check("Topic: D102B")
    page.get_by_role("link", name="Measures").click()
    check("How far the measures agree")
    expect(page.locator("#table-correlations-summary")).to_contain_text("for the chosen pair")
    expect(page.get_by_text("being worked out")).to_have_count(0)
    assert_accessible(page)
