import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import plsa_teach as pt
from plsa_teach.messages import DataWarning
from plsa_teach.text import files


def word_file(path):
    document = docx.Document()
    document.add_heading("猫头鹰")
    document.add_paragraph()
    paragraph = document.add_paragraph("Owls ")._p
    for change in [
        "<w:del {}><w:r><w:delText>eat</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>hunt</w:t></w:r></w:ins>",
    ]:
        paragraph.append(parse_xml(change.format(nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "Voles hide"
    document.save(path)
    return path


def pdf(path, *pages):
    with PdfPages(path) as file:
        for text in pages:
            figure = Figure()
            figure.text(0.1, 0.5, text)
            file.savefig(figure)
    return path


def test_a_folder_of_word_files_and_pdfs(tmp_path):
    word_file(tmp_path / "a.docx")
    pdf(tmp_path / "b.PDF", "renew-\nable", "power")
    pdf(tmp_path / "scan.pdf", "")
    with pytest.warns(DataWarning, match=r"scan\.pdf holds no text"):
        texts = pt.read_texts(tmp_path)
    assert texts["a.docx"].split() == ["猫头鹰", "Owls", "hunt", "Voles", "hide"]
    assert pt.count_words([texts["b.PDF"]]).words == ("power", "renewable")
    assert list(texts.dropped.files) == ["scan.pdf"]


def test_one_file_gives_its_paragraphs_or_pages(tmp_path):
    assert pt.read_texts(word_file(tmp_path / "a.docx")) == {
        "paragraph 1": "猫头鹰",
        "paragraph 3": "Owls hunt",
        "paragraph 4": "Voles hide",
    }
    with pytest.warns(DataWarning, match="pages.*: 2"):
        texts = pt.read_texts(pdf(tmp_path / "a.pdf", "owls", "", "voles"))
    assert texts == {"page 1": "owls", "page 3": "voles"}


def test_a_pdf_with_a_password(tmp_path):
    writer = pypdf.PdfWriter(clone_from=pdf(tmp_path / "a.pdf", "owls"))
    writer.encrypt("owl")
    writer.write(tmp_path / "b.pdf")
    with pytest.raises(ValueError, match=r"b\.pdf.*password"):
        pt.read_texts(tmp_path / "b.pdf")


def test_a_word_file_is_measured_unpacked(tmp_path, monkeypatch):
    path = word_file(tmp_path / "a.docx")
    monkeypatch.setattr(files, "MAX_BYTES", 2 * path.stat().st_size)
    with pytest.raises(ValueError, match=r"a\.docx.*limit"):
        pt.read_texts(tmp_path)
