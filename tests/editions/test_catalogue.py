import pytest

from tools import catalogue


def test_every_message_is_translated_with_the_same_fields():
    found = catalogue.messages()
    assert 'language is {value!r}. Choose "en" or "zh".' in found
    assert catalogue.problems(found, catalogue.translations()) == []


def test_message_built_at_run_time_is_refused(tmp_path):
    (tmp_path / "code.py").write_text('\ntr(f"Topic {k}")', encoding="utf-8")
    with pytest.raises(ValueError, match=r"code\.py:2"):
        catalogue.messages((tmp_path,))


def test_update_keeps_translations_and_drops_unused_messages(tmp_path):
    code = 'A = tr_later("Later")\ntr(A)\ntr("Two " "parts {n}", n=f"""{tr("Inner")}""")\n'
    (tmp_path / "code.py").write_text(code, encoding="utf-8")
    path = tmp_path / "zh"
    path.mkdir()
    catalogue.update(catalogue.messages((tmp_path,)), {"Later": "以后", "Gone": "没了"}, path)
    assert catalogue.translations(path) == {"Later": "以后", "Two parts {n}": "", "Inner": ""}
    assert [file.stem for file in path.iterdir()] == [tmp_path.name]


@pytest.mark.parametrize(
    ("known", "problems"),
    [
        ({"{a} of {b:.1f}": "{b:.1f}中的{a}"}, []),
        ({}, ["not in the catalogue"]),
        ({"{a} of {b:.1f}": ""}, ["not translated"]),
        ({"{a} of {b:.1f}": "{b}中的{a}"}, ["different {fields}"]),
        ({"{a} of {b:.1f}": "{b:.1f}中的{a"}, ["different {fields}"]),
        ({"{a} of {b:.1f}": "{a}{b:.1f}", "Old": "旧"}, ["no longer used"]),
    ],
)
def test_problems_are_found(known, problems):
    lines = catalogue.problems({"{a} of {b:.1f}": []}, known)
    assert [line.partition(":")[0] for line in lines] == problems
