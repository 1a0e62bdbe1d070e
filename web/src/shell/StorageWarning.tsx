// Says that the browser refused to promise to keep the storage: once, on the screen where the user
// first saved something, and never over a game. Settings always says it.

import { useEffect, useState } from "preact/hooks";
import { Setting } from "../storage/collection";
import { hasUnsavedChanges, isPersistent } from "../storage/status";
import { IconButton } from "../ui/Button";
import { common } from "../ui/phrases";
import { fullScreenUsers } from "./fullScreen";
import { t } from "./phrases";
import { route } from "./router";

const hasSeenWarning = new Setting("storage-warning-seen", false);

export function StorageWarning() {
  const { screen } = route.value;
  const [isOpen, setOpen] = useState(false);
  const hasRoom = !hasUnsavedChanges.value && fullScreenUsers.value === 0;
  const isDue = hasRoom && isPersistent.value === false && !hasSeenWarning.value;
  useEffect(() => setOpen(false), [screen]);
  useEffect(() => {
    if (!isDue) return;
    hasSeenWarning.value = true;
    setOpen(true);
  }, [isDue]);

  if (!isOpen || !hasRoom) return null;
  return (
    <div class="callout warning small row spread" role="status">
      {t("storageNotPromised")}
      <IconButton icon="close" label={common("close")} onClick={() => setOpen(false)} />
    </div>
  );
}
