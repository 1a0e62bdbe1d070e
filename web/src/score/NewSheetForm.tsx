// Starts a sheet by the current rules: who plays, and who deals first.

import { useEffect, useState } from "preact/hooks";
import type { score } from "../engine/messages";
import type { TableRules } from "../rules/current";
import { navigate } from "../shell/router";
import { Setting } from "../storage/collection";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { withSession } from "./engineSession";
import { DetailsError, namesOrDefaults, PlayerFields, type SheetDetails } from "./PlayerFields";
import { t } from "./phrases";
import { addSheet, today, toStored } from "./sheets";

/** The same people often play again. */
const lastPlayers = new Setting<readonly string[]>("last-players", []);

export function NewSheetForm({ rules }: { rules: TableRules }) {
  const [found, setFound] = useState<{ seating?: score.Seating; error?: unknown }>({});
  useEffect(() => {
    withSession((session) => session.start(rules)).then(
      ({ seating }) => setFound({ seating }),
      (error: unknown) => setFound({ error }),
    );
  }, []);
  if (found.error) return <ErrorMessage error={found.error} summary={t("cannotScore")} />;
  return found.seating ? <Form rules={rules} seating={found.seating} /> : <Loading />;
}

function Form({ rules, seating }: { rules: TableRules; seating: score.Seating }) {
  const [details, setDetails] = useState<SheetDetails>({
    names: lastPlayers.value,
    label: "",
    date: today(),
  });
  const [dealer, setDealer] = useState(0);
  const [error, setError] = useState<unknown>(null);
  const [isStarting, setIsStarting] = useState(false);
  const names = namesOrDefaults(details.names, seating);

  async function start(event: Event) {
    event.preventDefault();
    setIsStarting(true);
    try {
      const state = await withSession(async (session) => {
        await session.start(rules, { names, date: details.date, label: details.label.trim() });
        return session.take({ kind: "score.choose", value: dealer });
      });
      lastPlayers.value = details.names;
      navigate("score", addSheet(toStored(rules, state)));
    } catch (failure) {
      setError(failure);
      setIsStarting(false);
    }
  }

  return (
    <form class="panel stack" onSubmit={start}>
      <h2>{t("newSheet")}</h2>
      <PlayerFields seating={seating} details={details} onChange={setDetails}>
        <label class="field">
          <span>{t("firstDealer")}</span>
          <select value={dealer} onChange={(event) => setDealer(Number(event.currentTarget.value))}>
            {names.map((name, seat) => (
              <option key={seat} value={seat}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </PlayerFields>
      <DetailsError error={error} />
      <Button type="submit" look="primary" icon="score" disabled={isStarting}>
        {t("start")}
      </Button>
    </form>
  );
}
