import pytest
from hypothesis import given
from hypothesis import strategies as st

import plsa_teach as pt
from plsa_teach.text.files import decoded

ENGLISH = "The bus leaves at noon, and the ride to the coast takes an hour.\n"
SIMPLIFIED = "这家店的服务很好\n运费是五元，有点贵\n包装很结实"
TRADITIONAL = "這家店的服務很好\n運費是五元，有點貴\n包裝很結實"


@pytest.mark.parametrize(
    "text, encoding",
    [
        ("很好看（￣▽￣）", "utf-8"),
        ("It costs £5 or €6", "utf-8"),
        ("Her fiancée’s “new” résumé", "cp1252"),
        ("élève", "cp1252"),
        (ENGLISH * 60 + "It’s the driver’s day off", "cp1252"),
        (ENGLISH + "Ask the Gov’t of the day, or the War Dep’t, for it", "cp1252"),
        (ENGLISH * 4000 + "服务很好", "gbk"),
        (SIMPLIFIED, "gbk"),
        (TRADITIONAL, "gbk"),
        (TRADITIONAL, "big5"),
        ("word,T1\n股票,1", "gbk"),
        ("word,T1\n鹰王,1", "gbk"),
        ("It’s fine", "gbk"),
        (ENGLISH * 60 + "I don’t know, it’s “hard”", "gbk"),
        ("id,name\n1,张伟", "gbk"),
        ("Совы охотятся ночью, а днём спят", "cp1251"),
        ("올빼미는 밤에 사냥을 하고 낮에는 잠을 잡니다", "cp949"),
        ("フクロウは夜に狩りをして、昼は眠ります", "cp932"),
        ("\ufeff" + TRADITIONAL, "utf-16-be"),
    ],
    ids=lambda value: ascii(value[-12:]),
)
def test_text_comes_back_as_typed(save, text, encoding):
    assert decoded(save("a.txt", text, encoding)) == text.removeprefix("\ufeff")


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"])))
def test_valid_utf8_is_always_utf8(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("texts") / "a.txt"
    path.write_bytes(b"BM " + text.encode())
    assert decoded(path) == "BM " + text


@pytest.mark.parametrize(
    "text, encoding", [("銀行", "shift_jis"), ("Ã©", "cp1252"), ("Owls", "utf-16-le")]
)
def test_a_named_encoding_is_obeyed(save, text, encoding):
    assert pt.read_texts(save("a.txt", text, encoding), encoding=encoding) == {"line 1": text}
    with pytest.raises(ValueError, match="no encoding 'ansii'"):
        pt.read_texts(save("a.txt", text, encoding), encoding="ansii")


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    "text, encoding",
    [(SIMPLIFIED, "gbk"), (SIMPLIFIED, "utf-8"), (TRADITIONAL, "big5")],
    ids=["gbk", "utf-8", "big5"],
)
def test_a_damaged_byte_is_located_and_garbles_nothing(save, text, encoding, named):
    path = save("a.txt", text.encode(encoding).replace("元".encode(encoding), b"\x80"))
    with pytest.raises(ValueError, match=r"a\.txt.*line 2\b.*save it as UTF-8"):
        pt.read_texts(path, encoding=encoding if named else None)


@pytest.mark.parametrize("text", ["运费是五元有点贵", "这家店的服务很好", "包装很结实"])
def test_a_short_text_that_fits_no_encoding_is_refused(save, text):
    with pytest.raises(ValueError, match="line 1"):
        decoded(save("a.txt", text[:4].encode("gbk") + b"\x80" + text[4:].encode("gbk")))


def test_the_euro_of_windows_big5_garbles_nothing(save):
    path = save("a.txt", TRADITIONAL + "，一共€5", "cp950")
    with pytest.raises(ValueError, match=r'line 3.*encoding="cp950"'):
        decoded(path)
    assert decoded(path, "cp950").endswith("一共€5")


@pytest.mark.parametrize("content", [bytes(range(256)), ENGLISH.encode("utf-16-le")], ids="ab")
def test_a_file_that_is_no_text_stops_its_folder(save, tmp_path, content):
    save("good.txt", ENGLISH)
    save("bad.txt", content)
    with pytest.raises(ValueError, match=r"bad\.txt is not text"):
        pt.read_texts(tmp_path)
