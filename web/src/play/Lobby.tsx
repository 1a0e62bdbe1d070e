// Before the table: a new match by the current rules, and the matches that are kept.

import { useState } from "preact/hooks";
import { OpenTable } from "../friends/OpenTable";
import { VisitedTables } from "../friends/VisitedTables";
import { formatDate } from "../i18n/language";
import { type TableRules, titleOf } from "../rules/current";
import { NeedsRules } from "../rules/NeedsRules";
import { RulesHeading } from "../rules/RulesHeading";
import { href, navigate } from "../shell/router";
import type { Stored } from "../storage/collection";
import { deleteWithUndo } from "../storage/deleteWithUndo";
import type { TextFile } from "../storage/files";
import { Button, IconButton, OpenFileButton } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { common } from "../ui/phrases";
import { BotSettings } from "./BotSettings";
import { addMatch, matches, playerName, type SavedMatch } from "./matches";
import { t } from "./phrases";
import { exportMatch, importMatch } from "./recordFiles";

const LONGEST_NAME = 20;

export function Lobby() {
  const [importError, setImportError] = useState<unknown>(null);
  function open(file: TextFile) {
    setImportError(null);
    importMatch(file.text).then((id) => navigate("play", id), setImportError);
  }
  const kept = matches.items.value;
  return (
    <div class="page stack">
      <NeedsRules>{(rules) => <NewMatchForm rules={rules} />}</NeedsRules>
      <VisitedTables />
      {kept.length > 0 && (
        <>
          <h2>{t("yourMatches")}</h2>
          <ul class="list">
            {kept.map((item) => (
              <MatchRow key={item.id} {...item} />
            ))}
          </ul>
        </>
      )}
      <div class="row">
        <OpenFileButton onOpen={open}>{t("importMatch")}</OpenFileButton>
      </div>
      {importError !== null && <ErrorMessage error={importError} summary={t("notImported")} />}
    </div>
  );
}

function NewMatchForm({ rules }: { rules: TableRules }) {
  function start(event: Event) {
    event.preventDefault();
    navigate("play", addMatch(rules));
  }
  return (
    <>
      <RulesHeading rules={rules} />
      <form class="panel stack" onSubmit={start}>
        <h2>{t("againstBots")}</h2>
        <label class="field">
          <span>{t("yourName")}</span>
          <input
            type="text"
            maxLength={LONGEST_NAME}
            placeholder={t("guest")}
            value={playerName.value}
            onInput={(event) => {
              playerName.value = event.currentTarget.value;
            }}
          />
        </label>
        <BotSettings />
        <Button type="submit" look="primary" icon="play">
          {t("start")}
        </Button>
      </form>
      <OpenTable rules={rules} />
    </>
  );
}

function MatchRow({ id, updated, value: match }: Stored<SavedMatch>) {
  const name = titleOf(match.rules);
  return (
    <li class="kept-match">
      <a class="list-row grow" href={href("play", id)}>
        <span>
          <strong>
            <bdi>{name}</bdi>
          </strong>
          <small>
            {match.isOver ? t("finished") : t("inDeal", { number: match.deal })} ·{" "}
            {formatDate(updated)}
          </small>
        </span>
      </a>
      <IconButton
        icon="download"
        label={t("exportMatch")}
        disabled={!match.record}
        onClick={() => exportMatch(match)}
      />
      <IconButton
        icon="delete"
        label={common("deleteNamed", { name })}
        onClick={() => deleteWithUndo(matches, id, name)}
      />
    </li>
  );
}
