"""Agreement on which SCUs a peer expresses."""

from collections import Counter
from statistics import fmean

from django.urls import reverse

from annotation.text.phrases import counted
from evaluation.findings.assessors.grades import FEWEST_ITEMS, MOST_DISPUTES
from evaluation.findings.assessors.work import MarkedPeer, MarkedTopic
from evaluation.findings.inquiry import Inquiry
from evaluation.findings.naming import label_of
from evaluation.findings.parts import Heading, Link, Note, Part, Table, Value
from evaluation.stats.agreement import set_agreement

TITLE = "Agreement on SCU marks"
HEADINGS = [
    Heading("Topic"),
    Heading("Peers", ",d"),
    *(Heading(label, ".3f") for label in ("Mean Dice", "Mean MASI", "Alpha with Dice", "Alpha with MASI")),
]
CAPTION = (
    "Compares the sets of SCUs that two or more people found in the same peer, before any adjudication. Dice is the "
    "share of their finds that they have in common. MASI is stricter: it cuts the overlap by a third where one set "
    f"holds the other, and by two thirds where each has SCUs of its own. Alpha needs {FEWEST_ITEMS} peers of a topic "
    "whose sets are not all the same, and the first row gives its mean over such topics."
)


def agreement(topics: list[MarkedTopic]) -> list[Part]:
    if not topics:
        return [Note("No peer has been marked by two people. Give some topics’ marking to a second assessor.", TITLE)]
    found = [set_agreement([peer.scus for peer in topic.paired]) for topic in topics]
    alphas = [(each.dice_alpha, each.masi_alpha) if len(each.dice) >= FEWEST_ITEMS else (None, None) for each in found]
    rows: list[list[Value]] = [
        [topic.pyramid.row.topic.identifier, len(each.dice), fmean(each.dice), fmean(each.masi), *pair]
        for topic, each, pair in zip(topics, found, alphas, strict=True)
    ]
    dice, masi = [value for each in found for value in each.dice], [value for each in found for value in each.masi]
    known = ([alpha for alpha in column if alpha is not None] for column in zip(*alphas, strict=True))
    whole: list[Value] = ["All topics", len(dice), fmean(dice), fmean(masi)]
    whole += [fmean(column) if column else None for column in known]
    return [
        Table("mark-agreement", TITLE, CAPTION, HEADINGS, [whole, *rows] if len(rows) > 1 else rows),
        *doubt(topics),
    ]


def doubt(topics: list[MarkedTopic]) -> list[Note]:
    assisted = sum(sum(peer.were_assisted) > 1 for topic in topics for peer in topic.paired)
    text = f"In {counted(assisted, 'peer')}, two annotators were shown suggestions, which can raise their agreement."
    return [Note(text, is_caution=True)] if assisted else []


def disputed_in(peer: MarkedPeer) -> frozenset[int]:
    return frozenset.union(*peer.scus) - frozenset.intersection(*peer.scus)


def disputes(inquiry: Inquiry, topics: list[MarkedTopic], names: dict[int, str]) -> list[Part]:
    return [table for table in (disputed_peers(inquiry, topics, names), disputed_scus(topics)) if table.rows]


def disputed_peers(inquiry: Inquiry, topics: list[MarkedTopic], names: dict[int, str]) -> Table:
    authors = {each.pk: each for each in inquiry.campaign.summarizers.all()}
    peers = [(topic.pyramid.row.topic, peer) for topic in topics for peer in topic.paired if disputed_in(peer)]
    rows: list[list[Value]] = []
    for topic, peer in sorted(peers, key=lambda pair: -len(disputed_in(pair[1])))[:MOST_DISPUTES]:
        url = reverse("adjudication", args=[inquiry.campaign.slug, topic.pk, peer.summary.token])
        finds = zip(peer.annotators, peer.scus, strict=True)
        said = ", ".join(f"{names[member] if member else 'Imported'}: {len(scus)}" for member, scus in finds)
        author = Link(label_of(authors[peer.summary.summarizer_id]), url)
        rows.append([topic.identifier, author, said, len(frozenset.intersection(*peer.scus)), len(disputed_in(peer))])
    headings = [*map(Heading, ["Topic", "Peer", "SCUs found"]), Heading("Agreed", "d"), Heading("In dispute", "d")]
    caption = "The peers with most SCUs that one person found and another did not."
    return Table("disputed-peers", "Peers most in dispute", caption, headings, rows)


def disputed_scus(topics: list[MarkedTopic]) -> Table:
    rows = []
    for topic in topics:
        disputed = Counter(uid for peer in topic.paired for uid in disputed_in(peer))
        agreed = Counter(uid for peer in topic.paired for uid in frozenset.intersection(*peer.scus))
        identifier = topic.pyramid.row.topic.identifier
        scus = (scu for scu in topic.pyramid.record.scus if disputed[scu.uid])
        rows += [(identifier, scu.label, scu.weight, agreed[scu.uid], disputed[scu.uid]) for scu in scus]
    rows.sort(key=lambda row: (-row[4], -row[2]))
    headings = [Heading("Topic"), Heading("SCU"), *(Heading(each, "d") for each in ("Weight", "Agreed", "In dispute"))]
    caption = "In how many peers all found the SCU, and in how many only some did. Its label may be unclear."
    return Table("disputed-scus", "SCUs most in dispute", caption, headings, rows[:MOST_DISPUTES])
