// What the table needs from whoever runs the match: the engine in a worker, or a server.

import type { play } from "../engine/messages";

/** One viewer's link to a match. The table offers only the optional things that are there. */
export interface TableConnection {
  /** Gives the listener each update, starting with one that holds the whole match so far. */
  subscribe(listener: (update: play.Update) => void): () => void;
  /** Null means that the move was made. Its update comes through `subscribe`. */
  move(move: string, position: number): Promise<play.Refused | null>;
  hint?(): Promise<play.Hint | play.Refused>;
  undo?(): Promise<play.Refused | null>;
  /** A finished deal, face up. */
  review?(deal: number): Promise<play.Replay>;
  /** The player has read the score of a deal, and wants the next. */
  nextDeal?(): void;
}
