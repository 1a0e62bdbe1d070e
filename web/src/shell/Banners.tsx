// What concerns the whole app: the engine's progress, lost storage and updates.

import { engineState, startEngine, startProgress } from "../engine/client";
import { applyUpdate } from "../offline/registration";
import { hasUnsavedChanges } from "../storage/status";
import { Button } from "../ui/Button";
import { common } from "../ui/phrases";
import { t } from "./phrases";
import { StorageWarning } from "./StorageWarning";

export function EngineProgress() {
  if (engineState.value !== "starting") return null;
  return (
    <progress class="engine-progress" aria-label={t("engineLoading")} value={startProgress.value} />
  );
}

export function Banners() {
  return (
    <div class="banners">
      {(engineState.value === "failed" || engineState.value === "unsupported") && (
        <div class="callout danger row spread" role="alert">
          {t(engineState.value === "failed" ? "engineFailed" : "engineUnsupported")}
          <Button onClick={startEngine}>{common("tryAgain")}</Button>
        </div>
      )}
      {hasUnsavedChanges.value && (
        <div class="callout danger" role="alert">
          {t("notSaved")}
        </div>
      )}
      <StorageWarning />
      {applyUpdate.value && (
        <div class="callout row spread" role="status">
          {t("updateReady")}
          <Button onClick={applyUpdate.value}>{t("update")}</Button>
        </div>
      )}
    </div>
  );
}
