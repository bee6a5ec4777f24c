from datetime import date

import pytest

from summarizers.systems.interface import Cluster, Source
from summarizers.systems.running import Runner

OLD = Source("old", date(2020, 1, 1), ["An old story."])
NEW = Source("new", date(2021, 1, 1), ["The ferry is\nback today. Fares are lower.", "Crowds came."])
UNDATED = Source("undated", None, ["No date here."])


@pytest.mark.parametrize(
    ("documents", "limit", "expected"),
    [
        ([OLD, NEW, UNDATED], 250, ["The ferry is back today.", "Fares are lower.", "Crowds came."]),
        ([NEW], 8, ["The ferry is back today.", "Fares are lower."]),
        ([NEW], 7, ["The ferry is back today."]),
        ([NEW], 2, ["The ferry"]),
        ([UNDATED, Source("other", None, ["Second."])], 9, ["No date here."]),
        ([OLD, Source("blank", date(2022, 1, 1), [""])], 9, ["An old story."]),
        ([], 9, []),
    ],
)
def test_lead_opens_the_newest_document(documents, limit, expected):
    assert [line.text for line in Runner("lead").summarize(Cluster(documents, "en", limit))] == expected
