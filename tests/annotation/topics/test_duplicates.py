from annotation.topics.duplicates import MOST_TWINS, near_duplicates
from tests.annotation.topics.stories import story


def test_edited_and_shortened_copies_are_found_closest_first():
    words = story(1, 300).split()
    edited = [word if n % 20 else "changed" for n, word in enumerate(words)]
    texts = {1: " ".join(words), 2: " ".join(edited), 3: ", ".join(words[:100]).upper(), 4: story(2, 300)}
    # Text 2 shares 80 of 97 phrases with text 3, and 242 of 299 with text 1.
    assert near_duplicates(texts) == {1: [3, 2], 2: [3, 1], 3: [1, 2]}


def test_a_shared_paragraph_makes_no_duplicate():
    assert near_duplicates({1: story(1, 200) + story(9, 60), 2: story(2, 200) + story(9, 60)}) == {}


def test_empty_and_tiny_texts():
    assert near_duplicates({}) == {}
    assert near_duplicates({1: "", 2: "..."}) == {}
    assert near_duplicates({1: "", 2: "No ferry", 3: "no ferry!", 4: "No bus"}) == {2: [3], 3: [2]}


def test_the_list_of_twins_is_bounded():
    assert {len(twins) for twins in near_duplicates(dict.fromkeys(range(40), story(1))).values()} == {MOST_TWINS}
