import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.text.words import normalize_whitespace
from tests.summarizers.stories import cluster

STORY = "The ferry returned to the island on Monday."
MORE = "Fares will stay the same until the end of next year, the council said after a long meeting."


def texts(*paragraphs, language="en"):
    return [sentence.text for sentence in cluster(paragraphs, language=language).sentences]


@pytest.mark.parametrize(
    "dateline",
    [
        "PORT AVERLY (AP) -- ",
        "BEIJING, March 7 (Xinhua) -- ",
        "SAN JOSE, Calif. (AP) _ ",
        "WASHINGTON _ ",
        "London (CNN)",
        "(Reuters) - ",
        "SÃO PAULO - ",
        "NEW DELHI: ",
        "Paris — ",
        "MADRID, 3 mar (EFE).- ",
        "NEW YORK/LONDON, March 5 (Harbour News Service) - ",
        "PORT AVERLY, Maine, March 7, 2024 /PRNewswire/ -- ",
        "NEW YORK--(HARBOUR WIRE)--",
        "New Delhi: ",
        "UPDATE 2-",
        "МОСКВА, 4 мар - РИА Новости. ",
        "МОСКВА, 4 мар — РИА Новости. ",
        "القاهرة (رويترز) - ",
        "【東京＝共同】",
    ],
)
def test_a_dateline_goes_and_its_sentence_stays(dateline):
    assert texts(dateline + STORY, MORE) == [STORY, MORE]


@pytest.mark.parametrize(
    "sentence",
    [
        "NATO - the western alliance - met on Monday.",
        "The Associated Press (AP) reported the delay.",
        "PORT AVERLY will pay for the new engine.",
        "iPhones were banned on the bridge.",
        "Photos of the wreck were shown in court.",
        '"We sail at dawn. Bring a coat," the pilot said.',
    ],
)
def test_what_only_resembles_furniture_stays(sentence):
    assert texts(sentence, MORE) == [sentence, MORE]


@pytest.mark.parametrize(
    "furniture",
    [
        "By OUR PORTS STAFF",
        "THE FERRY IS BACK AT LAST.",
        "Photo, A ferry lies idle at the quay.",
        "The mayor (left) waves to the crowd.",
        "The mayor, pictured, waves to the crowd.",
        "The new engine (shown) is painted red.",
        "[Editor's note: This story has been changed. It gave the wrong day.]",
        "Ann Reed contributed to this report.",
        "(Reporting by Ann Reed; Editing by Bo Lind.)",
        "Sign up for our newsletter today.",
        "The pilot put it this way:",
        "and so on to the mainland.",
        "Oh dear.",
        STORY,
    ],
)
def test_headings_captions_fragments_and_repeats_go(furniture):
    assert texts(STORY, furniture, MORE) == [STORY, MORE]


def test_wrapped_lines_join_but_a_heading_above_them_does_not():
    assert texts("Ferry news\nThe ferry returned to the island on\nMonday.", MORE) == [STORY, MORE]


def test_a_repeat_is_noted_on_its_first_copy():
    first, second = cluster([STORY], ["Heading", MORE, STORY.replace(".", "!")]).sentences
    assert (first.number, first.repeated_in) == ("DOC-1", (1,))
    assert (second.number, second.paragraph, second.position, second.repeated_in) == ("DOC-2", 1, 0, ())


def test_tokenized_lower_case_news():
    text = "( cnn ) dr. reed sailed on monday . `` it is very hard , '' she said . scroll down for video ."
    assert texts(text) == ["dr. reed sailed on monday .", "`` it is very hard , '' she said ."]


def test_a_long_quotation_is_split_and_leaves_no_stray_mark():
    sentences = [f"We crossed the sound for the {nth}th time that winter in heavy seas." for nth in range(4, 9)]
    assert texts(f'"{" ".join(sentences)}"') == sentences


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
def test_a_transcript_loses_its_labels_and_noise(separator):
    turns = [
        "Project Manager: Okay , um we we need a {vocalsound} cheap remote control . Yeah .",
        "Ann Lee (Design): Mm-hmm .",
        "[00:01:02] Ann Lee: The case is, uh, only 5 mm thick.",
        "Project Manager: So if we {disfmarker}",
    ]
    sentences = cluster(separator.join(turns).split("\n\n")).sentences
    assert [(sentence.speaker, sentence.text) for sentence in sentences] == [
        ("Project Manager", "We need a cheap remote control ."),
        ("Ann Lee", "The case is only 5 mm thick."),
    ]
    assert sentences[1].original == "The case is, uh, only 5 mm thick."


