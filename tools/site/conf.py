"""Sphinx's settings for either edition. build.py supplies the language."""

from sphinx.application import Sphinx
from sphinx.config import Config

from plsa_teach.language import set_language, tr

project = "plsa_teach"
extensions = ["myst_nb", "sphinx.ext.mathjax"]

nb_execution_mode = "off"  # the committed outputs are what the tests check
nb_render_markdown_format = "myst"
myst_enable_extensions = ["amsmath", "dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_dmath_allow_labels = False
myst_heading_anchors = 4
myst_heading_slug_func = "tools.site.pages.jupyter_anchor"
myst_update_mathjax = False
suppress_warnings = ["config.cache", "myst.strikethrough"]

mathjax_path = "mathjax/tex-chtml-full.js"
mathjax3_config = {
    "tex": {"inlineMath": [["\\(", "\\)"], ["$", "$"]]},
    "options": {
        # Only what MyST marked as maths and, as in JupyterLab, the HTML outputs of cells.
        "ignoreHtmlClass": "page|mathjax_ignore",
        "processHtmlClass": "math|text_html",
        "enableMenu": False,  # its entries load parts of MathJax that are not shipped
    },
}

html_theme = "furo"
html_theme_options: dict[str, object] = {
    "top_of_page_buttons": [],
    "enable_search_shortcuts": False,  # or typing / in the editor jumps to the search box
}
html_static_path = ["static"]
html_css_files = ["live.css", "site.css"]
html_js_files = ["live.js", "site.js"]
html_favicon = "static/icon.svg"
html_logo = "static/icon.svg"
html_copy_source = False
html_show_copyright = False
html_show_sphinx = False
html_use_index = False
html_search_language = "en"  # or Sphinx wants jieba for an index that search.py replaces
templates_path = ["templates"]


def translate(app: Sphinx, config: Config) -> None:
    chinese = config.language != "en"
    set_language("zh" if chinese else "en")
    config.html_title = tr("PLSA, step by step")
    config.html_context = {
        "other_language": "en" if chinese else "zh",
        "other_language_name": "English" if chinese else "中文",
        "nothing_found": tr("Nothing was found. Try fewer or shorter words."),
        "download_label": tr("Download this notebook"),
    }


def setup(app: Sphinx) -> None:
    app.connect("config-inited", translate)
    app.set_html_assets_policy("always")  # or a page whose only maths is in outputs has no MathJax
