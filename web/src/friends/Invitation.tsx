// The link and QR code that bring others to the table.

import { ShareLink } from "../ui/ShareLink";
import type { FriendsTable } from "./friendsTable";
import { ServeCommand } from "./OpenTable";
import { t } from "./phrases";
import { invitationLink, server } from "./server";

export function Invitation({ table }: { table: FriendsTable }) {
  const info = server.value;
  if (info === null) return null;
  return (
    <div class="stack">
      {typeof info === "object" && info.is_loopback_only && (
        <div class="callout warning stack">
          <p>{t("loopbackOnly")}</p>
          <ServeCommand />
        </div>
      )}
      <ShareLink link={invitationLink(table.id)} title={table.title} />
      <p class="muted small">{t("anyoneWithLink")}</p>
    </div>
  );
}
