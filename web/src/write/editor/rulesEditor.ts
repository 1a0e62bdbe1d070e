// CodeMirror, set up for rules. It is the only part of the editor that the page talks to.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, toggleComment, undo } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { ask } from "../../engine/client";
import type { edit } from "../../engine/messages";
import { t } from "../phrases";
import { assistance, explain } from "./assistance";
import { highlighting } from "./highlighting";
import { rightToLeftTexts } from "./rightToLeft";
import { theme } from "./theme";

export class RulesEditor {
  private readonly view: EditorView;
  private readonly labels = new Compartment();
  /** The list of problems grows as one types, and must not cover the line that is being typed. */
  private readonly resizing = new ResizeObserver(() => {
    const { hasFocus, state } = this.view;
    if (hasFocus)
      this.view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head) });
  });

  constructor(
    parent: HTMLElement,
    private file: edit.EditedFile,
    onChange: (text: string) => void,
  ) {
    this.view = new EditorView({
      parent,
      doc: file.text,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        history(),
        EditorView.lineWrapping,
        // Tab is left to move the focus, unless a completion is on offer.
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
        highlighting,
        rightToLeftTexts,
        assistance((state) => this.fileIn(state)),
        theme,
        this.labels.of(labels()),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && state.doc.toString() !== this.file.text) {
            this.file = this.fileIn(state);
            onChange(this.file.text);
          }
        }),
      ],
    });
    this.resizing.observe(parent);
  }

  /** Follows the file as it is kept, which another tab may have changed. */
  follow(file: edit.EditedFile): void {
    this.file = file;
    this.replaceText(file.text);
  }

  followLanguage(): void {
    this.view.dispatch({ effects: this.labels.reconfigure(labels()) });
  }

  /** Underlines the problems, which must be those of the present text. */
  showMarks(marks: readonly edit.Mark[]): void {
    const { length } = this.view.state.doc;
    const diagnostics = marks.map(({ start, end, problem }) => ({
      from: Math.min(start, length),
      to: Math.min(end, length),
      severity: problem.severity,
      message: `${problem.message}\n${problem.hint}`.trim(),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(offset: number): void {
    const anchor = Math.min(offset, this.view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  goToLine(number: number): void {
    const { doc } = this.view.state;
    this.goTo(doc.line(Math.min(number, doc.lines)).from);
  }

  /** The number of the line in which an offset lies. */
  lineAt(offset: number): number {
    const { doc } = this.view.state;
    return doc.lineAt(Math.min(offset, doc.length)).number;
  }

  undo(): void {
    undo(this.view);
  }

  toggleComment(): void {
    toggleComment(this.view);
  }

  /** Puts the text in the standard layout. Throws `EngineError` if it does not parse. */
  async format(): Promise<void> {
    const { file } = this;
    const { text } = await ask({ kind: "edit.format", file }, "edit.formatted");
    if (this.file.text === file.text) this.replaceText(text);
  }

  explainAtCursor(): Promise<edit.Explanation | null> {
    return explain(this.file, this.view.state.selection.main.head);
  }

  destroy(): void {
    this.resizing.disconnect();
    this.view.destroy();
  }

  private fileIn(state: EditorState): edit.EditedFile {
    return { ...this.file, text: state.doc.toString() };
  }

  /** Changes only the stretch that differs, so that a cursor outside it stays where it is. */
  private replaceText(text: string): void {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === text[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
    const insert = text.slice(start, text.length - end);
    this.view.dispatch({ changes: { from: start, to: old.length - end, insert } });
  }
}

function labels(): Extension {
  return [
    EditorView.contentAttributes.of({ "aria-label": t("editor"), tabindex: "0" }),
    EditorState.phrases.of({ Completions: t("completions") }),
  ];
}
