// What concerns the whole app: the engine's progress, lost storage and updates.

import { downloadedShare, engineState, startEngine } from "../engine/client";
import { applyUpdate } from "../offline/registration";
import { hasUnsavedChanges } from "../storage/status";
import { Button } from "../ui/Button";
import { common } from "../ui/phrases";
import { t } from "./phrases";

// The rest of the bar stands for starting Python, which reports no progress.
const SHARE_FOR_DOWNLOAD = 0.85;

export function EngineProgress() {
  if (engineState.value !== "starting") return null;
  return (
    <progress
      class="engine-progress"
      aria-label={t("engineLoading")}
      value={downloadedShare.value * SHARE_FOR_DOWNLOAD}
    />
  );
}

export function Banners() {
  return (
    <div class="banners">
      {engineState.value === "failed" && (
        <div class="callout danger row spread" role="alert">
          {t("engineFailed")}
          <Button onClick={startEngine}>{common("tryAgain")}</Button>
        </div>
      )}
      {hasUnsavedChanges.value && (
        <div class="callout danger" role="alert">
          {t("notSaved")}
        </div>
      )}
      {applyUpdate.value && (
        <div class="callout row spread" role="status">
          {t("updateReady")}
          <Button onClick={applyUpdate.value}>{t("update")}</Button>
        </div>
      )}
    </div>
  );
}
