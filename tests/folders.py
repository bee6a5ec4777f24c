"""A tiny campaign folder, and ways to look at folders."""

import csv
import io

from annotation.campaigns.models import Campaign
from duclab.transfer.importing import import_paths

TOPICS = """
<topic><num> d301i </num><title> The ferry </title><narr> Why did it stop? </narr>
<granularity> general </granularity><docs> N-1 N-2 </docs></topic>
<topic><num> d302i </num><title> The mill </title><docs> N-2 </docs></topic>
"""
DOCUMENTS = """
<DOC><DOCNO> N-1 </DOCNO><DATE> 2020-03-01 </DATE><TEXT><P>The ferry stopped. Its engine failed.</P></TEXT></DOC>
<DOC><DOCNO> N-2 </DOCNO><DATE> 2020-04-01 </DATE><TEXT><P>The mill paid for repairs. It took weeks.</P></TEXT></DOC>
"""
FOLDER = {
    "topics.sgml": TOPICS,
    "docs/news.sgml": DOCUMENTS,
    "models/D301.M.250.I.A": "red ferry sank fast",
    "models/D301.M.250.I.B": "red ferry left port",
    "models/D302.M.250.I.A": "old mill paid",
    "peers/D301.M.250.I.2": "red ferry sank",
    "peers/D302.M.250.I.2": "old mill shut",
    "peers/D301.M.250.I.3": "ferry left port",
    "summarizers.csv": "summarizer,name\n2,=First\n",
    "judgments.csv": "topic,summarizer,assessor,question,score\nD301,2,A,content,4\nD301,2,B,content,5\n",
}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def imported(slug, folder, files=None):
    import_paths(slug, [write_files(folder, files or {})])
    return Campaign.objects.get(slug=slug)


def scores_in(text):
    rows = csv.DictReader(io.StringIO(text))
    return {(row["topic"], row["summarizer"], row["measure"]): float(row["value"]) for row in rows}
