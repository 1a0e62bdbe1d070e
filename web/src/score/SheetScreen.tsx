// One sheet: the totals, the deal that is being entered, and every line so far.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { score } from "../engine/messages";
import { formatList, formatNumber } from "../i18n/language";
import { href } from "../shell/router";
import { Button, IconButton } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import { ActionDialog } from "./ActionDialog";
import { LineDialog } from "./LineDialog";
import { LinesTable } from "./LinesTable";
import { isWithinADeal, OpenSheet } from "./openSheet";
import { t } from "./phrases";
import { QuestionPanel } from "./QuestionPanel";
import { Reasons } from "./Reasons";
import { SheetMenu } from "./SheetMenu";
import {
  type Step,
  type StoredSheet,
  sheetSubtitle,
  sheets,
  sheetTitle,
  teamScores,
} from "./sheets";

type OpenDialog = { kind: "menu" } | { kind: "actions" } | { kind: "line"; index: number };

const LOSES_A_LINE: readonly score.Change["kind"][] = [
  "deal_undone",
  "line_undone",
  "edit_undone",
  "removed",
];

export function SheetScreen({ id }: { id: string }) {
  const sheet = useMemo(() => new OpenSheet(id), [id]);
  useEffect(() => sheet.follow(), [sheet]);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const close = () => setDialog(null);
  const stored = sheets.get(id);
  if (!stored) return <NoSuchSheet />;
  const state = sheet.state.value;
  const isBusy = sheet.tasksWaiting.value > 0;

  /** A tap that comes before the last one is answered was meant for the question before. */
  const take = async (step: Step) => {
    if (sheet.tasksWaiting.peek() > 0) return;
    try {
      const { change } = await sheet.take(step);
      if (change && LOSES_A_LINE.includes(change.kind)) {
        const text = change.deal ? t("dealUndone", { number: change.deal }) : t("lineUndone");
        notify(text, { label: t("putBack"), run: () => sheets.set(id, stored) });
      }
    } catch (error) {
      sheet.error.value = error;
    }
  };

  const cancelCorrection = async () => {
    if (sheet.tasksWaiting.peek() > 0) return;
    try {
      await sheet.cancelCorrection();
    } catch (error) {
      sheet.error.value = error;
    }
  };

  return (
    <div class="page wide score-sheet" aria-busy={isBusy}>
      <Heading stored={stored} onMenu={() => setDialog({ kind: "menu" })} />
      {sheet.error.value !== null && (
        <ErrorMessage error={sheet.error.value}>
          <Button onClick={() => sheet.reopen()}>{common("tryAgain")}</Button>
        </ErrorMessage>
      )}
      {sheet.warning.value && <p class="callout warning score-notice">{sheet.warning.value}</p>}
      {!state && sheet.error.value === null && <Loading />}
      {state?.sheet && (
        <div class="score-columns">
          <div class="stack no-print">
            <Totals state={state} />
            {state.open_deal ? (
              <QuestionPanel
                state={state}
                deal={state.open_deal}
                onStep={take}
                onCancelCorrection={cancelCorrection}
              />
            ) : (
              <Result sheet={state.sheet} />
            )}
            <div class="row score-tools">
              <Button
                icon="undo"
                disabled={state.sheet.lines.length === 0 && !isWithinADeal(state)}
                onClick={() => take({ kind: "score.undo" })}
              >
                {common("undo")}
              </Button>
              <Button icon="warning" onClick={() => setDialog({ kind: "actions" })}>
                {t("trouble")}
              </Button>
            </div>
            <LastDeal state={state} />
          </div>
          <LinesTable
            state={state}
            sheet={state.sheet}
            onOpen={(index) => setDialog({ kind: "line", index })}
          />
        </div>
      )}
      {dialog?.kind === "menu" && (
        <SheetMenu id={id} stored={stored} sheet={sheet} onClose={close} />
      )}
      {dialog?.kind === "actions" && state && (
        <ActionDialog state={state} sheet={sheet} onClose={close} />
      )}
      {dialog?.kind === "line" && state && (
        <LineDialog state={state} index={dialog.index} onStep={take} onClose={close} />
      )}
    </div>
  );
}

function NoSuchSheet() {
  return (
    <div class="empty">
      <h1>{t("noSuchSheet")}</h1>
      <a class="button primary" href={href("score")}>
        {t("allSheets")}
      </a>
    </div>
  );
}

function Heading({ stored, onMenu }: { stored: StoredSheet; onMenu: () => void }) {
  return (
    <header class="row spread score-heading">
      <a class="icon-button no-print" href={href("score")} aria-label={t("allSheets")}>
        <Icon name="back" />
      </a>
      <div class="grow">
        <h1>
          <bdi>{sheetTitle(stored)}</bdi>
        </h1>
        <p class="muted small">{sheetSubtitle(stored)}</p>
      </div>
      <span class="no-print">
        <IconButton icon="more" label={t("sheetMenu")} onClick={onMenu} />
      </span>
    </header>
  );
}

function Totals({ state }: { state: score.ScoreState }) {
  return (
    <dl class="score-totals" aria-live="polite" aria-atomic="true">
      {teamScores(state).map(({ seats, names, total, hasWon }) => (
        <div key={seats[0]} class={hasWon ? "winner" : undefined}>
          <dt>{formatList(names)}</dt>
          <dd>{formatNumber(total)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Result({ sheet }: { sheet: score.SheetSummary }) {
  return (
    <section class="panel stack score-result" role="status">
      <h2>{sheet.result}</h2>
      <div class="row">
        <a class="button primary" href={href("score")}>
          {t("newSheet")}
        </a>
        <a class="button" href={href("score", "standings")}>
          {t("standings")}
        </a>
      </div>
    </section>
  );
}

/** The rule behind each score of the deal just entered. */
function LastDeal({ state }: { state: score.ScoreState }) {
  const deal = state.sheet?.sheet.at(-1);
  if (!deal || deal.reasons.length === 0 || state.correcting) return null;
  return (
    <details class="score-last-deal">
      <summary>{t("howScored", { number: deal.deal })}</summary>
      <Reasons names={state.names} reasons={deal.reasons} />
    </details>
  );
}
