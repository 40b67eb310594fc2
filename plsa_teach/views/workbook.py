"""Tables as an Excel workbook in which text stays text."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from plsa_teach.views.style import text_width

# Characters that XML, and so a workbook, cannot hold.
UNWRITABLE = dict.fromkeys(
    [*range(9), 11, 12, *range(14, 32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " "
)
WIDEST, MEASURED_ROWS = 70, 200
SIGNATURE = "plsa_teach"  # as its last editor, which a spreadsheet program replaces on saving


def workbook(sheets: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    """An .xlsx file with the rows of each sheet, of which the first holds the headings.

    None is an empty cell, and a text is cut at Excel's limit of 32,767 characters.
    """
    book, bold = Workbook(write_only=True), Font(bold=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.properties.lastModifiedBy = SIGNATURE
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*rows[:MEASURED_ROWS], strict=True), start=1):
            width = max(text_width(str(value)[:WIDEST]) for value in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(width, WIDEST) + 2
        for number, row in enumerate(rows):
            cells = list(row)
            for place, value in enumerate(row):
                if isinstance(value, str):
                    cells[place] = cell = WriteOnlyCell(sheet, value.translate(UNWRITABLE))
                    cell.data_type = "s"  # whatever it begins with
                    if number == 0:
                        cell.font = bold
                    elif 2 * len(value) > WIDEST or "\n" in value:
                        cell.alignment = wrapped
            sheet.append(cells)
    book.save(file := BytesIO())
    return file.getvalue()


def is_untouched(path: Path) -> bool:
    """Whether the file came from `workbook`, and nobody has saved it since."""
    try:
        with ZipFile(path) as archive:
            return f">{SIGNATURE}<".encode() in archive.read("docProps/core.xml")
    except (BadZipFile, KeyError):
        return False
