import csv
import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.worksheet.formula import ArrayFormula

import plsa_teach as pt
from plsa_teach.messages import DataWarning
from plsa_teach.text import count_table, files

pytestmark = pytest.mark.filterwarnings("error")

WORDS, DOCUMENTS = ("利率", "NA", "1999", "bond"), ("A", "B", "C")
COUNTS = [[3, 0, 1], [2, 2, 0], [0, 5, 0], [0, 1, 6]]
CLEAN = "word,A,B,C\n利率,3,0,1\nNA,2,2,0\n1999,0,5,0\nbond,0,1,6\n"
LINES = CLEAN.splitlines()
ROWS = [["word", *DOCUMENTS], ["利率", 3, None, 1], ["NA", 2, 2], [1999, 0, 5.0], ["bond", 0, 1, 6]]


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode(saved_as))
        return pt.read_counts(path, **options)

    return read


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "table.XLSX")
    return tmp_path / "table.XLSX"


def contents(corpus):
    return corpus.words, corpus.documents, corpus.to_array().tolist()


def each_line(pattern, first=None):
    return "\n".join([(first or pattern).format(LINES[0]), *map(pattern.format, LINES[1:])])


SAME_TABLE = {
    "clean": CLEAN,
    **{f"separator {s!r}": CLEAN.replace(",", s) for s in [*";\t|，； \u3000", ", ", "   ", " , "]},
    "both commas": CLEAN.replace(",0", "，0"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "hint for Excel": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles and gaps": "Week 4,,,\nName:,Li\n,,,\n" + CLEAN.replace("NA", ",,,\nNA") + "\n\n",
    "title with a number": "Homework,3\n" + CLEAN,
    "title wider than the table": "Name,Li,Class,Two,Group,Five\n" + CLEAN,
    "title with commas": "Counts, by Li, in May\n" + CLEAN.replace(",", ";"),
    "a note at the right": ",,,单位：次\n" + CLEAN,
    "groups of documents": ",Money,,Sport\n" + CLEAN,
    "notes below": CLEAN + "Source: lecture\n\nDraft\n",
    "column of notes": each_line("{},checked", "{},Remarks"),
    "units": CLEAN.replace("C\n", "C\n,times,-,times\n"),
    "header repeated": CLEAN.replace("1999", LINES[0] + "\n1999"),
    "blank for 0": CLEAN.replace(",0", ","),
    "dash for 0": CLEAN.replace(",0", ",-"),
    "short rows": CLEAN.replace(",0\n", "\n"),
    "empty corner": CLEAN.removeprefix("word"),
    "no corner": CLEAN.removeprefix("word,"),
    "no corner, spaces": "    " + CLEAN.removeprefix("word,").replace(",", "  "),
    "printed by pandas": CLEAN.replace(LINES[0], "  A B C\nlemma").replace(",", "  "),
    "printed with two names": CLEAN.replace(LINES[0], "doc A B C\nword").replace(",", "  "),
    "corner on its own row": CLEAN.replace(LINES[0], ",A,B,C\nword,,,"),
    "other corner": CLEAN.replace("word", "Vokabel"),
    "margins": each_line(",,{},"),
    "row numbers": "\n".join(f"{i or ''},{line}" for i, line in enumerate(LINES)),
    "pandas' index": "\n".join(f"{i - 1 if i else ''},{line}" for i, line in enumerate(LINES)),
    "words last": "A,B,C,word\n3,0,1,利率\n2,2,0,NA\n0,5,0,1999\n0,1,6,bond",
    "quoted": each_line('"{}"').replace(",", '","'),
    "decimals": CLEAN.replace(",3", ",3.0").replace(",5", ",5e0").replace(",6", ",６"),
    "Markdown": each_line("|{}|", "|{}|\n|---|--:|--:|--:|").replace(",", " | "),
    "fenced": f"```csv\n{CLEAN}```",
}


@pytest.mark.parametrize("kind", SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_typed(read, kind):
    assert contents(read(SAME_TABLE[kind])) == (WORDS, DOCUMENTS, COUNTS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_encodings(read, encoding):
    assert contents(read(CLEAN, encoding)) == (WORDS, DOCUMENTS, COUNTS)


@pytest.mark.parametrize("words", [("测试", "放弃", "居"), ("naïve", "€3", "tax")])
def test_short_utf8_tables_are_not_taken_for_another_encoding(read, words):
    assert read("word,T1,T2,T3\r\n" + "".join(f"{w},7,2,0\r\n" for w in words)).words == words


def test_labels_stay_as_typed(read):
    corpus = read('word,<i>A</i>,"x, y"\n$p_k$,1,0\nQ&A,0,2\nNew York,1,1\n007,0,0\nTrue\nnan,1,1')
    assert corpus.words == ("$p_k$", "Q&A", "New York", "007", "True", "nan")
    assert corpus.documents == ("<i>A</i>", "x, y")


@pytest.mark.parametrize("header", ["word,1,2,3", ",0,1,2", "Begriff,2019,2020,2021"])
def test_documents_named_by_numbers(read, header):
    corpus = read("Title\n" + CLEAN.replace(LINES[0], header))
    assert contents(corpus) == (WORDS, tuple(header.split(",")[1:]), COUNTS)


@pytest.mark.parametrize(
    "text, words, documents",
    [
        ("\n".join(LINES[1:]), WORDS, ("d1", "d2", "d3")),
        ("A,B,C\n3,0,1\n2,2,0\n0,5,0\n0,1,6", ("w1", "w2", "w3", "w4"), DOCUMENTS),
        ("A,B,C\n3,,1\n2,2\n,5\n,1,6", ("w1", "w2", "w3", "w4"), DOCUMENTS),
        ("3 0 1\n2 2 0\n0 5 0\n0 1 6", ("w1", "w2", "w3", "w4"), ("d1", "d2", "d3")),
    ],
)
def test_missing_labels_lose_no_counts(read, text, words, documents):
    with pytest.warns(DataWarning, match="has no"):
        assert contents(read(text)) == (words, documents, COUNTS)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "TOTAL,5,8,7",
        CLEAN + ",5,8,7",
        CLEAN + "Total words,5,8,7",
        CLEAN.replace("C\n", "C\n合计,5,8,7\n"),
        "word,A,B,C,Sum\n利率,3,0,1,4\nNA,2,2,0,4\n1999,0,5,0,5\nbond,0,1,6,7",
        "word,A,B,C,总计\n利率,3,0,1,4\nNA,2,2,0,4\n1999,0,5,0,5\nbond,0,1,6,7\n总计,5,8,7,20",
        "word,A,B,C,total\n利率,3,0,1,4\nNA,2,2,0,4\n1999,0,5,0,5\nbond,0,1,6,7\ntotal,5,8,7,",
    ],
)
def test_totals_are_left_out_with_one_note(read, text):
    with pytest.warns(DataWarning, match="left out the totals") as caught:
        assert contents(read(text)) == (WORDS, DOCUMENTS, COUNTS)
    assert len(caught) == 1


def test_a_word_may_end_in_a_number_or_never_occur(read, tmp_path):
    assert read(",A,B\nowl,,\nWindows 10,1,\nfox,1,2").words == ("owl", "Windows 10", "fox")
    path = workbook(tmp_path, data=[*ROWS, ["Windows 10", 1, 1]])
    assert pt.read_counts(path).to_array()[-1].tolist() == [1, 1, 0]


def test_total_can_be_a_word(read):
    assert read(CLEAN + "total,1,0,2").words == (*WORDS, "total")


@pytest.mark.parametrize(
    "cells, options, values",
    [
        (',"1,234",2', {}, [1234, 2]),
        (",1.234,2", {}, [1.234, 2]),
        (";1.234;2,5", {}, [1234, 2.5]),
        (";0,125;1 200", {}, [0.125, 1200]),
        (";1.234;2", {"decimal": ","}, [1234, 2]),
    ],
)
def test_decimal_and_thousands_marks(read, cells, options, values):
    header = cells[0].join(["word", "A", "B"])
    assert read(f"{header}\ntax{cells}", **options).to_array().tolist() == [values]


@pytest.mark.parametrize("corner", [",", ""])
def test_a_vocabulary_that_holds_the_word_text(read, corner):
    corpus = read(f"{corner}bond,rate,text,word,z\n0,1,2,0,3,1\n1,0,4,5,6,1", words_in="columns")
    assert (corpus.words, corpus.documents) == (("bond", "rate", "text", "word", "z"), ("0", "1"))
    assert corpus.to_array().T.tolist() == [[1, 2, 0, 3, 1], [0, 4, 5, 6, 1]]


def test_a_row_for_each_document(read):
    text = "Document,利率,NA,1999,bond\nA,3,2,0,0\nB,0,2,5,1\nC,1,0,0,6"
    with pytest.raises(ValueError, match="words_in"):
        read(text)
    assert contents(read(text, words_in="columns")) == (WORDS, DOCUMENTS, COUNTS)
    assert read(text.replace("利率", "id"), words_in="columns").words[0] == "id"


@pytest.mark.parametrize(
    "text, message",
    [
        *[
            (CLEAN.replace("2,2", f"2,{cell}"), f"row 3.*word NA in document B is '{cell}'")
            for cell in ["-4", "four", "nan", "inf", "1e999", "#REF!", "5%"]
        ],
        *[
            (CLEAN.replace("NA,2,2,0", row), "row 3: 'NA.* is one cell")
            for row in ["NA 2 2 0", "NA;2;2;0", "NA\t2\t2\t0", "NA 2,2,0", "NA、2、2、0,,,"]
        ],
        (CLEAN + "\nNA,1,1,1", "NA is in both row 3 and row 7"),
        (CLEAN.replace("C", "A"), "A is in both column 2 and column 4"),
        (CLEAN + ",1,1,1", "row 6 has counts but no label"),
        (CLEAN + "tax,1,1,1,9", "column 5 has counts but no label"),
        (each_line("{},9", "{},total"), "'total' looks like totals"),
        (each_line("{},1.5", "{},Mean"), "'Mean' looks like totals"),
        ("A,B\nterm,4,7\nowl,1,2", "row 2 .* may or may not be the header"),
        (CLEAN + "Total,5,8,9", "'Total' looks like totals"),
        (CLEAN.replace("NA", '"NA'), "line 3 is never closed"),
        ("word;A;B\ntax;1.234;2", "'1.234'.*decimal="),
        ("word,A,B\ntax,0,0", "every count is 0"),
        ("word,A,B\n", "no table"),
        ("", "no table"),
    ],
)
def test_errors_name_the_file_and_the_cause(read, text, message):
    with pytest.raises(ValueError, match=f"table.csv.*{message}"):
        read(text)


def test_workbook_with_a_title_and_margins(tmp_path):
    path = workbook(tmp_path, data=[["第三次作业"], [], *([None, *row] for row in ROWS)])
    assert contents(pt.read_counts(path)) == (WORDS, DOCUMENTS, COUNTS)


def test_choosing_a_sheet(tmp_path):
    with pytest.warns(DataWarning, match="sheet data"):
        assert pt.read_counts(workbook(tmp_path, notes=[["Hello"]], data=ROWS)).words == WORDS
    path = workbook(tmp_path, first=ROWS[:3], second=ROWS)
    with pytest.raises(ValueError, match="first, second"):
        pt.read_counts(path)
    assert pt.read_counts(path, sheet="Second").words == WORDS


def test_a_formula_without_a_result_is_not_read_as_zero(tmp_path):
    with pytest.raises(ValueError, match="word tax in document B is '=1"):
        pt.read_counts(workbook(tmp_path, data=[*ROWS, ["tax", 1, "=1+1", 1]]))


def test_size_limits(read, tmp_path, monkeypatch):
    monkeypatch.setattr(count_table, "MAX_TABLE_BYTES", 10)
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="limit"):
        read(CLEAN)
    with pytest.raises(ValueError, match="limit"):
        pt.read_counts(workbook(tmp_path, data=ROWS))


