"""What the readers of tables share: no row or column goes missing unreported."""

import csv
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plsa_teach as pt
from plsa_teach.course.roster import read_roster

pytestmark = pytest.mark.filterwarnings("ignore::plsa_teach.messages.DataWarning")

AWKWARD = [
    *["text", "内容", "review", "word", "term", "Total", "序号", "name", "Note: see below", "# 3"],
    *["7", "2020", "2024-05-01", "---", "-", "Why?", "https://example.com/a", '55"', '"so', "a, b"],
    *["Owls hunt voles at night", "作业太多做不完", "two\nlines", "x;y", "null", "好"],
]
cells = st.sampled_from([*AWKWARD, "", "", ""])
titles = st.lists(st.lists(cells, max_size=2), max_size=2)
kinds = st.sampled_from([",", ";", "\t", "xlsx"])


def written(folder, rows, kind):
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(folder / "a.xlsx")
        return folder / "a.xlsx"
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        width = max(map(len, rows))
        csv.writer(file, delimiter=kind if width > 1 else ",").writerows(
            r + [""] * (width - len(r)) for r in rows
        )
    return folder / "a.csv"


def refusal_or(read, path):
    try:
        return read(path)
    except ValueError as error:
        assert path.name in str(error)


@settings(max_examples=300)
@given(st.data(), titles, st.integers(1, 4), kinds)
def test_each_row_is_a_text_or_is_reported(tmp_path_factory, data, top, width, kind):
    row = st.lists(cells, min_size=width, max_size=width)
    rows = top + data.draw(st.lists(row, min_size=2, max_size=8))
    texts = refusal_or(pt.read_texts, written(tmp_path_factory.mktemp("t"), rows, kind))
    if texts is None:
        return
    filled = {number: row for number, row in enumerate(rows, start=1) if any(row)}
    read = {int(name.removeprefix("row ")): text for name, text in texts.items()}
    assert sorted([*read, *texts.dropped.rows]) == list(filled)
    for number, text in read.items():
        others = [
            cell for j, cell in enumerate(filled[number], 1) if j not in texts.dropped.columns
        ]
        assert "".join(others) == text


@settings(max_examples=300)
@given(st.data(), titles, st.integers(1, 4), kinds)
def test_each_row_is_a_word_or_is_reported(tmp_path_factory, data, top, width, kind):
    labels = st.lists(st.sampled_from(AWKWARD), min_size=width + 1, max_size=width + 1, unique=True)
    counts = st.lists(st.sampled_from(["", "0", "1", "2", "3"]), min_size=width, max_size=width)
    words = data.draw(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=6, unique=True))
    rows = [*top, data.draw(labels), *([word, *data.draw(counts)] for word in words)]
    corpus = refusal_or(pt.read_counts, written(tmp_path_factory.mktemp("t"), rows, kind))
    if corpus is None:
        return
    kept = [r for i, r in enumerate(rows, start=1) if any(r) and i not in corpus.dropped.rows]
    assert len(kept) == len(corpus.words)
    for row, word, found in zip(kept, corpus.words, corpus.to_array(), strict=True):
        left = [cell for j, cell in enumerate(row, 1) if j not in corpus.dropped.columns]
        if word in left:
            left.remove(word)
        assert sum(int(cell) for cell in left if cell.isdecimal()) == found.sum()


SAID = [
    *[
        "Owls hunt voles, mostly at night",
        'The sign said "no foxes" in red',
        "Note: the rain came late",
    ],
    *[
        "作业太多，例题太少，讲得也太快",
        "图书馆：座位不够，插座也不够用",
        "食堂中午排队要等半个小时以上",
    ],
]
OTHER_COLUMNS = {
    "序号": str,
    "created": "2024-03-1{}".format,
    "score": lambda i: str(i % 2 + 3),
    "category": lambda i: ["sport", "money"][i % 2],
    "姓名": lambda i: "张王李赵刘陈"[i] + "伟",
}
TITLES = [[], [["课程反馈"]], [["Survey 2024"], []], [["导出时间：", "2024-05-01"], []]]


@settings(max_examples=300)
@given(st.data(), st.sampled_from(TITLES), kinds)
def test_the_texts_of_an_ordinary_export_come_back(tmp_path_factory, data, title, kind):
    said = data.draw(st.lists(st.sampled_from(SAID), min_size=3, unique=True))
    heading = data.draw(st.sampled_from(["内容", "note", "What did you learn?", "1、您的建议"]))
    others = data.draw(st.lists(st.sampled_from(list(OTHER_COLUMNS)), min_size=1, unique=True))
    columns = [[name, *map(OTHER_COLUMNS[name], range(len(said)))] for name in others]
    columns = data.draw(st.permutations([[heading, *said], *columns]))
    if data.draw(st.booleans()):  # pandas' index
        columns.insert(0, ["", *map(str, range(len(said)))])
    rows = [*title, *map(list, zip(*columns, strict=True))]
    texts = pt.read_texts(written(tmp_path_factory.mktemp("t"), rows, kind))
    assert (list(texts.values()), texts.column) == (said, heading)


@pytest.mark.parametrize("title", ["点名册", "课程：机器学习,教师：王", "Class list,"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_class_list(save, title, encoding):
    path = save("a.csv", f"{title}\n学号,姓名\n007,张伟\n\n008,\n009,李娜", encoding)
    assert read_roster(path) == {"007": "张伟", "008": "", "009": "李娜"}


def test_numbers_are_read_as_the_workbook_shows_them(tmp_path):
    book = openpyxl.Workbook()
    for row in [["id", "name"], [123, "Li"], [2023010101.0, "Wu"], ["0042", "Xu"]]:
        book.active.append(row)
    book.active["A2"].number_format = "000000"
    book.save(tmp_path / "a.xlsx")
    assert list(read_roster(tmp_path / "a.xlsx")) == ["000123", "2023010101", "0042"]


def test_reading_texts_loads_no_large_library(save):
    code = (
        "import sys, plsa_teach as pt; pt.read_texts(sys.argv[1]);"
        "print({'scipy', 'pandas', 'sklearn', 'openpyxl', 'chardet', 'pypdf'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, save("a.csv", "id,text\n1,Owls hunt voles")]
    assert subprocess.check_output(command, text=True).strip() == "set()"
