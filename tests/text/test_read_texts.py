import pickle

import openpyxl
import pytest

import plsa_teach as pt
from plsa_teach.messages import DataWarning

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = ["Owls hunt voles, mostly at night", "Foxes hunt; owls watch them", "狐狸在夜里寻找食物"]
A, B, C = TEXTS


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_lines_are_named_by_their_numbers(save, end, encoding):
    path = save("a.txt", end.join([A, " \u3000", B, C, ""]), encoding)
    assert pt.read_texts(path) == {"line 1": A, "line 3": B, "line 4": C}


def test_a_folder_with_stray_files_and_mixed_encodings(save, tmp_path):
    save("10.TXT", C, "gbk")
    save("2.txt", f"{A}\r\n{B}\r\n", "utf-16")
    save("week 1/notes.md", B)
    for stray in ["Desktop.ini", "Thumbs.db", ".DS_Store", "~$a.docx", "2.txt~", "__MACOSX/2.txt"]:
        save(stray, b"\x00\x81\xff")
    save(".ipynb_checkpoints/2-checkpoint.txt", A)
    expected = [("2.txt", f"{A}\n{B}"), ("10.TXT", C), ("week 1/notes.md", B)]
    assert list(pt.read_texts(tmp_path).items()) == expected


def test_files_that_are_not_read_are_named(save, tmp_path):
    save("essay.docx", b"PK")
    save("marks.csv", "id,mark")
    save("table.txt", f"id\ttext\n1\t{A}")
    with pytest.raises(ValueError, match=r"essay\.docx"):
        pt.read_texts(tmp_path)
    save("week 1/a.txt", A)
    with pytest.warns(DataWarning, match=r"essay\.docx is damaged"):
        texts = pt.read_texts(tmp_path)
    assert (texts, texts.other_columns) == ({"week 1/a.txt": A}, {"folder": ["week 1"]})
    assert list(texts.dropped.files) == ["essay.docx", "marks.csv", "table.txt"]


TABLES = {
    "plain.csv": f'id,text\n1,"{A}"\n2,{B}\n3,{C}',
    "semicolons.CSV": f'ID;Text\r\n1;{A}\r\n2;"{B}"\r\n3;{C}\r\n',
    "excel.txt": f"编号\t内容\n1\t{A}\n2\t{B}\n3\t{C}",
    "title.csv": f'Reviews,\n,\nid,text\n1,"{A}"\n,\n2,{B}\n3,{C}\n\n',
    "fenced.csv": f'```csv\nid,text\n1,"{A}"\n2,{B}\n3,{C}\n```',
    "markdown.csv": f"| id | text |\n|---|---|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |",
    "unheaded notes.csv": f'id,text,\n1,"{A}",\n2,{B},late\n3,{C},',
    "labelled title.csv": f'Exported:,today\nid,text\n1,"{A}"\n2,{B}\n3,{C}',
    "short labelled title.csv": f'Name:,Li\nid,date,text\n1,,"{A}"\n2,,{B}\n3,,{C}',
    "totals.csv": f'id,text,likes\n1,"{A}",2\n2,{B},0\n3,{C},1\n合计,,3',
    "title like a heading.csv": f'课程反馈\nid,note\n1,"{A}"\n2,{B}\n3,{C}',
    "pandas.tsv": f"\ttext\n0\t{A}\n1\t{B}\n2\t{C}",
    "pandas.txt": f"\tnote\n0\t{A}\n1\t{B}\n2\t{C}",
    "last heading missing.csv": f'text,\n"{A}",1\n{B},0\n{C},1',
    "pandas.csv": f',answer\n0,"{A}"\n1,{B}\n2,{C}',
    "other headings.tsv": f"who\twhat\tmark\nLi\t{A}\t3\nWu\t{B}\t4\nXu\t{C}\t5",
    "no header.tsv": f"{A}\t0\n{B}\t1\n{C}\t0",
    "R.txt": f'"id" "note"\n"1" 7 "{A}"\n"2" NA "{B}"\n"3" 9 "{C}"',
    "R, no row names.csv": f'"id" "note"\n7 "{A}"\n8 "{B}"\n9 "{C}"',
    "R, one column.txt": f'"x"\n"1" "{A}"\n"2" "{B}"\n"3" "{C}"',
    "one column.csv": f'text\n"{A}"\n{B}\n{C}',
    "one column, typed.csv": f"My texts\n\ntext\n{A}\n{B}\n{C}",
    "one column, under a title.csv": f"My texts\ntext\n{A}\n{B}\n{C}",
    "one column, no header.csv": f"{A}\n{B}\n{C}",
    "one column, with commas.csv": f"text\n{A}\n{B}\n{C}\n",
}