@pytest.mark.parametrize("name, message", [("a.xlsx", "Save it again"), ("a.xls", "save")])
def test_other_formats_are_named(tmp_path, name, message):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        pt.read_counts(tmp_path / name)


labels = st.from_regex(r'[x-z][x-z ,;"]{0,4}[x-z]', fullmatch=True)


@given(st.data(), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, data, separator):
    words, documents = (data.draw(st.lists(labels, min_size=1, unique=True)) for _ in range(2))
    counts = [[data.draw(st.integers(1, 2000)) for _ in documents] for _ in words]
    text = io.StringIO()
    rows = [[word, *row] for word, row in zip(words, counts, strict=True)]
    csv.writer(text, delimiter=separator).writerows([["", *documents], *rows])
    path = tmp_path_factory.mktemp("tables") / "table.csv"
    path.write_bytes(text.getvalue().encode("utf-8"))
    assert contents(pt.read_counts(path)) == (tuple(words), tuple(documents), counts)


@pytest.mark.parametrize("top", ["Index Words,Titles,,", "单词,文本,,", ",Titles,,"])
@pytest.mark.parametrize("names", ["A,B,C", "T1,T2,T3", "1,2,3"])
def test_a_merged_heading_over_the_documents(read, top, names):
    corpus = read("\n".join([top, f",{names}", *LINES[1:]]))
    assert (corpus.words, corpus.documents) == (WORDS, tuple(names.split(",")))
    assert corpus.to_array().tolist() == COUNTS


