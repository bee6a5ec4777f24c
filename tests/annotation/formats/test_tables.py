import json

import pytest

from annotation.formats.delimited import write_csv
from annotation.formats.errors import FormatError
from annotation.formats.nist_tables import write_nist_tables
from annotation.formats.nuggets import write_nuggets
from annotation.formats.records import JudgmentRecord, MarkRecord, Notice, PyramidRecord, PyramidText, ScuRecord

HEADER = "topic,summarizer,assessor,question,score\n"


def judgment(question="content", score=3.5, summarizer="2", topic="D301", assessor="B"):
    return JudgmentRecord(topic=topic, summarizer=summarizer, assessor=assessor, question=question, score=score)


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "D301,2,B,content,3.5",
        "sep=;\r\nTopic;Summarizer;Assessor;Question;Score\r\nD301;2;B;Content;3,5\r\n;;;;\r\n",
        "Judgments, round 1\n\n\tscore\tnote\tquestion\tassessor\tsummarizer\ttopic\n\t3.5\tx\tcontent\tB\t2.0\tD301\n",
        HEADER.replace(",", ", ") + 'D301, "2", B , content, "3,5",\n' + HEADER,
    ],
)
@pytest.mark.parametrize("name", ["judgments.csv", "round 1.txt"])
def test_judgments_as_people_save_them(read, name, content):
    assert read(name, content) == [judgment()]


def test_a_blank_score_is_missing_and_reported(read):
    (notice,) = read("judgments.csv", HEADER + "D301,2,B,content,\n")
    assert isinstance(notice, Notice)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("D301,2,B,content,good", "'good' is not a number"),
        ("D301,2,B,content,nan", "'nan' is not a number"),
        ('D301,2,B,content,"1,234"', "ambiguous"),
        ("D301,2,B,content,3,5", "more cells than the header"),
        ('D301,2,"B,content,3\nD301,2,B,focus,3', "close each quote"),
        ("D301,2,B,content", "only 4 of the header's 5 cells"),
        ("Total,6,B,content,9", "row of totals"),
        ("D301,NaN,B,content,3", "summarizer is missing"),
        (",2,B,content,3", "topic is missing"),
        ("D301,a/b,B,content,3", "only letters"),
        (f"D301,{'2' * 41},B,content,3", "longer than 40"),
        (f"D301,2,{'B' * 101},content,3", "longer than 100"),
    ],
)
def test_malformed_judgments(read, row, message):
    with pytest.raises(FormatError, match=f"judgments.csv, line 3: .*{message}"):
        read("judgments.csv", f"{HEADER}\n{row}\n")


def test_a_table_known_by_name_must_have_its_columns(read):
    with pytest.raises(FormatError, match="must name the columns topic, scu, weight, label"):
        read("scus.csv", "topic,scu,label\nD301,1,x\n")


def test_a_peer_with_no_scu_present_is_still_marked(read):
    peers = read("presence.csv", "topic,summarizer,scu,present\nD301,1,1,TRUE\nD301,2,1,0\nd301i,1,2,1\nD301,2,2,0\n")
    assert [peer.marks for peer in peers] == [(MarkRecord(scu=1), MarkRecord(scu=2)), ()]


def test_a_peer_with_fewer_answers_than_the_others_is_reported(read):
    rows = "topic,summarizer,scu,present\nD301,2,1,1\nD301,3,1,1\nD301,3,2,{}\nD302,2,1,1\n"
    (notice,) = (each for each in read("presence.csv", rows.format(0)) if isinstance(each, Notice))
    assert "peer 2 of topic D301 has answers for 1 of 2 SCUs" in notice.message
    assert not any(isinstance(each, Notice) for each in read("presence.csv", rows.format(1)))


def test_rows_that_contradict_each_other_are_refused(read):
    with pytest.raises(FormatError, match="line 3: an earlier row says the opposite"):
        read("presence.csv", "topic,summarizer,scu,present\nD301,1,1,1\nD301,1,1,0\n")
    with pytest.raises(FormatError, match="line 3: an earlier row gives SCU 1"):
        read("scus.csv", "topic,scu,weight,label\nD301,1,1,a\nD301,1,1,b\n")


def test_formulas_stay_text_and_numbers_stay_numbers():
    row = ["=1", "+1", "-a", "@a", "\t=1", "a\r=1", "'Tis", -1.5, None]
    assert write_csv(["h"], [row]) == "h\n'=1,'+1,'-a,'@a,'\t=1,\"a\n=1\",'Tis,-1.5,\n"


@pytest.mark.parametrize(
    ("name", "content", "question"),
    [
        ("responsiveness.table", "Topic\n|  Selector\n|  |  |  Summarizer\n|  |\nD301\tI\tB\t2\t4\n", "content"),
        ("overall.table", "D301  I  B  2  4\n", "overall"),
        ("x.txt", "Topic\n|  |  |  Summarizer\n|  |  Quality Score\nD301\tI\tB\t2\t3\t4\n", "referential-clarity"),
    ],
)
def test_nist_tables(read, name, content, question):
    assert read(name, content) == [judgment(question, 4)]


@pytest.mark.parametrize(("row", "message"), [("D301 I B 2 6", "scale of 1 to 5"), ("D301 I B 2", "has 5 columns")])
def test_malformed_nist_tables(read, row, message):
    with pytest.raises(FormatError, match=f"content.table, line 3: .*{message}"):
        read("content.table", f"Topic\n|  Selector\n{row}\n")


def test_nist_files_hold_only_questions_on_nists_scale():
    content = [judgment(score=1), judgment(score=2, assessor="C"), judgment(score=4, topic="d302a")]
    others = [judgment(score=5, summarizer="A"), judgment("overall", 3), judgment("overall", 60), judgment("focus", 2)]
    files = write_nist_tables(content + others, {"D301": "I"})
    assert set(files) == {"content.table", "avg_content", "linguistic_quality.table"}
    assert files["avg_content"] == "A\t5.0000\n2\t2.7500\n"
    assert files["content.table"].splitlines()[6::3] == ["D301\tI\tB\t2\t1", "D302\tA\tB\t2\t4"]
    assert files["linguistic_quality.table"].splitlines()[7:] == ["D301\tI\tB\t2\t4\t2"]


def test_nuggets_are_vital_from_half_of_the_references():
    scus = (ScuRecord(uid=1, label="half", weight=2), ScuRecord(uid=2, label="less", weight=1))
    pyramid = PyramidRecord(topic="D301", scus=scus, references=(PyramidText(summarizer="", text=""),) * 4)
    nuggets = [{"text": "half", "importance": "vital"}, {"text": "less", "importance": "okay"}]
    assert json.loads(write_nuggets([pyramid], {"D301": "Why?"})) == {
        "qid": "D301",
        "query": "Why?",
        "nuggets": nuggets,
    }


@pytest.mark.parametrize("cell", ["12", "12.0", "1.20E+01"])
def test_a_summarizer_that_a_spreadsheet_took_for_a_number_keeps_its_code(read, cell):
    assert [record.code for record in read("summarizers.csv", f"summarizer,name\n{cell},Ours\n")] == ["12"]