@pytest.mark.parametrize("name", TABLES)
def test_the_text_column_is_found(save, name):
    assert list(pt.read_texts(save(name, TABLES[name])).values()) == TEXTS


def test_one_typed_column_in_which_every_text_has_commas(save):
    texts = pt.read_texts(save("a.csv", f"text\n{A}\nVoles hide, and owls wait\n"))
    assert list(texts.values()) == [A, "Voles hide, and owls wait"]


def test_sentences_with_and_without_commas_are_one_column(save):
    said = [A, "Good value for the money", "Sadly, it came late"]
    assert list(pt.read_texts(save("a.csv", "\n".join(said))).values()) == said


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_table_typed_with_chinese_commas(save, name):
    assert pt.read_texts(save(name, f"编号，内容\n1，{C}")) == {"row 2": C}


def test_a_label_and_a_short_text_are_no_header(save):
    with pytest.warns(DataWarning, match="no header"):
        assert len(pt.read_texts(save("a.tsv", f"体育\t比赛很精彩，观众很多\n自然\t{C}"))) == 2


def test_an_empty_row_does_not_make_an_answer_the_header(save):
    with pytest.raises(ValueError, match="header="):
        pt.read_texts(save("a.csv", f"城市,想说的话\n\n乙,内容\n甲,{C}"))


@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_long_texts_full_of_commas_before_a_tab(save, name):
    said = [" ".join([A] * times) for times in (300, 250, 400)]
    path = save(name, "\n".join(f"{text}\t{label}" for label, text in enumerate(said)))
    assert list(pt.read_texts(path).values()) == said


def test_a_guessed_header_is_reported(save):
    with pytest.warns(DataWarning, match=r"row 1 \(note\)"):
        assert pt.read_texts(save("a.csv", f"note\n{B}\n{C}")) == {"row 2": B, "row 3": C}


def test_a_number_unlike_its_column_is_a_heading(save):
    with pytest.warns(DataWarning, match="took row 1"):
        texts = pt.read_texts(save("a.csv", f"country,2020,speech\nPeru,3,{B}\nChad,4,{C}"))
    assert texts == {"row 2": B, "row 3": C}


@pytest.mark.parametrize("content", [f",0,1\n0,5,{B}\n1,4,{C}", f"0\n{B}\n{C}"])
def test_pandas_numbers_its_columns(save, content):
    assert pt.read_texts(save("a.csv", content)) == {"row 2": B, "row 3": C}


@pytest.mark.parametrize(
    "rows",
    [
        [("匿名用户", "物流很快包装结实"), ("甲", "用了两天就坏了"), ("乙", "客服态度特别好")],
        [("差评", "浪费时间"), ("好评", "剧情非常精彩"), ("差评", "演员演技太差")],
        [("neg", "Waste of time"), ("pos", "A fine film"), ("neg", "A dull plot")],
    ],
)
def test_a_first_document_that_ends_like_a_heading(save, rows):
    with pytest.warns(DataWarning, match="has no header"):
        texts = pt.read_texts(save("a.csv", "\n".join(map(",".join, rows))))
    assert list(texts.values()) == [text for _, text in rows]


def test_few_answers_among_many_rows(save):
    said = [f"{C}{i}" if i % 100 == 1 else "" for i in range(1000)]
    assert list(pt.read_texts(save("a.csv", table(序号=range(1000), 建议=said))).values()) == said


def test_a_separator_that_the_file_declares(save):
    assert pt.read_texts(save("a.csv", f"sep=*\nid*text\n1*{A}")) == {"row 3": A}


def test_a_year_above_years_is_no_heading(save):
    assert len(pt.read_texts(save("a.csv", f"2019,Good\n2020,{B}\n2021,{C}"))) == 3


def test_a_message_that_begins_with_its_speaker_is_no_title(save):
    said = [f"小熊：{C}", f"Owl: {B}", "很好", C]
    assert list(pt.read_texts(save("a.csv", "\n".join(said))).values()) == said


@pytest.mark.parametrize("column", [None, "text"])
def test_the_row_names_of_r_have_no_heading(save, column):
    texts = pt.read_texts(save("a.tsv", f"label\ttext\n1\tbird\t{A}\n2\tfox\t{B}"), column)
    assert (list(texts.values()), texts.other_columns["label"]) == ([A, B], ["bird", "fox"])


