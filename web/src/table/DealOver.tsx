// What lies on the table after a deal: its score, and the result if the match is over.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "./phrases";
import type { Frame } from "./playback";
import { DealEntries } from "./Scores";

interface Props {
  frame: Frame;
  afterMatch: ComponentChildren;
  onNext: () => void;
  onReplay: ((deal: number) => void) | undefined;
}

export function DealOver({ frame, afterMatch, onNext, onReplay }: Props) {
  const { update, table } = frame;
  const score = frame.scores.find((it) => it.deal === table.deal);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <div class="deal-over">
      <h2 ref={heading} tabIndex={-1}>
        {update.result ?? t("dealOver", { number: table.deal })}
      </h2>
      {score && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section class="deal-over-score" tabIndex={0} aria-label={t("score")}>
          <DealEntries info={update.info} score={score} />
        </section>
      )}
      <div class="deal-over-buttons">
        {update.result === null ? (
          <button type="button" class="button primary" onClick={onNext}>
            {t("nextDeal")}
          </button>
        ) : (
          afterMatch
        )}
        {onReplay && (
          <button type="button" class="button" onClick={() => onReplay(table.deal)}>
            {t("replay")}
          </button>
        )}
      </div>
    </div>
  );
}
