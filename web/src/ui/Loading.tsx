// Stands where something is on its way.

import { engineState, startProgress } from "../engine/client";
import { formatNumber } from "../i18n/language";
import { common } from "./phrases";
import { Suit } from "./Suit";

/** The label, or while the engine is starting, how far it has come. A screen reader gets the label. */
export function WaitingText({ label }: { label: string }) {
  if (engineState.value !== "starting") return <>{label}</>;
  const share = formatNumber(startProgress.value, { style: "percent" });
  return (
    <>
      <span class="visually-hidden">{label}</span>
      <span aria-hidden="true">{common("gettingReady", { share })}</span>
    </>
  );
}

export function Loading({ label = common("loading") }: { label?: string }) {
  return (
    <div class="loading" role="status">
      <span class="loading-suits">
        <Suit suit="S" />
        <Suit suit="H" />
        <Suit suit="C" />
        <Suit suit="D" />
      </span>
      <WaitingText label={label} />
    </div>
  );
}
