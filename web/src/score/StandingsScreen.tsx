// The standings over the finished sheets of one game, on one day or on all.

import { useState } from "preact/hooks";
import { ask } from "../engine/client";
import type { standings } from "../engine/messages";
import { useReply } from "../engine/useReply";
import { formatNumber, language } from "../i18n/language";
import { type TableRules, titleOf } from "../rules/current";
import { href } from "../shell/router";
import { downloadFile } from "../storage/files";
import { Button } from "../ui/Button";
import { describeError, ErrorMessage } from "../ui/ErrorMessage";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import { Segmented } from "../ui/Segmented";
import { t } from "./phrases";
import { formatDay, type StoredSheet, sheetName, sheets } from "./sheets";

const ALL_DAYS = "all";

/** Sheets are ranked together if they are of one game, whatever their house rules. */
function gameOf({ choice }: TableRules): string {
  return JSON.stringify([choice.names[0], choice.texts]);
}

function gameTitle(rules: TableRules): string {
  const { names, texts } = rules.choice;
  if (Object.keys(texts).length > 0) return titleOf(rules);
  const game = { title: "", choice: { names: names.slice(0, 1), options: {}, texts } };
  return titleOf(game) || titleOf(rules);
}

/** The saved texts, each under a name of its own by which the notes can cite it. */
function byName(chosen: readonly StoredSheet[]): Record<string, string> {
  const texts = new Map<string, string>();
  for (const sheet of chosen) {
    const name = sheetName(sheet);
    texts.set(texts.has(name) ? `${name} (${formatNumber(texts.size + 1)})` : name, sheet.saved);
  }
  return Object.fromEntries(texts);
}

export function StandingsScreen() {
  const all = sheets.items.value.map((it) => it.value);
  const finished = all.filter((it) => it.overview.isFinished);
  const games = new Map(finished.map(({ rules }) => [gameOf(rules), gameTitle(rules)]));
  const [game, setGame] = useState([...games.keys()][0] ?? "");
  const [day, setDay] = useState(ALL_DAYS);
  const [by, setBy] = useState<"pairs" | "players">("pairs");

  const ofGame = all.filter((it) => gameOf(it.rules) === game);
  const days = [...new Set(ofGame.map((it) => it.overview.date))].filter(Boolean).sort().reverse();
  const ofDay = ofGame.filter((it) => day === ALL_DAYS || it.overview.date === day);
  const counted = ofDay.filter((it) => it.overview.isFinished);
  const unfinished = ofDay.length - counted.length;
  const texts = counted[0]?.rules.choice.texts;
  const request: standings.Rank | null = texts
    ? { kind: "standings.rank", sheets: byName(counted), by, texts, language: language.value }
    : null;
  const { reply, error, isPending } = useReply(request, "standings.table");

  return (
    <div class="page score-standings" aria-busy={isPending}>
      <header class="row score-heading">
        <a class="icon-button no-print" href={href("score")} aria-label={t("allSheets")}>
          <Icon name="back" />
        </a>
        <div class="grow">
          <h1>{t("standings")}</h1>
          <p class="muted small">
            {[games.get(game), day === ALL_DAYS ? daySpan(days) : formatDay(day)]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
      </header>
      <div class="stack no-print">
        <div class="score-two-fields">
          <Filter
            label={t("game")}
            options={games}
            value={game}
            onChange={(value) => {
              setGame(value);
              setDay(ALL_DAYS);
            }}
          />
          {days.length > 1 && (
            <Filter
              label={t("date")}
              options={
                new Map([
                  [ALL_DAYS, t("allDays")],
                  ...days.map((it) => [it, formatDay(it)] as const),
                ])
              }
              value={day}
              onChange={setDay}
            />
          )}
        </div>
        <Segmented
          label={t("rankedBy")}
          options={[
            { value: "pairs", label: t("byPairs") },
            { value: "players", label: t("byPlayers") },
          ]}
          value={by}
          onChange={setBy}
        />
      </div>
      {!request && <p class="callout">{t("nothingFinished")}</p>}
      {error !== undefined && <ErrorMessage error={error} />}
      {isPending && !reply && <Loading />}
      {request && reply && <StandingsTable reply={reply} unfinished={unfinished} />}
      {request && reply && (
        <div class="row no-print">
          <Button icon="print" onClick={() => print()}>
            {common("print")}
          </Button>
          <Button icon="download" onClick={() => downloadStandings(request)}>
            {t("asCsv")}
          </Button>
        </div>
      )}
    </div>
  );
}

/** From the first of these days, which come latest first, to the last. */
function daySpan(days: readonly string[]): string {
  return [...new Set([...days.slice(-1), ...days.slice(0, 1)])].map(formatDay).join(" – ");
}

async function downloadStandings(request: standings.Rank): Promise<void> {
  try {
    const { file } = await ask({ ...request, format: "csv" }, "standings.table");
    if (file) downloadFile("standings.csv", file.content);
  } catch (error) {
    notify(describeError(error));
  }
}

function Filter(props: {
  label: string;
  options: ReadonlyMap<string, string>;
  value: string;
  onChange: (value: string) => void;
}) {
  if (props.options.size < 2) return null;
  return (
    <label class="field">
      <span>{props.label}</span>
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {[...props.options].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function StandingsTable({ reply, unfinished }: { reply: standings.Standings; unfinished: number }) {
  const [headings = [], ...rows] = reply.table;
  return (
    <div class="stack">
      <div class="score-table-frame">
        <table class="score-table score-ranks">
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([rank, names, ...figures]) => (
              <tr key={names}>
                <td>{rank}</td>
                <th scope="row">{names}</th>
                {figures.map((figure, column) => (
                  <td key={column}>{figure}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted small">{reply.order}</p>
      {unfinished > 0 && <p class="muted small">{t("notCounted", { count: unfinished })}</p>}
      {reply.notes.map((note) => (
        <p key={note} class="callout warning small">
          {note}
        </p>
      ))}
    </div>
  );
}
