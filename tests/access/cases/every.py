"""Every address with a request that works, and the visitors for whom it may. `planting.py` explains their letters."""

from tests.access.cases import organizing, results, working


def all_cases(world):
    return [case for module in (organizing, working, results) for part in module.PARTS for case in part(world)]
