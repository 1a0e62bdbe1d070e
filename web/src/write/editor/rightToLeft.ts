// Lets a quoted text or a comment in Arabic or Persian run right to left inside its line.

import {
  Decoration,
  Direction,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

const ARABIC_LETTER = /[\u0600-\u06ff]/;

const isolated = Decoration.mark({ attributes: { dir: "rtl" }, bidiIsolate: Direction.RTL });

const finder = new MatchDecorator({
  // A quoted text, or a comment from its first Arabic letter on. What comes before that may be code.
  regexp: /"(?:\\.|[^"\\])*"?|[\u0600-\u06ff](?<=#.*)[^"]*$/g,
  decorate(add, from, to, [text]) {
    if (ARABIC_LETTER.test(text)) add(from, to, isolated);
  },
});

export const rightToLeftTexts = ViewPlugin.define(
  (view) => ({
    ranges: finder.createDeco(view),
    update(update: ViewUpdate) {
      this.ranges = finder.updateDeco(update, this.ranges);
    },
  }),
  {
    provide(plugin) {
      const ranges = (view: EditorView) => view.plugin(plugin)?.ranges ?? Decoration.none;
      return [EditorView.outerDecorations.of(ranges), EditorView.bidiIsolatedRanges.of(ranges)];
    },
  },
);