def test_r_escapes_a_quotation_mark(save):
    texts = pt.read_texts(save("a.txt", '"text" "n"\n"1" "He said \\"no owls\\" twice" 2'))
    assert (texts, texts.other_columns["n"]) == ({"row 2": 'He said "no owls" twice'}, ["2"])


@pytest.mark.parametrize("missing", ["", "暂无", "NA", "n/a", "null", "\\N", "/"])
@pytest.mark.parametrize("line", ["{0}\t{1}", "{1}\t{0}"])
def test_a_missing_number_does_not_make_its_row_the_header(save, missing, line):
    path = save("a.tsv", "\n".join(map(line.format, [missing, 4, 4], TEXTS)))
    assert list(pt.read_texts(path).values()) == TEXTS


def test_a_sentence_is_never_silently_the_header(save):
    with pytest.warns(DataWarning, match="took row 1.*header=None"):
        pt.read_texts(save("a.tsv", f"withheld\t{A}\n4\t{B}\n5\t{C}"))


@pytest.mark.parametrize(
    "upper, lower, headings",
    [
        ("基本信息,,评价", "学号,姓名,内容", "学号,姓名,内容"),
        ("基本信息,,评价内容", "学号,姓名,", "学号,姓名,评价内容"),
        ("序号,评价,", ",等级,内容", "序号,等级,内容"),
        ("Student,Student,Feedback", "number,group,details", "number,group,details"),
        ("Who,,Why?", "number,group,Open-Ended Response", "number,group,Why?"),
    ],
)
@pytest.mark.parametrize("named", [False, True])
def test_a_header_of_two_rows(save, upper, lower, headings, named):
    *others, heading = headings.split(",")
    path = save("a.csv", f"{upper}\n{lower}\n1,甲,{B}\n2,乙,{C}")
    texts = pt.read_texts(path, heading if named else None)
    assert (texts, texts.column) == ({"row 3": B, "row 4": C}, heading)
    assert named or list(texts.other_columns) == others


def test_a_header_shorter_than_most_rows(save):
    path = save("a.tsv", f"Why?\tmark\t\n{A}\t3\t\n{B}\t4\tlate\n{C}\t5\tlate")
    assert list(pt.read_texts(path).values()) == TEXTS


def test_a_first_document_under_a_gap_in_the_header_stays(save):
    texts = pt.read_texts(save("a.tsv", f"mark\ttext\t\nabsent\t{A}\tlate\n4\t{B}\n5\t{C}"))
    assert list(texts.values()) == TEXTS


def test_rows_are_numbered_as_in_a_spreadsheet(save):
    long = "word " * 40_000 + "end"
    path = save("a.csv", f'id,text\n1,"two\nlines"\n\n2,\n3,{long}')
    assert pt.read_texts(path) == {"row 2": "two\nlines", "row 4": "", "row 5": long}


def test_an_open_quotation_mark_swallows_no_rows(save):
    texts = pt.read_texts(save("a.tsv", f'id\ttext\n1\t"{A}\n2\t{B}\n'))
    assert list(texts.values()) == [f'"{A}', B]


def test_choosing_columns(save):
    path = save("a.tsv", f"Name\tFirst draft\tFinal\nLi\t{A}\t{B}\nWu\t{B}\t{A}\nWu\t{C}\t{C}")
    with pytest.raises(ValueError, match="'First draft', 'Final'"):
        pt.read_texts(path)
    with pytest.raises(ValueError, match="Name, First draft, Final"):
        pt.read_texts(path, "essay")
    expected = {"Li": A, "Wu (row 3)": B, "Wu (row 4)": C}
    assert pt.read_texts(path, "first_draft", name_column="name") == expected
    assert pt.read_texts(path, 2, name_column="name") == expected