@pytest.mark.parametrize(
    "text",
    [
        "word,document,count\nowl,1,2\nfox,2,3",
        "word,doc,value\nowl,1,2\nfox,1,3\nvole,2,1",
        ",doc,word,n\n0,1,owl,2\n1,1,fox,3",
        "doc_id,term,n\n1,owl,2\n1,fox,3\n2,vole,1",
        "文档,词语,词频\n甲,股票,2\n乙,市场,3",
    ],
)
def test_a_list_of_cells_is_not_taken_for_a_table(read, text):
    with pytest.raises(ValueError, match="pivot table"):
        read(text)


def with_column(heading, cells, at):
    rows = [line.split(",") for line in LINES]
    return "\n".join(
        ",".join([*row[:at], str(cell), *row[at:]])
        for row, cell in zip(rows, [heading, *cells], strict=True)
    )


@pytest.mark.parametrize(
    "heading, cells, at, reason",
    [
        ("序号", [3, 1, 4, 2], 0, "row numbers"),
        ("序号", [3, 1, 4, 2], 1, "row numbers"),
        ("word_id", [0, 1, 2, 3], 0, "row numbers"),
        ("编号", [1, 2, 3, 4], 1, "row numbers"),
        ("Line", [2, 3, 5, 8], 0, "row numbers"),
        ("Rank", [2, 3, 4, 1], 0, "row numbers"),
        ("词频", [4, 4, 5, 7], 4, "totals"),
        ("Frequency", [4, 4, 5, 7], 1, "totals"),
    ],
)
def test_a_column_about_the_words_is_no_document(read, heading, cells, at, reason):
    with pytest.warns(DataWarning, match=heading):
        corpus = read(with_column(heading, cells, at))
    assert contents(corpus) == (WORDS, DOCUMENTS, COUNTS)
    assert corpus.dropped.columns == {at + 1: reason}


