// The line above the hand: whose turn it is, a hint, or why a move was refused.

import type { play } from "../engine/messages";
import { formatNumber } from "../i18n/language";
import { Words } from "./Card";
import { displayOf } from "./displays";
import { HintNotice } from "./HintNotice";
import { t } from "./phrases";
import type { Frame } from "./playback";
import type { useGestures } from "./useGestures";

interface Props {
  frame: Frame;
  prompt: play.Prompt | null;
  gestures: ReturnType<typeof useGestures>;
}

export function PromptLine({ frame, prompt, gestures }: Props) {
  const { picked, refusal, hint } = gestures;
  const term = frame.update.legal_moves[0]?.term;
  return (
    <div class={prompt ? "table-prompt own-turn" : "table-prompt"}>
      <div class="table-notices" role="alert">
        {refusal && (
          <p class="table-notice refusal">
            <Words text={refusal} />
          </p>
        )}
        {hint && <HintNotice hint={hint} picks={prompt?.picks ?? 1} />}
      </div>
      <p>
        <Words text={prompt?.words ?? waitingWords(frame)} />
      </p>
      {prompt && prompt.picks > 1 && (
        <button
          type="button"
          class="confirm-picks"
          disabled={picked.length < prompt.picks}
          onClick={gestures.confirmPicks}
        >
          {term}{" "}
          <bdi dir="ltr">
            {formatNumber(picked.length)}/{formatNumber(prompt.picks)}
          </bdi>
        </button>
      )}
    </div>
  );
}

function waitingWords({ update, table, stage }: Frame): string {
  const isTrickHeld = stage === "held" || stage === "gathered";
  const seat = isTrickHeld ? (displayOf(table, "last_played")?.taker ?? null) : table.turn;
  if (seat === null) return "";
  return t(isTrickHeld ? "takenBy" : "turnOf", { name: update.info.names[seat] ?? "" });
}