def test_a_guessed_column_is_reported(save):
    path = save("a.tsv", f"birds\t{A}\nmammals\t{B}")
    with pytest.warns(DataWarning, match="column 2"):
        assert pt.read_texts(path) == {"row 1": A, "row 2": B}
    assert pt.read_texts(path, 1) == {"row 1": "birds", "row 2": "mammals"}


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Survey"], [], [None, "year", "Text"], *([None, 2020, text] for text in TEXTS)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pt.read_texts(tmp_path / "a.xlsx") == {"row 4": A, "row 5": B, "row 6": C}


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.txt", "\n\n", "holds no text"),
        ("a.csv", "id,text\n", "holds no text"),
        ("a.csv", f"id,text\n1,{A}\n2,{B}\n3,{C}", "row 2 has more cells"),
        ("a.csv", f"id,text\n1,{A}\n2,{A}\n3,{A}", "row 2 has more cells"),
        ("a.csv", f"id,text,\n1,{A},\n2,{B},\n3,{C},", "row 2 has more cells"),
        ("a.csv", f"课程反馈汇总\n反馈\n{C}", r"row 2 \(反馈\).*header="),
        ("a.csv", f"汇总,,2024-05-01\n学号,姓名,心得\n1,李,{C}", "row 2.*header="),
        ("a.csv", "title,text,id\nOwls,,1\nFoxes,,2", "which column"),
        ("a.pdf", "%PDF", "Save it again"),
        ("a.doc", "", "save a text as .txt or .docx"),
        ("a.csv", 'id,text\n1,"A fine film\n2,A dull plot\n3,It is 55"\n4,Good', "line 2"),
        ("a.csv", "id,mark\n1,2\n2,3", "no column of texts"),
    ],
)
def test_errors_name_the_file_and_the_cause(save, name, content, message):
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        pt.read_texts(save(name, content))


def test_paths_as_pasted(save, tmp_path):
    assert pt.read_texts(f'"{save("a.txt", A)}" ') == {"line 1": A}
    with pytest.raises(FileNotFoundError, match="missing"):
        pt.read_texts(tmp_path / "missing")
    with pytest.raises(FileNotFoundError, match="Put an r before"):
        pt.read_texts("C:\texts")


@pytest.mark.parametrize("limit", ["files.MAX_BYTES", "documents.MAX_FILES"])
def test_a_folder_past_a_limit_is_refused_before_any_file_is_read(save, monkeypatch, limit):
    save("a.txt", bytes(range(256)))
    folder = save("b.txt", B).parent
    monkeypatch.setattr(f"plsa_teach.text.{limit}", 1)
    with pytest.raises(ValueError, match="more than"):
        pt.read_texts(folder)


@pytest.mark.parametrize("language, word", [("en", "rocket"), ("zh", "火箭")])
def test_the_samples_have_four_clear_topics(language, word):
    pt.set_language(language)
    path = pt.sample_path()
    pt.set_language("en")
    corpus = pt.count_words(pt.read_texts(path), min_documents=2)
    assert word in corpus.words
    main_topic = pt.fit(corpus, 4).model.topic_given_document.argmax(axis=0)
    subjects = [set(nine) for nine in main_topic[:36].reshape(4, 9)]
    assert sorted(map(sorted, subjects)) == [[0], [1], [2], [3]]


QUESTION = "What did you like most about the course and why?"


@pytest.mark.parametrize("stamp", ["2024/5/1 10:00:00", "01.05.2024", "2024年5月1日", "7"])
@pytest.mark.parametrize("column", [None, 2, "like most"])
def test_a_surveys_question_is_not_a_document(save, stamp, column):
    path = save("a.tsv", f"When\t{QUESTION}\n{stamp}\t{A}\n\t{B}\n{stamp}\t{C}")
    assert pt.read_texts(path, column) == {"row 2": A, "row 3": B, "row 4": C}


@pytest.mark.parametrize(
    "table",
    [
        "城市,想说的话\n甲,多讲例题\n乙,作业太多",
        "哪里可以改进？\n多讲例题\n作业太多",
        "请写下你对这门课的真实感受\n多讲例题\n作业太多",
    ],
)
def test_a_header_as_long_as_the_answers(save, table):
    with pytest.warns(DataWarning, match="row 1"):
        texts = pt.read_texts(save("a.csv", table, "gbk"))
    assert texts == {"row 2": "多讲例题", "row 3": "作业太多"}


def test_a_list_of_questions_has_no_header(save):
    assert len(pt.read_texts(save("a.csv", "Why do owls hunt?\nDo foxes sleep?\nWho wins?"))) == 3