def test_documents_may_be_called_no_or_id(read):
    assert read("word,Yes,No,ID\nowl,1,1,0\nfox,0,2,0\nvole,2,3,4").documents == ("Yes", "No", "ID")


@pytest.mark.parametrize("ignore", ["idf", ["IDF"], 3, [3], np.int64(3)])
def test_ignoring_a_column(read, ignore):
    text = with_column("idf", [0.4, "high", -1, 0.4], 2)
    with pytest.raises(ValueError, match="ignore="):
        read(text)
    corpus = read(text, ignore=ignore)
    assert contents(corpus) == (WORDS, DOCUMENTS, COUNTS)
    assert corpus.dropped.columns == {3: "named in ignore="}
    with pytest.raises(ValueError, match="exactly one column 'tf'"):
        read(text, ignore="tf")


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_word_never_makes_its_row_the_header(read, gap):
    corpus = read(f"item,a,b,c,d\nrate,,,,5\n{gap}term,1,2,3,4\nword,2,0,1,3")
    assert (corpus.words, corpus.documents) == (("rate", "term", "word"), tuple("abcd"))
    with pytest.warns(DataWarning, match="no header"):
        assert read(f"rate,,,,5\n{gap}term,1,2,3,4").words == ("rate", "term")


@pytest.mark.parametrize("title", ["Homework,3\n\n", "Name:,Li\n", ""])
@pytest.mark.parametrize("index", [["", "", ""], [",", "0,", "1,"]])
def test_numbered_documents_under_a_title(read, title, index):
    lines = map(str.__add__, index, ["word,1,2", "owl,3,4", "fox,0,5"])
    corpus = read(title + "\n".join(lines))
    assert contents(corpus) == (("owl", "fox"), ("1", "2"), [[3, 4], [0, 5]])


def test_a_title_that_looks_like_a_row_of_counts(read):
    assert contents(read("Homework,3\n\nword,A\nowl,2")) == (("owl",), ("A",), [[2]])


def test_naming_the_header(read):
    text = "Week 4\nBegriff,7,8\nowl,1,2"
    assert contents(read(text, header=2)) == (("owl",), ("7", "8"), [[1, 2]])
    assert read("word,1,2\nowl,3,4", header=None).words == ("word", "owl")
    for header in (0, 9, "first"):
        with pytest.raises(ValueError, match="counted from 1"):
            read(text, header=header)


def test_the_report_lists_what_was_left_out(read):
    with pytest.warns(DataWarning):
        dropped = read(f"Week 4\n\n{CLEAN}Total,5,8,7\nSource: <b>lecture</b>").dropped
    assert list(dropped.rows.items()) == [
        (1, "above the header"),
        (3, "the header"),
        (9, "a note or a ruled line"),
        (8, "totals"),
    ]
    assert "Source: <b>" in repr(dropped) and "Source: &lt;b&gt;" in dropped._repr_html_()


def edited(path, member, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member], times = re.subn(old, new, members[member])
    assert times
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_an_array_formula_gives_its_result(tmp_path):
    path = workbook(tmp_path, data=[*ROWS, ["tax", ArrayFormula("B6", "=SUM(B2:B3)")]])
    with pytest.raises(ValueError, match="'=SUM"):
        pt.read_counts(path)
    edited(path, "xl/worksheets/sheet2.xml", rb"</f><v ?/>|</f><v></v>", b"</f><v>5</v>")
    assert pt.read_counts(path).to_array()[-1].tolist() == [5, 0, 0]


def test_a_workbook_that_openpyxl_cannot_open(tmp_path):
    path = edited(workbook(tmp_path, data=ROWS), "xl/styles.xml", b"</fills>", b"<fill/></fills>")
    with pytest.raises(ValueError, match=r"table\.XLSX.*Save it again"):
        pt.read_counts(path)
