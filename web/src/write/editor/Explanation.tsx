// What a name in the rules means: its source, its words, and where it is declared.

import type { edit } from "../../engine/messages";

export function Explanation({ source, words, origin }: edit.Explanation) {
  return (
    <div class="explanation stack">
      {source && <pre dir="ltr">{source}</pre>}
      {words.map((sentence) => (
        <p key={sentence} dir="auto">
          {sentence}
        </p>
      ))}
      <small class="muted" dir="ltr" lang="en">
        {origin}
      </small>
    </div>
  );
}