def test_what_survey_tools_add_is_left_out(save):
    wenjuanxing = f"序号,1、您有什么建议？\n1,{C}\n2,(空)\n3,(跳过)"
    assert list(pt.read_texts(save("a.csv", wenjuanxing), "建议").values()) == [C, "", ""]
    qualtrics = f'Start\tQ1\nStart Date\t{QUESTION}\n{{"ImportId":"a"}}\t{{"ImportId":"b"}}\n1\t{A}'
    assert pt.read_texts(save("b.tsv", qualtrics), "Q1") == {"row 4": A}
    qualtrics = f"StartDate\tQ1\nStart Date\t{QUESTION}\n2024-05-01\t{A}"
    assert pt.read_texts(save("b.tsv", qualtrics), "Q1") == {"row 3": A}


@pytest.mark.parametrize("heading", ["review", "Comments", "评论内容"])
def test_commas_under_any_lone_text_heading(save, heading):
    assert list(pt.read_texts(save("a.csv", f"{heading}\n{A}\n{A}")).values()) == [A, A]
    said = ["质量不错,物流很快", "太差了,不会再买"]
    assert list(pt.read_texts(save("a.csv", "\n".join([heading, *said]))).values()) == said


def test_excels_escaped_line_break_is_no_word(tmp_path):
    book = openpyxl.Workbook()
    for cell in ["text", "owls_x000D_\nvoles"]:
        book.active.append([cell])
    book.save(tmp_path / "a.xlsx")
    assert pt.count_words(pt.read_texts(tmp_path / "a.xlsx")).words == ("owls", "voles")


def table(separator=",", **columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "\n".join(separator.join(map(str, row)) for row in rows)


SAID = ["充电很快", "外壳有点发烫", "分量不轻"]
LINKS = [f"https://example.com/forum/thread/comments/{i}/reply" for i in range(3)]
GOODS = ["轻薄便携大容量快充移动电源", "加厚纯棉宽松圆领短袖上衣", "家用静音小型桌面循环风扇"]


@pytest.mark.parametrize(
    "heading",
    [
        "评价内容",
        "买家留言",
        "弹幕",
        "評論",
        "message",
        "reviewText",
        "Summary-摘要",
        "3、您的建议是？",
    ],
)
def test_a_known_heading_beats_longer_columns(save, heading):
    others = {"宝贝": GOODS, "评论链接": LINKS, "评论者": GOODS, "review date": ["2024-05-01"] * 3}
    texts = pt.read_texts(save("a.csv", table(**others, **{heading: SAID})))
    assert (list(texts.values()), texts.column) == (SAID, heading)
    assert texts.other_columns == others
    assert list(texts.dropped.columns) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "other",
    [
        LINKS,
        [GOODS[0]] * 3,
        [f"550e8400-e29b-41d4-a716-44665544000{i}" for i in range(3)],
        [f"2024年5月{day}日 10:00" for day in (1, 2, 3)],
        ["Li", "Wu", "欧阳明"],
    ],
)
def test_the_only_prose_is_the_text(save, other):
    assert pt.read_texts(save("a.csv", table(n=[1, 2, 3], x=other, y=SAID))).column == "y"


@pytest.mark.parametrize(
    "columns",
    [
        {"x": GOODS, "y": SAID},
        {"Review title": GOODS, "y": SAID},
        {"评论": GOODS, "内容": SAID},
        {"x": GOODS, "评价": ["好评"] * 3},
        {"x": GOODS, "text": [""] * 3},
        {"Document": SAID, "Speech": [text * 5 for text in GOODS]},
        {"买家晒单": SAID, "商家回复内容": GOODS},
    ],
)
def test_doubt_lists_the_columns(save, columns):
    with pytest.raises(ValueError, match="which column") as error:
        pt.read_texts(save("a.csv", table(**columns, n=[1, 2, 3])))
    assert all(repr(heading) in str(error.value) for heading in columns)


@pytest.mark.parametrize(
    "content, expected",
    [
        ("id,type,message\na1,question,Is it open\na2,review,A good phone", 2),
        ("id,type,message,\na1,review,A good phone,late\na2,query,Is it open,\na3,,A bad day,", 3),
        ("姓名,建议,\n甲,内容,迟交\n乙,讲得太快了跟不上,\n丙,作业太多做不完,", 3),
        ("班级,最想改进什么\n甲,讲得太快了跟不上\n乙,内容\n乙,作业太多做不完", 3),
        ("内容\n讲得太快了跟不上\n内容\n作业太多做不完", 3),
        ("text\n---\n+++\nA good phone", 3),
    ],
)
def test_a_value_further_down_stays_a_document(save, content, expected):
    texts = pt.read_texts(save("a.csv", content))
    assert list(texts) == [f"row {number + 2}" for number in range(expected)]


