import csv
import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.campaigns.models import Campaign
from annotation.formats.ducview import read_pyramid
from annotation.formats.errors import FormatError
from annotation.formats.records import ContributorRecord, MarkRecord, PyramidRecord, PyramidText, ScuRecord
from annotation.pyramids.exporting import frozen_work, pyramid_files
from annotation.pyramids.importing import store_peer_marks, store_pyramid
from annotation.pyramids.models import PeerAnnotation, Pyramid
from annotation.summaries.actions import NewText, fill_left_out_topics, store_summaries, withdraw_summaries
from duclab.transfer.exporting import export_campaign
from duclab.transfer.folder import write_folder
from duclab.transfer.importing import import_paths
from evaluation.pyramids.scores import compute
from tests.annotation.pyramids.making import (
    PEER,
    annotate,
    peer_record,
    pyramid_record,
    references_of,
    topic_with_pyramid,
    topic_with_references,
    url,
)
from tests.factories import CampaignFactory, MemberFactory, SummaryFactory


def named_scores(campaign):
    keys, codes = dict(campaign.topics.values_list("pk", "key")), dict(campaign.summarizers.values_list("pk", "code"))
    return {
        (measure, keys[topic], codes[summarizer]): value
        for measure, scores in compute(campaign).items()
        for (topic, summarizer), value in scores.items()
    }


def assert_survives_export_and_import(campaign, folder):
    write_folder(folder, export_campaign(campaign).files())
    import_paths(f"{campaign.slug}-copy", [folder])
    copy = Campaign.objects.get(slug=f"{campaign.slug}-copy")
    assert pyramid_files(frozen_work(copy)) == pyramid_files(frozen_work(campaign))
    assert named_scores(copy) == named_scores(campaign)


def imported(*paths):
    import_paths("imported", list(paths))
    return Campaign.objects.get(slug="imported")


def test_the_same_again_adds_nothing(campaign, assessor, other_assessor):
    topic = topic_with_pyramid(campaign)
    peer = SummaryFactory(topic=topic, text=PEER)
    assert not store_pyramid(topic, pyramid_record(topic), references_of(topic))
    annotators = [assessor, assessor, other_assessor, None]
    assert [annotate(peer, (3, "Tickets"), by=each) for each in annotators] == [1, 0, 1, 0]
    with pytest.raises(FormatError, match="already has other marks by Assessor"):
        annotate(peer, (4, "Tickets"), by=assessor)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"weight": 2}, "SCU 1 has weight 2 here and 3"),
        ({"uid": 9}, "SCU 1 is only in the stored one"),
        ({"label": "Other"}, "SCU 1 is “Other” here"),
    ],
)
def test_another_pyramid_is_refused_alone_and_inside_an_annotation(campaign, changes, cause):
    topic = topic_with_pyramid(campaign)
    peer, record = SummaryFactory(topic=topic, text=PEER), pyramid_record(topic)
    other = replace(record, scus=(replace(record.scus[0], **changes), *record.scus[1:]))
    with pytest.raises(FormatError, match=cause):
        store_pyramid(topic, other, references_of(topic))
    with pytest.raises(FormatError, match=cause):
        store_peer_marks([(replace(peer_record(peer), pyramid=other), peer, None)])


def test_an_unknown_scu_or_a_missing_pyramid_stores_nothing(campaign):
    good, bad = (SummaryFactory(topic=topic, text=PEER) for topic in [topic_with_pyramid(campaign)] * 2)
    with pytest.raises(FormatError, match="has no SCU 6"):
        store_peer_marks([(peer_record(good, (1, "boat")), good, None), (peer_record(bad, (6, "boat")), bad, None)])
    with pytest.raises(FormatError, match="has no frozen pyramid"):
        annotate(SummaryFactory(topic=topic_with_references(campaign)))
    assert not PeerAnnotation.objects.exists()


def test_every_kind_of_annotation_survives_export_and_import(campaign, assessor, other_assessor, tmp_path):
    with_spans, without = topic_with_pyramid(campaign), topic_with_references(campaign)
    scus = tuple(replace(scu, contributors=()) for scu in pyramid_record(without).scus)
    store_pyramid(
        without, PyramidRecord(topic=without.identifier, scus=(*scus, ScuRecord(uid=9, label="=1", weight=0))), []
    )
    topic_with_pyramid(campaign, "building")
    twice, checked, _ = (SummaryFactory(topic=with_spans, text=text) for text in (PEER, PEER, ""))
    annotate(twice, (1, "boat"), (1, "sails"), (None, "The mayor"), by=assessor)
    annotate(twice, (3, "Tickets"), by=MemberFactory(campaign=campaign, code="../Émile"))
    annotate(checked, (2, ""), by=other_assessor, has_spans=False)
    annotate(SummaryFactory(topic=without, summarizer=twice.summarizer), (9, ""), (4, ""), has_spans=False)
    fill_left_out_topics(campaign)

    files = pyramid_files(frozen_work(campaign))
    assert sorted(name.rpartition(".")[2] for name in files) == ["csv", "csv", "jsonl", "pan", "pan", "pan", "pyr"]
    assert not any("/" in name for name in files)
    assert json.loads(files["nuggets.jsonl"].splitlines()[0])["nuggets"][0]["text"] == "The ferry stopped"
    assert_survives_export_and_import(campaign, tmp_path)


