// A deal face up, to be stepped through with buttons, a slider or the arrow keys.

import { useEffect, useRef, useState } from "preact/hooks";
import type { play } from "../engine/messages";
import { common } from "../ui/phrases";
import { Words } from "./Card";
import { JokerNames } from "./cardNames";
import { Felt } from "./Felt";
import { Hand } from "./Hand";
import { t } from "./phrases";
import { DealEntries, Totals } from "./Scores";
import { Tool } from "./Tool";
import "./styles";

interface Props {
  replay: play.Replay;
  /** What is wrong at the last step, if the replay itself does not say. */
  fault?: string | undefined;
  startsAtEnd?: boolean;
  onDeal?: ((deal: number) => void) | undefined;
  onClose: () => void;
}

/** Give it the deal's number as its `key`, so that another deal starts at its own first step. */
export function ReplayTable({ replay, fault: givenFault, startsAtEnd, onDeal, onClose }: Props) {
  const { info, steps, seat, deal } = replay;
  const fault = givenFault ?? replay.fault;
  const last = steps.length - 1;
  const [at, setAt] = useState(startsAtEnd ? last : 0);
  const slider = useRef<HTMLInputElement>(null);
  useEffect(() => slider.current?.focus({ preventScroll: true }), []);
  const step = steps[at];
  const told = step?.events.filter((it) => it.event !== "scored" && (at > 0 || !it.is_detail));
  const goTo = (place: number) => setAt(Math.max(0, Math.min(last, place)));
  return (
    <JokerNames.Provider value={info.jokers}>
      {" "}
      <section class="card-table replay" aria-label={t("replay")}>
        <header class="replay-heading">
          {onDeal && replay.deals > 1 ? (
            <select
              aria-label={t("whichDeal")}
              value={deal}
              onChange={(it) => onDeal(Number(it.currentTarget.value))}
            >
              {Array.from({ length: replay.deals }, (_, index) => (
                <option key={index} value={index + 1}>
                  {t("deal", { number: index + 1 })}
                </option>
              ))}
            </select>
          ) : (
            <b>{t("deal", { number: deal })}</b>
          )}
          {step && <Totals info={info} table={step.table} seat={null} />}
          <Tool icon="close" label={common("close")} onClick={onClose} />
        </header>
        {step && (
          <Felt
            info={info}
            table={step.table}
            viewer={seat}
            stage={step.cards_were_gathered ? "held" : "play"}
          />
        )}
        <div class="table-prompt" role="status">
          <p>
            <Words text={told?.map((it) => it.words).join(" · ") ?? ""} />
          </p>
          {at === last && fault && (
            <p class="table-notice refusal" dir="auto">
              <Words text={fault} />
            </p>
          )}
        </div>
        {at === last && replay.score ? (
          <DealEntries info={info} score={replay.score} />
        ) : (
          <Hand cards={step?.table.seats[seat]?.cards ?? []} />
        )}
        <div class="table-tools replay-steps">
          <Tool icon="back" label={t("stepBack")} isOff={at <= 0} onClick={() => goTo(at - 1)} />
          <input
            ref={slider}
            type="range"
            min={0}
            max={Math.max(last, 0)}
            value={at}
            aria-label={t("step")}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
          <Tool
            icon="forward"
            label={t("stepOn")}
            isOff={at >= last}
            onClick={() => goTo(at + 1)}
          />
        </div>
      </section>
    </JokerNames.Provider>
  );
}