@pytest.mark.parametrize(
    ("layout", "separator"),
    [("[{}] {}", "\n"), ("{}\t{}", "\n"), ("{}  0:07\n{}", "\n"), ("<v {}>{}", "\n"), ("{}: {}", " ")],
)
def test_each_layout_of_turns_gives_the_right_speaker(layout, separator):
    turns = [(("Ann Lee", "Speaker 2")[nth % 2], f"The ferry sails at {nth} in the morning.") for nth in range(8)]
    sentences = cluster([separator.join(layout.format(*turn) for turn in turns)]).sentences
    assert [(sentence.speaker, sentence.text) for sentence in sentences] == turns


def test_speech_without_labels_is_known_by_its_hesitations():
    spoken = "So uh the L_C_D_ is , you know , uh far too {disfmarker} too sm small . I - I think um it is too dim ."
    assert texts(spoken) == ["So the LCD is far too small .", "I think it is too dim ."]
    portuguese = "Era um barco com um motor e um mastro ."
    assert not cluster([portuguese], language="pt").sentences[0].is_spoken


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("fr", ["Le pont est fermé, a dit M. Durand.", "Les bacs partent à midi."]),
        ("de", ["Die Fähre fährt seit dem 19. Jahrhundert.", "Ihr Motor ist von 1990.", "Sie hat ihren 2. Kapitän."]),
    ],
)
def test_a_title_or_an_ordinal_ends_no_sentence(language, sentences):
    assert texts(" ".join(sentences), language=language) == sentences


@pytest.mark.parametrize(
    ("header", "layout", "has_names"),
    [
        (
            ["WEBVTT", "NOTE This was made by a machine that listens."],
            "00:0{0}.000 --> 00:09.000\n<v {1}>{2}</v>",
            True,
        ),
        (["WEBVTT"], "{0}\n00:00:0{0}.000 --> 00:00:09.000 align:start\n{1}: {2}", True),
        ([], "{0}\n00:00:0{0},000 --> 00:00:09,000\n<i>{2}</i>", False),
    ],
)
def test_subtitles_lose_their_times_and_sentences_run_across_cues(header, layout, has_names):
    cues = [
        ("Ann Lee", "We must find a new\nengine for"),
        ("Ann Lee", "Averly's ferry. The old one has"),
        ("Ann Lee", "failed twice this year."),
        ("Bo Lind", "Lind &amp; Holm can build one by"),
        ("Bo Lind", "March."),
    ]
    sentences = cluster([*header, *(layout.format(nth, *cue) for nth, cue in enumerate(cues))]).sentences
    assert [(each.paragraph - len(header), each.speaker, each.text) for each in sentences] == [
        (0, "Ann Lee" * has_names, "We must find a new engine for Averly's ferry."),
        (1, "Ann Lee" * has_names, "The old one has failed twice this year."),
        (3, "Bo Lind" * has_names, "Lind & Holm can build one by March."),
    ]


def test_cues_without_full_stops_do_not_become_one_sentence():
    cues = (f"00:00:01,000 --> 00:00:02,000\nand then the ferry made trip {nth} to the island" for nth in range(100))
    assert max(map(len, texts(*cues))) < 400


def test_text_without_full_stops_or_capitals_is_kept():
    turns = ["we need a cheap remote control", "the case should be made of rubber"]
    assert texts(*turns) == turns


def test_other_languages_have_their_own_sentences_stems_and_stop_words():
    assert texts("新华社北京3月7日电 渡轮周一恢复运行。NATO对此表示欢迎。", language="zh") == [
        "渡轮周一恢复运行。",
        "NATO对此表示欢迎。",
    ]
    [sentence] = cluster(["Os barcos voltaram para a ilha."], language="pt").sentences
    assert sentence.content == ("barc", "volt", "ilha")


def test_where_nothing_is_fit_everything_is_offered():
    assert texts("Photo, A ferry lies idle.") == ["Photo, A ferry lies idle."]


PIECES = [
    *"\"“”'.?…\n\xa0(—。",
    " . ",
    "A: ",
    "Bo: ",
    " the ",
    "Ferry sails home ",
    "um ",
    "(AP) -- ",
    "{gap}",
    "x" * 130,
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), max_size=4))
def test_every_sentence_is_found_in_its_paragraph(paragraphs):
    for sentence in cluster(paragraphs).sentences:
        assert sentence.tokens
        assert sentence.original in normalize_whitespace(paragraphs[sentence.paragraph])


@pytest.mark.parametrize("label", ["project manager", "Project manager", "PhD B", "Hon. Ann van Reed"])
def test_speakers_are_known_in_any_case_but_a_clause_is_none(label):
    point = "The point is this: fares will stay the same."
    sentences = cluster([f"{label}: {STORY}", f"{label}: {MORE}", point]).sentences
    assert [(sentence.speaker, sentence.text) for sentence in sentences] == [
        (label, each) for each in (STORY, MORE, point)
    ]
