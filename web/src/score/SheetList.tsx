// Before a sheet: those that are being kept, a new one, and the finished ones.

import { useState } from "preact/hooks";
import { EngineError } from "../engine/errors";
import { formatList, formatNumber } from "../i18n/language";
import { currentRules, titleOf } from "../rules/current";
import { NeedsRules } from "../rules/NeedsRules";
import { RulesHeading } from "../rules/RulesHeading";
import { href, navigate } from "../shell/router";
import type { Stored } from "../storage/collection";
import { deleteWithUndo } from "../storage/deleteWithUndo";
import type { TextFile } from "../storage/files";
import { Button, IconButton, OpenFileButton } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { common } from "../ui/phrases";
import { NewSheetForm } from "./NewSheetForm";
import { t } from "./phrases";
import { plainText } from "./plainText";
import { type Imported, importSheet, isSpreadsheet } from "./sheetFiles";
import { type StoredSheet, sheetName, sheetSubtitle, sheets, sheetTitle } from "./sheets";

export function SheetList() {
  const open = sheets.items.value.filter((it) => !it.value.overview.isFinished);
  const finished = sheets.items.value.filter((it) => it.value.overview.isFinished);
  return (
    <div class="page">
      {open.length > 0 && (
        <section class="stack">
          <h2>{t("inPlay")}</h2>
          <Rows items={open} />
        </section>
      )}
      <NeedsRules>
        {(rules) => (
          <section class="stack">
            <RulesHeading rules={rules} />
            <NewSheetForm key={JSON.stringify(rules.choice)} rules={rules} />
          </section>
        )}
      </NeedsRules>
      {finished.length > 0 && (
        <section class="stack">
          <div class="row spread">
            <h2>{t("finishedSheets")}</h2>
            <a class="button" href={href("score", "standings")}>
              {t("standings")}
            </a>
          </div>
          <Rows items={finished} />
        </section>
      )}
      <ImportSection />
    </div>
  );
}

function Rows({ items }: { items: readonly Stored<StoredSheet>[] }) {
  return (
    <ul class="list">
      {items.map(({ id, value: sheet }) => (
        <li key={id} class="kept-sheet">
          <a class="list-row grow" href={href("score", id)}>
            <span class="grow">
              <strong>
                <bdi>{sheetTitle(sheet)}</bdi>
              </strong>
              <small>{sheetSubtitle(sheet)}</small>
              {sheet.overview.teams.map(({ seats, names, total, hasWon }) => (
                <span key={seats[0]} class={hasWon ? "kept-team winner" : "kept-team"}>
                  <span>{formatList(names)}</span>
                  <span>{formatNumber(total)}</span>
                </span>
              ))}
            </span>
          </a>
          <IconButton
            icon="delete"
            label={common("deleteNamed", { name: sheetName(sheet) })}
            onClick={() => deleteWithUndo(sheets, id, sheetName(sheet))}
          />
        </li>
      ))}
    </ul>
  );
}

function ImportSection() {
  const [imported, setImported] = useState<Imported | null>(null);
  const [failed, setFailed] = useState<FailedImport | null>(null);

  async function open(file: TextFile, keepsImpossible = false) {
    setImported(null);
    setFailed(null);
    try {
      const result = await importSheet(file, keepsImpossible);
      if (result.notice) setImported(result);
      else navigate("score", result.id);
    } catch (error) {
      setFailed({ file, error, keepsImpossible });
    }
  }

  return (
    <section class="stack">
      <div class="row">
        <OpenFileButton onOpen={open}>{t("importSheet")}</OpenFileButton>
      </div>
      <p class="muted small">{t("importHelp")}</p>
      {imported && (
        <div class="callout warning stack" role="alert">
          <p class="score-notice">{plainText(imported.notice)}</p>
          <a href={href("score", imported.id)}>{t("openSheet")}</a>
        </div>
      )}
      {failed && <ImportError {...failed} onKeep={() => open(failed.file, true)} />}
    </section>
  );
}

interface FailedImport {
  readonly file: TextFile;
  readonly error: unknown;
  readonly keepsImpossible: boolean;
}

function ImportError({ file, error, keepsImpossible, onKeep }: FailedImport & { onKeep(): void }) {
  const rules = currentRules.value;
  if (!isSpreadsheet(file)) return <ErrorMessage error={error} summary={t("notASheet")} />;
  if (!rules) return <ErrorMessage error={null} summary={t("chooseForSpreadsheet")} />;
  if (!(error instanceof EngineError && error.failure?.cause === "record")) {
    return <ErrorMessage error={error} />;
  }
  // The engine names the line and the reason in the user's language.
  const summary = `${t("notImported", { game: titleOf(rules) })} ${plainText(error.message)}`;
  return (
    <ErrorMessage error={null} summary={summary}>
      {!keepsImpossible && <Button onClick={onKeep}>{t("keepImpossibleRows")}</Button>}
    </ErrorMessage>
  );
}
