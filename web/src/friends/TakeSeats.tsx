// The seats between matches: a guest gives a name and sits down.

import { useRef, useState } from "preact/hooks";
import type { friends } from "../engine/messages";
import { playerName } from "../play/matches";
import { Button, IconButton } from "../ui/Button";
import type { FriendsTable } from "./friendsTable";
import { NameField } from "./NameField";
import { t } from "./phrases";
import { SeatList } from "./SeatList";

interface Props {
  table: FriendsTable;
  status: friends.TableStatus;
  rules: friends.RulesSummary;
}

export function TakeSeats({ table, status, rules }: Props) {
  const nameField = useRef<HTMLInputElement>(null);
  const [isNameMissing, setNameMissing] = useState(false);
  const seated = status.seat === null ? null : status.seats[status.seat];

  function sit(seat: number) {
    const name = seated?.name ?? playerName.value.trim();
    setNameMissing(!name);
    if (!name) return nameField.current?.focus();
    void table.ask({ kind: "friends.sit", seat, name });
  }

  function sitInFirstFreeSeat(event: Event) {
    event.preventDefault();
    const seat = status.seats.indexOf(null);
    if (seat >= 0) sit(seat);
  }

  function action(seat: number, player: friends.SeatStatus | null) {
    const free = () => table.ask({ kind: "friends.free_seat", seat });
    if (!player) {
      return (
        <button
          type="button"
          class={seated ? "button" : "button primary"}
          aria-label={t("sitIn", { number: seat + 1 })}
          onClick={() => sit(seat)}
        >
          {t("sitHere")}
        </button>
      );
    }
    if (seat === status.seat) {
      return (
        <Button look="quiet" onClick={free}>
          {t("standUp")}
        </Button>
      );
    }
    const label = t("freeSeatOf", { name: player.name });
    return status.is_host && <IconButton icon="close" label={label} onClick={free} />;
  }

  return (
    <section class="stack">
      <h2 class="visually-hidden">{t("seats")}</h2>
      {!seated && status.seats.includes(null) && (
        <form onSubmit={sitInFirstFreeSeat}>
          <NameField inputRef={nameField} isDemanded={isNameMissing} />
        </form>
      )}
      <SeatList {...{ status, rules, action }} freeLabel={t("freeSeat")} />
    </section>
  );
}
