"""A DataFrame for users' own labels."""

from typing import Any

import pandas as pd

from plsa_teach.views.style import NO_MATHJAX


class Frame(pd.DataFrame):
    """An ordinary DataFrame whose text stays text: "$a_b$" in a notebook, "=) nice" in Excel."""

    @property
    def _constructor(self) -> type["Frame"]:
        return Frame

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.max_colwidth", None):  # pandas cuts texts at 50 characters
            html = super()._repr_html_()
        return html and f'<div class="{NO_MATHJAX}">{html}</div>'

    def to_excel(self, excel_writer: Any, sheet_name: str = "Sheet1", **options: Any) -> None:
        """As in pandas, but no text becomes a formula, a link or an error value."""
        if not isinstance(excel_writer, pd.ExcelWriter):
            opening = {"engine", "engine_kwargs", "storage_options"} & options.keys()
            with pd.ExcelWriter(excel_writer, **{k: options.pop(k) for k in opening}) as writer:
                return self.to_excel(writer, sheet_name, **options)
        from plsa_teach.views.workbook import UNWRITABLE  # loads openpyxl

        texts = {*self.index.names, *self.columns.names}

        def writable(value: object) -> object:
            if isinstance(value, str):
                texts.add(value := value.translate(UNWRITABLE))
            return value

        plain = pd.DataFrame(self).map(writable).rename(index=writable, columns=writable)
        if excel_writer.engine == "xlsxwriter":
            sheet = excel_writer.sheets.get(sheet_name)
            sheet = sheet or excel_writer.book.add_worksheet(sheet_name)
            sheet.add_write_handler(str, type(sheet).write_string)
        plain.to_excel(excel_writer, sheet_name=sheet_name, **options)
        if excel_writer.engine == "openpyxl":
            for row in excel_writer.sheets[sheet_name].iter_rows():
                for cell in row:
                    if cell.data_type in ("f", "e") and cell.value in texts:
                        cell.data_type = "s"
        return None
