// What concerns the whole app: the engine's progress, lost storage and updates.

import { engineState, startEngine, startProgress } from "../engine/client";
import { applyUpdate } from "../offline/registration";
import { Setting } from "../storage/collection";
import { hasUnsavedChanges, isPersistent } from "../storage/status";
import { Button, IconButton } from "../ui/Button";
import { common } from "../ui/phrases";
import { fullScreenUsers } from "./fullScreen";
import { t } from "./phrases";

const hasSeenStorageWarning = new Setting("storage-warning-seen", false);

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

/** Says once that the browser refused to promise to keep the storage, but never over a game. */
function StorageWarning() {
  const isDue = isPersistent.value === false && !hasSeenStorageWarning.value;
  if (!isDue || hasUnsavedChanges.value || fullScreenUsers.value > 0) return null;
  const dismiss = () => {
    hasSeenStorageWarning.value = true;
  };
  return (
    <div class="callout warning small row spread" role="status">
      {t("storageNotPromised")}
      <IconButton icon="close" label={common("close")} onClick={dismiss} />
    </div>
  );
}
