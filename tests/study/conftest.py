import csv

import pytest

import plsa_teach as pt

SUBJECTS = ["football"] * 9 + ["cooking"] * 9 + ["space"] * 9 + ["money"] * 9 + [""] * 4


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    """The model-written sample as a CSV file, with a subject and a date for each text."""
    path = tmp_path_factory.mktemp("texts") / "comments.csv"
    texts = pt.sample_path().read_text(encoding="utf-8").splitlines()
    dates = [f"2024/{1 + j // 9}/{1 + j % 9}" for j in range(40)]
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = zip(texts, SUBJECTS, dates, strict=True)
        csv.writer(file).writerows([("text", "subject", "date"), *rows])
    return path


@pytest.fixture(scope="session")
def study(table):
    found = pt.find_topics(table, [3, 4, 6], terms=["interest rates"])
    names = {"team": "football", "cook": "烹饪", "orbit": "<b>space</b> $a$", "bank": "=money"}
    hot = found.hot_words().items()
    return found.named({z: name for z, words in hot for w, name in names.items() if w in words})
