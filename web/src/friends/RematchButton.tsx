// Asks for a rematch, and then says who has yet to.

import type { friends } from "../engine/messages";
import { formatList } from "../i18n/language";
import { Button } from "../ui/Button";
import type { FriendsTable } from "./friendsTable";
import { t } from "./phrases";

export function RematchButton(props: { table: FriendsTable; status: friends.TableStatus }) {
  const { seat, seats } = props.status;
  const undecided = seats.flatMap((it) => (it && !it.is_away && !it.wants_rematch ? it.name : []));
  if (seat !== null && seats[seat]?.wants_rematch && undecided.length > 0) {
    return (
      <p class="friends-waiting" role="status">
        {t("waitingFor", { names: formatList(undecided) })}
      </p>
    );
  }
  return (
    <Button look="primary" onClick={() => props.table.ask({ kind: "friends.rematch" })}>
      {t("rematch")}
    </Button>
  );
}
