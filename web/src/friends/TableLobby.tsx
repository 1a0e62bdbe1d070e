// A table before its first match, and between matches.

import { useState } from "preact/hooks";
import type { friends } from "../engine/messages";
import { t as playWords } from "../play/phrases";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Segmented } from "../ui/Segmented";
import type { FriendsTable } from "./friendsTable";
import { Invitation } from "./Invitation";
import { OutageBanner } from "./OutageBanner";
import { t } from "./phrases";
import { RematchButton } from "./RematchButton";
import { RulesDifferences } from "./RulesDifferences";
import { ShuffleProof } from "./ShuffleProof";
import { TakeSeats } from "./TakeSeats";

const STRENGTHS = { random: "random", basic: "steady", search: "strong" } as const;
type Bot = keyof typeof STRENGTHS;

interface Props {
  table: FriendsTable;
  status: friends.TableStatus;
  rules: friends.RulesSummary;
  /** Goes back to the table as the last match left it. */
  onResult: (() => void) | undefined;
}

export function TableLobby({ table, status, rules, onResult }: Props) {
  const latest = status.matches.at(-1);
  // The host of a new table knows its rules, and first needs its link.
  const isInviting = status.is_host && !latest;
  return (
    <div class="page wide friends-page">
      <h1>
        <bdi>{table.title}</bdi>
      </h1>
      <OutageBanner table={table} />
      <div class="friends-lobby">
        <div class="stack">
          {latest?.ending && <EndingNotice ending={latest.ending} onResult={onResult} />}
          {isInviting ? <Invitation table={table} /> : <RulesDifferences rules={rules} />}
          <TakeSeats {...{ table, status, rules }} />
          {latest && status.seat !== null && <RematchButton {...{ table, status }} />}
          {status.is_host && <StartForm {...{ table, status }} />}
          {!status.is_host && !latest && <p class="muted">{t("waitForHost")}</p>}
        </div>
        <div class="stack">
          {[...status.matches].reverse().map((match) => (
            <details key={match.number} class="panel friends-fold" open={match === latest}>
              <summary>{t("matchNumber", { number: match.number })}</summary>
              <ShuffleProof {...{ table, match }} />
            </details>
          ))}
          {isInviting ? (
            <RulesDifferences rules={rules} />
          ) : (
            <section class="panel stack">
              <h2>{t("invite")}</h2>
              <Invitation table={table} />
            </section>
          )}
          <p class="muted small">{t("anyoneWithLink")}</p>
        </div>
      </div>
    </div>
  );
}

function EndingNotice({ ending, onResult }: { ending: friends.Ending } & Pick<Props, "onResult">) {
  if (ending.reason === "fault") {
    return <ErrorMessage error={new Error(ending.detail)} summary={t("fault")} />;
  }
  return (
    <div class="callout warning row spread" role="status">
      <p>{t(ending.reason)}</p>
      {onResult && <Button onClick={onResult}>{t("seeResult")}</Button>}
    </div>
  );
}

function StartForm({ table, status }: Pick<Props, "table" | "status">) {
  const [bot, setBot] = useState<Bot>("search");
  const [isStarting, setStarting] = useState(false);
  const isAnyoneSeated = status.seats.some((it) => it !== null);
  const canAskRematch = status.matches.length > 0 && status.seat !== null;
  const options = Object.entries(STRENGTHS).map(([value, word]) => ({
    value: value as Bot,
    label: playWords(word),
  }));
  async function start() {
    setStarting(true);
    await table.ask({ kind: "friends.start", bot });
    setStarting(false);
  }
  return (
    <div class="stack">
      <Button
        look={canAskRematch ? undefined : "primary"}
        icon="play"
        disabled={!isAnyoneSeated || isStarting}
        onClick={start}
      >
        {status.seat === null ? t("dealAndWatch") : playWords("start")}
      </Button>
      {!isAnyoneSeated && <p class="muted small">{t("someoneMustSit")}</p>}
      {status.seats.includes(null) && (
        <div class="field">
          <span>{t("botsFill")}</span>
          <Segmented
            label={playWords("strength")}
            options={options}
            value={bot}
            onChange={setBot}
          />
        </div>
      )}
    </div>
  );
}
