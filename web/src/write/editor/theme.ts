// How the editor looks, in the app's own colours.

import { EditorView } from "@codemirror/view";
import { StyleModule } from "style-mod";

// CodeMirror would add a `<style>`, which the content security policy forbids. It uses an adopted
// sheet only inside a shadow root, where Safari cannot report the selection, so it is given one here.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
StyleModule.mount = (_root, modules) => {
  const all = modules instanceof StyleModule ? [modules] : modules;
  sheet.replaceSync(all.map((it) => it.getRules()).join("\n"));
};

export const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)", background: "var(--surface)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-code)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.5rem 0 2rem", caretColor: "var(--ink)", outline: "none" },
  // A line that wraps goes on further in than any line begins.
  ".cm-line": { paddingLeft: "5.5ch", textIndent: "-5ch" },
  ".cm-line [dir=rtl]": { fontFamily: "var(--font)" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--surface)", border: "none" },
  "&.cm-focused .cm-activeLine": { background: "rgb(128 128 128 / 9%)" },
  ".cm-activeLine": { background: "none" },
  ".cm-tooltip": {
    maxWidth: "min(34rem, 92vw)",
    color: "var(--ink)",
    background: "var(--surface)",
    border: "1px solid var(--line-strong)",
    borderRadius: "var(--radius-small)",
    boxShadow: "var(--shadow)",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--font-code)", maxHeight: "13em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.45em 0.7em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    color: "var(--on-accent)",
    background: "var(--accent)",
  },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-completionDetail": { marginLeft: "1em", fontSize: "0.85em", fontStyle: "normal" },
  ".cm-diagnostic": { fontFamily: "var(--font)" },
  ".cm-lintRange-error": { backgroundColor: "var(--danger-soft)" },
  ".cm-lintRange-warning": { backgroundColor: "var(--warning-soft)" },
});
