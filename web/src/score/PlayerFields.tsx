// The fields for the players' names, and for a sheet's label and date.

import type { ComponentChildren } from "preact";
import { EngineError } from "../engine/errors";
import type { score } from "../engine/messages";
import { formatList, formatNumber } from "../i18n/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { t } from "./phrases";
import { sheets } from "./sheets";

const LONGEST_NAME = 24;
const LONGEST_LABEL = 60;

export interface SheetDetails {
  readonly names: readonly string[];
  readonly label: string;
  readonly date: string;
}

/** A name for every seat. One that was left empty is "Player 1" and so on. */
export function namesOrDefaults(names: readonly string[], seating: score.Seating): string[] {
  return seating.teams.flat().map((_, seat) => names[seat]?.trim() || defaultName(seat));
}

function defaultName(seat: number): string {
  return t("player", { number: seat + 1 });
}

interface PlayerFieldsProps {
  seating: score.Seating;
  details: SheetDetails;
  onChange: (details: SheetDetails) => void;
  /** Shown between the names and the label. */
  children?: ComponentChildren;
}

export function PlayerFields({ seating, details, onChange, children }: PlayerFieldsProps) {
  const names = seating.teams.flat().map((_, seat) => details.names[seat] ?? "");
  const known = sheets.items.value.flatMap((it) => it.value.overview.teams.flatMap((x) => x.names));
  const named = namesOrDefaults(names, seating);
  const partnerships = seating.sides
    .filter((seats) => seats.length > 1)
    .map((seats) => formatList(seats.map((seat) => named[seat] ?? "")));
  return (
    <>
      <fieldset class="score-fieldset stack">
        <legend>{t("playersInOrder")}</legend>
        <div class="score-two-fields">
          {names.map((name, seat) => (
            <label key={seat} class="score-name">
              <span aria-hidden="true">{formatNumber(seat + 1)}</span>
              <input
                type="text"
                aria-label={defaultName(seat)}
                placeholder={defaultName(seat)}
                maxLength={LONGEST_NAME}
                list="known-players"
                autoComplete="off"
                value={name}
                onInput={({ currentTarget: { value } }) =>
                  onChange({ ...details, names: names.map((it, at) => (at === seat ? value : it)) })
                }
              />
            </label>
          ))}
        </div>
        <datalist id="known-players">
          {[...new Set(known)].map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {partnerships.length > 0 && (
          <p class="muted small">{t("partners", { sides: partnerships.join(t("semicolon")) })}</p>
        )}
      </fieldset>
      {children}
      <div class="score-two-fields">
        <label class="field">
          <span>{t("label")}</span>
          <input
            type="text"
            maxLength={LONGEST_LABEL}
            placeholder={t("labelExample")}
            value={details.label}
            onInput={(event) => onChange({ ...details, label: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          <span>{t("date")}</span>
          <input
            type="date"
            min="1900-01-01"
            max="9999-12-31"
            value={details.date}
            onInput={(event) => onChange({ ...details, date: event.currentTarget.value })}
          />
        </label>
      </div>
    </>
  );
}

/** Why the engine would not take what the fields hold. */
export function DetailsError({ error }: { error: unknown }) {
  if (error === null) return null;
  const isAboutNames = error instanceof EngineError && error.failure?.cause === "usage";
  return <ErrorMessage error={error} summary={isAboutNames ? t("badNames") : undefined} />;
}
