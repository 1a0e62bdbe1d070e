// The card table. It draws only what a connection's updates say, and knows no game.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { play } from "../engine/messages";
import { Dialog } from "../ui/Dialog";
import { Loading } from "../ui/Loading";
import { common } from "../ui/phrases";
import { JokerNames } from "./cardNames";
import type { TableConnection } from "./connection";
import { DealOver } from "./DealOver";
import { displayOf } from "./displays";
import { Felt } from "./Felt";
import { Hand } from "./Hand";
import { Announcer, History } from "./History";
import { MoveButtons } from "./MoveButtons";
import { PromptLine } from "./PromptLine";
import { t } from "./phrases";
import { type Frame, type Pace, Playback } from "./playback";
import { ReplayTable } from "./ReplayTable";
import { ScoreSheet, Totals } from "./Scores";
import { Tool } from "./Tool";
import { Trick } from "./Trick";
import { tappedCard, useGestures } from "./useGestures";
import "./styles";

interface Props {
  connection: TableConnection;
  pace?: Pace;
  /** A word beside a player's name, by seat, such as "away". */
  seatNotes?: Record<number, string>;
  /** More buttons for the row under the hand. */
  menu?: ComponentChildren;
  /** What to offer once the match is over. */
  afterMatch?: ComponentChildren;
}

export function Table(props: Props) {
  const { connection, pace = "normal" } = props;
  const playback = useMemo(() => new Playback(), []);
  playback.pace = pace;
  useEffect(() => {
    const unsubscribe = connection.subscribe((update) => playback.receive(update));
    return () => {
      unsubscribe();
      playback.stop();
    };
  }, [connection, playback]);
  const frame = playback.frame.value;
  if (!frame) return <Loading />;
  return (
    <JokerNames.Provider value={frame.update.info.jokers}>
      <TableInPlay {...props} frame={frame} playback={playback} />
    </JokerNames.Provider>
  );
}

function TableInPlay(props: Props & { frame: Frame; playback: Playback }) {
  const { connection, frame, playback } = props;
  const { update, table, stage } = frame;
  const { info, seat } = update;
  const viewer = seat ?? 0;
  const [panel, setPanel] = useState<"trick" | "score" | "history" | null>(null);
  const [replay, setReplay] = useState<play.Replay | null>(null);
  const gestures = useGestures(connection, update, () => playback.skipTrick());
  // An update that ends a deal already holds the first turn of the next.
  const prompt = table === update.table && stage !== "score" ? update.prompt : null;
  const root = useFocusOnTurn(prompt ? update.position : null);

  const advised = gestures.hint?.moves.slice(0, prompt?.picks).map((it) => it.move) ?? [];
  const lastTrick = displayOf(table, "last_played");
  const held = seat === null ? null : table.seats[seat]?.cards;
  const review = connection.review?.bind(connection);
  const onReplay =
    review &&
    ((deal: number) =>
      gestures.request(async () => {
        setPanel(null);
        setReplay(await review(deal));
        return null;
      }));

  if (replay) {
    return (
      <ReplayTable
        key={replay.deal}
        replay={replay}
        onDeal={onReplay}
        onClose={() => setReplay(null)}
      />
    );
  }
  return (
    <section
      ref={root}
      class="card-table"
      aria-label={info.title}
      data-position={update.position}
      data-stage={stage}
    >
      <Totals info={info} table={table} seat={seat} />
      <Felt {...{ info, table, viewer, stage }} seatNotes={props.seatNotes}>
        {prompt && (
          <MoveButtons
            key={update.position}
            moves={update.legal_moves.filter((move) => !tappedCard(update, move))}
            hinted={advised.map((move) => move.move)}
            onMove={gestures.makeMove}
          />
        )}
        {stage === "score" && (
          <DealOver
            frame={frame}
            onReplay={onReplay}
            afterMatch={props.afterMatch}
            onNext={() => {
              playback.leaveScore();
              connection.nextDeal?.();
            }}
          />
        )}
      </Felt>
      <PromptLine frame={frame} prompt={prompt} gestures={gestures} />
      {held && (stage !== "score" || held.length > 0) && (
        <Hand
          cards={held}
          legal={prompt && gestures.legalCards.length > 0 ? gestures.legalCards : null}
          picked={prompt && prompt.picks > 1 ? gestures.picked : null}
          leaving={gestures.leaving ?? []}
          hinted={advised.flatMap((move) => tappedCard(update, move) ?? [])}
          received={receivedCards(frame)}
          onTap={(card) => prompt && gestures.tapCard(card)}
        />
      )}
      <div class="table-tools">
        {connection.hint && (
          <Tool icon="hint" label={t("hint")} isOff={!prompt} onClick={gestures.askHint} />
        )}
        {connection.undo && <Tool icon="undo" label={common("undo")} onClick={gestures.undo} />}
        <Tool
          icon="play"
          label={t("lastTrick")}
          isOff={!lastTrick}
          onClick={() => setPanel("trick")}
        />
        <Tool icon="score" label={t("score")} onClick={() => setPanel("score")} />
        <Tool icon="history" label={t("history")} onClick={() => setPanel("history")} />
        {props.menu}
      </div>
      <Announcer frame={frame} />
      {panel && (
        <Dialog title={t(panel === "trick" ? "lastTrick" : panel)} onClose={() => setPanel(null)}>
          {panel === "trick" && lastTrick && (
            <div class="last-trick">
              <Trick info={info} viewer={viewer} trick={lastTrick} isNamed />
            </div>
          )}
          {panel === "trick" && lastTrick && lastTrick.taker !== null && (
            <p>{t("takenBy", { name: info.names[lastTrick.taker] ?? "" })}</p>
          )}
          {panel === "score" && (
            <ScoreSheet info={info} scores={frame.scores} onReplay={onReplay} />
          )}
          {panel === "history" && <History frame={frame} />}
        </Dialog>
      )}
    </section>
  );
}

/** The cards that have come to the viewer's hand since their own last move, but for the deal. */
function receivedCards({ events, update }: Frame): string[] {
  const isOwn = (at: number) => events[at]?.seat === update.seat;
  const cards: string[] = [];
  for (let at = events.length - 1; at >= 0; at--) {
    const event = events[at];
    if (!event || event.event === "began") return [];
    if (event.event === "moved" && isOwn(at)) break;
    if (event.event === "cards" && isOwn(at)) cards.push(...event.cards);
  }
  return cards;
}

/** When a turn comes, puts the focus on its first choice, unless it is wanted somewhere else. */
function useFocusOnTurn(position: number | null) {
  const root = useRef<HTMLElement>(null);
  const hasBeenUsed = useRef(false);
  useEffect(() => {
    const focused = document.activeElement;
    const isFree = focused === document.body || focused?.closest(".hand");
    if (position === null || !isFree || !hasBeenUsed.current) return;
    const choice = root.current?.querySelector<HTMLElement>(
      ".move-buttons button, .hand-card.legal",
    );
    choice?.focus({ preventScroll: true });
  }, [position]);
  useEffect(() => {
    const noteUse = () => {
      hasBeenUsed.current = true;
    };
    document.addEventListener("click", noteUse, true);
    return () => document.removeEventListener("click", noteUse, true);
  }, []);
  return root;
}