@pytest.mark.parametrize("first", ["浪费时间\n讲得太快\n作业太多", "讲得太快\n例题太少\n\n内容"])
def test_an_answer_that_resembles_a_heading(save, first):
    assert list(pt.read_texts(save("a.csv", first)).values()) == first.split()


def test_naming_the_header(save):
    path = save("a.csv", f"text\n{B}\n{C}")
    assert list(pt.read_texts(path, header=None).values()) == ["text", B, C]
    texts = pt.read_texts(path, header=2)
    assert (texts, texts.dropped.rows) == ({"row 3": C}, {1: "above the header", 2: "the header"})


def test_a_table_without_a_header_loses_no_short_row(save):
    assert len(pt.read_texts(save("a.tsv", f"{A}\n{B}\t1\n{C}\t0"))) == 3


def test_stray_quotation_marks_that_pair_up(save):
    said = ['"A fine film', "A dull plot", 'My screen is 55"', "Good music"]
    assert list(pt.read_texts(save("a.tsv", table("\t", id="1234", text=said))).values()) == said
    path = save("b.tsv", 'id\ttext\n1\t"One part\n\tAnd another"\n2\tGood music')
    assert list(pt.read_texts(path).values()) == ["One part\n\tAnd another", "Good music"]


@pytest.mark.parametrize(
    "content",
    [
        table("\t", PT="JJJ", TI=GOODS, AB=SAID).replace("\nJ", "\t\nJ").replace("AB\t", "AB"),
        table(",", id="123", content=SAID),
        table(";", n="123", x=SAID),
        "\n".join(f"{text}\t{label}" for label, text in enumerate(SAID)),
    ],
)
def test_a_table_called_txt(save, content):
    assert list(pt.read_texts(save("a.txt", content)).values()) == SAID


@pytest.mark.parametrize(
    "lines",
    [
        ["Comments, please", "Owls hunt, foxes watch", "Voles hide, owls wait"],
        ["Well, 1", "Good, 2"],
        ["\tOwls hunt voles", "\tFoxes watch them"],
        ['"Owls hunt, voles hide', "Foxes watch, and wait"],
        ["内容,很好", "老师讲得清楚", "作业,考试,都不难", "很喜欢"],
        ["太浪费时间，不喜欢这类型", "物流很快，下次再来"],
        ['"Owls" "Voles"', '"They hunt" said the fox'],
        ["RT @owl: voles hide", "RT @fox: owls wait"],
    ],
)
def test_lines_that_are_no_table(save, lines):
    texts = pt.read_texts(save("a.txt", "\n".join(lines)))
    assert list(texts.values()) == [line.strip() for line in lines]


@pytest.mark.parametrize(
    "name, content",
    [
        ("RefWorks", "RT Journal Article\nT1 猫头鹰\nAB 猫头鹰在夜里捕食"),
        ("EndNote", "%0 Journal Article\n%T 猫头鹰"),
        ("NoteExpress", "{Reference Type}: Journal Article\n{Title}: 猫头鹰"),
        ("CNKI", "SrcDatabase-来源库: 期刊\nTitle-题名: 猫头鹰"),
        ("RIS", "Provider: a library\n\nTY  - JOUR\nTI  - Owls\nER  - "),
        ("Web of Science", "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J"),
        ("PubMed", "PMID- 123\nTI  - Owls"),
        ("BibTeX", "@article{owl2020,\n title={Owls}}"),
        ("JSON", '{"text": "Owls hunt"}\n{"text": "Voles hide"}'),
        ("JSON", '[\n  {\n    "text": "Owls hunt"\n  }\n]'),
        ("HTML", "<!DOCTYPE html>\n<p>Owls hunt</p>"),
    ],
)
def test_a_tagged_export_is_named(save, name, content):
    with pytest.raises(ValueError, match=f"a.txt is in .*{name}.* Export a table"):
        pt.read_texts(save("a.txt", content, "utf-8-sig"))


def test_a_missing_abstract_is_an_empty_text(save):
    path = save("a.csv", f"Title,Abstract\nOwls,{B}\nErratum,[No abstract available]")
    assert list(pt.read_texts(path).values()) == [B, ""]


def test_other_columns_follow_the_texts_into_the_corpus(save):
    texts = pt.read_texts(save("a.csv", table(year=[2020, "", 2022], text=SAID)))
    del texts["row 2"]
    assert pt.count_words(pickle.loads(pickle.dumps(texts))).other_columns == {"year": ["", "2022"]}
