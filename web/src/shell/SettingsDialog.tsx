// Colours, installing, and what the browser has promised to keep.

import { useEffect } from "preact/hooks";
import { canWorkOffline, install, isKeptOffline } from "../offline/registration";
import { askToPersist, isPersistent } from "../storage/status";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segmented } from "../ui/Segmented";
import { t } from "./phrases";
import { THEMES, theme } from "./theme";

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  useEffect(() => void askToPersist(), []);
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const offline = isKeptOffline.value ? "offlineReady" : "offlineSoon";
  return (
    <Dialog title={t("settings")} onClose={onClose}>
      <h3>{t("theme")}</h3>
      <Segmented
        label={t("theme")}
        options={THEMES.map((value) => ({ value, label: t(value) }))}
        value={theme.value}
        onChange={(value) => {
          theme.value = value;
        }}
      />
      <h3>{t("onThisDevice")}</h3>
      <p>{t(canWorkOffline ? offline : "offlineNever")}</p>
      <p>{t(isPersistent.value ? "storageKept" : "storageNotPromised")}</p>
      {install.value ? (
        <Button look="primary" icon="download" onClick={install.value}>
          {t("install")}
        </Button>
      ) : (
        !isInstalled && <p>{t("installByHand")}</p>
      )}
      <p class="muted small">
        {t("about", { version: BUILD.version })} <a href="./licences.txt">{t("licences")}</a>
      </p>
    </Dialog>
  );
}