@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_pyramid_is_exported_on_its_own_copy_of_a_withdrawn_reference(campaign, is_replaced):
    topic = topic_with_pyramid(campaign)
    annotate(SummaryFactory(topic=topic, text=PEER), (3, "Tickets"))
    reference, before = references_of(topic)[0], pyramid_files(frozen_work(campaign))
    withdraw_summaries([reference], None, voiding=True)
    store_summaries([NewText(topic, reference.summarizer, "Another text.", is_reference=True)] * is_replaced, None)
    assert pyramid_files(frozen_work(campaign)) == before


@st.composite
def pyramids_with_marks(draw):
    words = st.lists(
        st.sampled_from(["a", "é́", "😀", "&amp;", "<", '"', "\n", " ", "\t", "\n---\n", "]]>"]), max_size=8
    )
    texts = draw(st.lists(words.map(lambda each: f"x{''.join(each)}"), min_size=2, max_size=4))

    def parts(text):
        edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=4, unique=True).map(sorted)
        return edges.map(lambda each: tuple(zip(each[::2], each[1::2], strict=False)))

    peer, scus = texts.pop(), []
    for uid in draw(st.sets(st.integers(1, 99), min_size=1, max_size=4)):
        places = draw(st.lists(st.integers(0, len(texts) - 1), min_size=1, max_size=3))
        contributors = tuple(ContributorRecord(reference=at, parts=draw(parts(texts[at]))) for at in places)
        label, comment = "".join(draw(words)), "".join(draw(words))
        scus.append(
            ScuRecord(uid=uid, label=label, comment=comment, weight=len(set(places)), contributors=contributors)
        )
    units = st.builds(MarkRecord, scu=st.sampled_from([None, *(scu.uid for scu in scus)]), parts=parts(peer))
    return texts, tuple(scus), peer, tuple(draw(st.lists(units, max_size=4)))


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(pyramids_with_marks())
def test_export_then_import_changes_nothing(db, tmp_path_factory, drawn):
    texts, scus, peer_text, marks = drawn
    topic = topic_with_references(CampaignFactory(language="fr"), texts)
    references = tuple(PyramidText(summarizer="", text=text) for text in texts)
    store_pyramid(topic, PyramidRecord(topic=topic.key, scus=scus, references=references), references_of(topic))
    peer = SummaryFactory(topic=topic, text=peer_text)
    store_peer_marks([(replace(peer_record(peer), marks=marks), peer, None)])
    assert_survives_export_and_import(topic.campaign, tmp_path_factory.mktemp("export"))


def test_nist_style_gives_its_known_scores(db, shared_data, tmp_path):
    campaign = imported(shared_data / "nist-style")
    scores = named_scores(campaign)
    rows = list(csv.DictReader((shared_data / "nist-style.pyramid-scores.csv").read_text().splitlines()))
    for measure in ("modified", "original"):
        found = {code: f"{value:.4f}" for (name, _, code), value in scores.items() if name == f"pyramid-{measure}"}
        assert found == {row["summarizer"]: row[measure] for row in rows}
    assert_survives_export_and_import(campaign, tmp_path)


def test_real_ducview_pyramids_keep_every_scu_weight_and_span(db, shared_data, client_of):
    def content(record):
        texts = [reference.text for reference in record.references]
        return {
            scu.uid: (scu.label, scu.weight, sorted((texts[c.reference], c.parts) for c in scu.contributors))
            for scu in record.scus
        }

    campaign = imported(shared_data / "ducview")
    files, client = pyramid_files(frozen_work(campaign)), client_of(MemberFactory(campaign=campaign, role="organizer"))
    assert Pyramid.objects.count() == 3
    for topic in campaign.topics.all():
        name = f"{topic.key}.pyr"
        original, _ = read_pyramid(name, (shared_data / "ducview" / name).read_text())
        assert content(read_pyramid(name, files[name])[0]) == content(original)
        items = client.get(url("pyramid", topic)).context["data"]["pyramid"]["items"].values()
        assert sum(item["kind"] == "scu" for item in items) == len(original.scus)


def test_realsumm_scores_are_the_share_of_scus_present(db, shared_data):
    verdicts = {}
    for row in csv.DictReader((shared_data / "realsumm/pyramids/presence.csv").read_text().splitlines()):
        verdicts.setdefault(("pyramid-modified", row["topic"][:-1], row["summarizer"]), []).append(int(row["present"]))
    expected = {key: sum(present) / len(present) for key, present in verdicts.items()}
    assert named_scores(imported(shared_data / "realsumm")) == pytest.approx(expected)
