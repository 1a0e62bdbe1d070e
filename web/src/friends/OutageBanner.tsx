// Says that the connection is down, once that has lasted more than a moment.

import type { FriendsTable } from "./friendsTable";
import { t } from "./phrases";
import { reasonWords } from "./refusals";
import { useHasLasted } from "./useHasLasted";

const GRACE_MILLISECONDS = 1000;

export function OutageBanner({ table }: { table: FriendsTable }) {
  const outage = table.socket.outage.value;
  if (!useHasLasted(outage !== null, GRACE_MILLISECONDS) || !outage) return null;
  return (
    <p class="callout warning friends-banner" role="status">
      {outage.reason === "offline" ? t("reconnecting") : reasonWords(outage.reason)}
    </p>
  );
}
