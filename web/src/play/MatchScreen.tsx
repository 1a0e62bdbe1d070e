// One match against bots, with the whole window for its table.

import { useMemo, useState } from "preact/hooks";
import { EngineError } from "../engine/errors";
import { language } from "../i18n/language";
import { BookView } from "../read/BookView";
import { titleOf } from "../rules/current";
import { useFullScreen } from "../shell/fullScreen";
import { href, redirect } from "../shell/router";
import { Table } from "../table/Table";
import { Tool } from "../table/Tool";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/ErrorMessage";
import { common } from "../ui/phrases";
import { BotSettings } from "./BotSettings";
import { BotMatch } from "./botMatch";
import { addMatch, BOTS, matches, pace, playerName, type SavedMatch, strength } from "./matches";
import { t } from "./phrases";
import { RecordReplay } from "./RecordReplay";
import { exportMatch } from "./recordFiles";

export function MatchScreen({ id }: { id: string }) {
  const saved = matches.get(id);
  if (saved) return <OpenMatch id={id} saved={saved} />;
  return (
    <div class="empty">
      <h1>{t("noSuchMatch")}</h1>
      <LeaveLink />
    </div>
  );
}

function LeaveLink() {
  return (
    <a class="button" href={href("play")}>
      {t("leave")}
    </a>
  );
}

function OpenMatch({ id, saved }: { id: string; saved: SavedMatch }) {
  useFullScreen();
  const [attempt, setAttempt] = useState(0);
  const [panel, setPanel] = useState<"menu" | "rules" | "fault" | null>(null);
  const closePanel = () => setPanel(null);
  const name = playerName.value.trim() || t("guest");
  const players = { name, language: language.value, bot: BOTS[strength.value] };
  // Other players, or another attempt, open the saved match afresh.
  const match = useMemo(
    () => new BotMatch(id, saved, players),
    [attempt, ...Object.values(players)],
  );
  const reopen = () => setAttempt(attempt + 1);
  const title = titleOf(saved.rules);

  if (saved.record !== match.saved.record) {
    return (
      <div class="empty">
        <h1>{t("movedElsewhere")}</h1>
        <Button look="primary" onClick={reopen}>
          {t("continueHere")}
        </Button>
        <LeaveLink />
      </div>
    );
  }
  const error = match.error.value;
  const faultyRecord = error instanceof EngineError && error.failure?.record;
  if (panel === "fault" && faultyRecord) {
    return (
      <RecordReplay record={faultyRecord} texts={saved.rules.choice.texts} onClose={closePanel} />
    );
  }
  return (
    <div class="match-screen">
      <h1 class="visually-hidden">{title}</h1>
      {error !== null && (
        <ErrorMessage error={error}>
          {faultyRecord ? (
            <Button onClick={() => setPanel("fault")}>{t("showFault")}</Button>
          ) : (
            <Button onClick={reopen}>{common("tryAgain")}</Button>
          )}
          <LeaveLink />
        </ErrorMessage>
      )}
      <Table
        connection={match}
        pace={pace.value}
        menu={<Tool icon="settings" label={t("menu")} onClick={() => setPanel("menu")} />}
        afterMatch={
          <Button look="primary" onClick={() => redirect("play", addMatch(saved.rules))}>
            {t("playAgain")}
          </Button>
        }
      />
      {panel === "rules" && (
        <Dialog title={title} onClose={closePanel}>
          <BookView rules={saved.rules.choice} layout="handbook" />
        </Dialog>
      )}
      {panel === "menu" && (
        <Dialog title={title} onClose={closePanel}>
          <BotSettings />
          <p class="muted small">{t("isSaved")}</p>
          <div class="row fill">
            <Button icon="read" onClick={() => setPanel("rules")}>
              {t("readRules")}
            </Button>
            <Button icon="download" onClick={() => exportMatch(saved)}>
              {t("exportMatch")}
            </Button>
            <LeaveLink />
          </div>
        </Dialog>
      )}
    </div>
  );
}
