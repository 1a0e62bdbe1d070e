// The choice of how well the bots play, and how fast.

import { PACES } from "../table/playback";
import { Segmented } from "../ui/Segmented";
import { BOTS, pace, type Strength, strength } from "./matches";
import { t } from "./phrases";

export function BotSettings() {
  const strengths = Object.keys(BOTS) as Strength[];
  return (
    <>
      <div class="field">
        <span>{t("strength")}</span>
        <Segmented
          label={t("strength")}
          options={strengths.map((value) => ({ value, label: t(value) }))}
          value={strength.value}
          onChange={(value) => {
            strength.value = value;
          }}
        />
      </div>
      <PaceSetting />
    </>
  );
}

export function PaceSetting() {
  return (
    <div class="field">
      <span>{t("pace")}</span>
      <Segmented
        label={t("pace")}
        options={PACES.map((value) => ({ value, label: t(value) }))}
        value={pace.value}
        onChange={(value) => {
          pace.value = value;
        }}
      />
    </div>
  );
}
