// Who sits where, grouped by team if there are partners.

import type { ComponentChildren } from "preact";
import type { friends } from "../engine/messages";
import { t } from "./phrases";

interface Props {
  status: friends.TableStatus;
  rules: friends.RulesSummary;
  /** What to call a seat that no person has. */
  freeLabel: string;
  /** The button at the end of a seat's row. */
  action: (seat: number, player: friends.SeatStatus | null) => ComponentChildren;
}

/** The one thing worth saying beside a player's name, if there is any. */
export function noteOn(player: friends.SeatStatus | null): string | undefined {
  if (player?.has_stand_in) return t("standIn");
  if (player?.is_away) return t("away");
  return player?.wants_rematch ? t("wantsRematch") : undefined;
}

export function SeatList({ status, rules, freeLabel, action }: Props) {
  const seats = [...status.seats.keys()];
  const teams = [...new Set(rules.teams)];
  const hasPartners = teams.length < seats.length;
  const groups = hasPartners
    ? teams.map((team) => seats.filter((seat) => rules.teams[seat] === team))
    : [seats];
  return (
    <>
      {groups.map((group, at) => (
        <div key={group[0]} class="field">
          {hasPartners && <span>{t("team", { number: at + 1 })}</span>}
          <ul class="list">
            {group.map((seat) => {
              const player = status.seats[seat] ?? null;
              return (
                <li key={seat} class="friends-seat" data-seat={seat}>
                  <span class="grow">
                    {player ? (
                      <strong>
                        <bdi>{player.name}</bdi>
                      </strong>
                    ) : (
                      <span class="muted">{freeLabel}</span>
                    )}
                    {seat === status.seat && <span class="muted"> ({t("you")})</span>}
                    <small class="muted">{noteOn(player)}</small>
                  </span>
                  {action(seat, player)}
                </li>
              );
            })}
          </ul>
        </div>
      ))}
      {status.spectators > 0 && (
        <p class="muted small">{t("watchers", { count: status.spectators })}</p>
      )}
    </>
  );
}
