// The exercises' code editor. The build bundles it with CodeMirror.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// Stands in for `textarea`, and keeps its value and its input events going.
window.attachEditor = (textarea, submit) => {
  const editor = new EditorView({
    doc: textarea.value,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      EditorView.lineWrapping, // on a phone, most of a formula would be out of sight
      history(),
      keymap.of([
        { key: "Shift-Enter", run: () => (submit(), true) },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": textarea.getAttribute("aria-label") }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        textarea.value = update.state.doc.toString();
        textarea.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  textarea.after(editor.dom);
  textarea.hidden = true;
  return (insert) => editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
};
