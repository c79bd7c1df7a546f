// The editor, which is CodeMirror. Only this file and completion.js load it.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { botCompletion } from "./completion.js";

const NOT_TYPED = Annotation.define();

// The classes get their colors in editor.css, for light and dark.
const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "definition" },
  { tag: tags.propertyName, class: "property" },
]);

export function makeEditor(parent, code, { onEdit, onCheck }) {
  const check = () => {
    onCheck();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      lintGutter(),
      lineNumbers(),
      highlightActiveLine(),
      history(),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      syntaxHighlighting(HIGHLIGHTS),
      autocompletion({ icons: false }),
      botCompletion,
      EditorView.contentAttributes.of({ "aria-label": "Your bot's code" }),
      keymap.of([
        { key: "Mod-Enter", run: check },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isTyped = transactions.some((it) => !it.annotation(NOT_TYPED));
        if (docChanged && isTyped) onEdit(state.doc.toString());
      }),
    ],
  });

  const lineAt = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));
  const textStart = (line) => line.from + line.text.length - line.text.trimStart().length;

  // Each mark is {line, message, severity}.
  function mark(marks) {
    const diagnostics = marks.map(({ line, message, severity }) => ({
      from: textStart(lineAt(line)),
      to: lineAt(line).to,
      message,
      severity,
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
    if (!marks.length) return;
    view.dispatch({ effects: EditorView.scrollIntoView(diagnostics[0].from, { yMargin: 60 }) });
  }

  function show(text) {
    if (text === view.state.doc.toString()) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: NOT_TYPED.of(true) });
    mark([]);
  }

  function goTo(line) {
    view.dispatch({ selection: { anchor: textStart(lineAt(line)) }, scrollIntoView: true });
    view.focus();
  }
  return { mark, show, goTo };
}
