// The link and QR code that bring others to the table.

import { ShareLink } from "../ui/ShareLink";
import type { FriendsTable } from "./friendsTable";
import { ServeCommand } from "./OpenTable";
import { t } from "./phrases";
import { invitationLink, server } from "./server";

export function Invitation({ table }: { table: FriendsTable }) {
  const info = server.value;
  if (info === null) return null;
  const isLoopbackOnly = typeof info === "object" && info.is_loopback_only;
  return (
    <div class="stack friends-invitation">
      <ShareLink link={invitationLink(table.id)} title={table.title} isCompact />
      {isLoopbackOnly && table.status.value?.is_host && (
        <details class="small">
          <summary>{t("loopbackOnly")}</summary>
          <p>{t("howToLetPhonesIn")}</p>
          <ServeCommand />
        </details>
      )}
    </div>
  );
}
