import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from evaluation.rouge.arrays import round5
from evaluation.rouge.bootstrap import draws


@given(st.lists(st.floats(0, 10) | st.integers(0, 99_999).map(lambda n: (n + 0.5) / 1e5)))
def test_rounding_is_that_of_printf(values):
    assert round5(np.array(values, float)).tolist() == [float(f"{value:.5f}") for value in values]


def test_draws_are_those_of_drand48():
    assert next(draws(10, 2))[:5].T.tolist() == [[1, 7, 0, 8, 5], [0, 4, 8, 3, 5]]
