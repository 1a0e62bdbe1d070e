// One table of friends as this browser knows it, and what its user can ask of it.

import { effect, signal, untracked } from "@preact/signals";
import type { friends, TablePush, TableReply, TableRequest } from "../engine/messages";
import { language } from "../i18n/language";
import { notify } from "../ui/notices";
import { describeRefusal, Refusal } from "./refusals";
import { ServerMatch } from "./serverMatch";
import { TableSocket } from "./tableSocket";
import { newVisit, type Visit, visits } from "./visits";

export class FriendsTable {
  readonly rules = signal<friends.RulesSummary | null>(null);
  readonly status = signal<friends.TableStatus | null>(null);
  readonly match = signal<ServerMatch | null>(null);
  readonly socket: TableSocket;
  private visit: Visit;

  constructor(readonly id: string) {
    this.visit = visits.get(id) ?? newVisit();
    this.socket = new TableSocket(
      id,
      () => ({ kind: "friends.hello", secret: this.secret(), language: language.peek() }),
      (push) => this.receive(push),
    );
  }

  /** Joins the table, afresh whenever the language changes. Gives the function that leaves it. */
  join(): () => void {
    return effect(() => {
      void language.value;
      return untracked(() => this.socket.start());
    });
  }

  /** The host's name for the rules, or else their own title. */
  get title(): string {
    return this.status.value?.title || (this.rules.value?.title ?? "");
  }

  /** The fingerprint that this browser was first shown for a match. */
  fingerprintOf(match: friends.MatchStatus): string {
    return this.visit.fingerprints[match.number] ?? match.fingerprint;
  }

  /** Sends a request. If it is not carried out, the user is told why, and the reply is null. */
  async ask(request: TableRequest): Promise<TableReply | null> {
    try {
      const reply = await this.socket.ask(request);
      if (reply.kind === "friends.refused") throw new Refusal(reply.reason);
      return reply;
    } catch (error) {
      notify(describeRefusal(error));
      return null;
    }
  }

  /** Another tab may have been to the table since this one was opened. */
  private secret(): string {
    this.visit = visits.get(this.id) ?? this.visit;
    return this.visit.secret;
  }

  private receive(push: TablePush): void {
    if (push.kind === "friends.rules") {
      this.rules.value = push;
    } else if (push.kind === "friends.status") {
      this.status.value = push;
      this.seatNewHost();
      this.remember(push);
    } else {
      const known = this.match.peek();
      const match = known?.number === push.match ? known : new ServerMatch(push.match, this.socket);
      match.receive(push.update);
      this.match.value = match;
    }
  }

  /** Gives the first seat to whoever has just opened the table. They may move or stand up later. */
  private seatNewHost(): void {
    const { hostName, ...visit } = this.visit;
    this.visit = visit;
    if (hostName) void this.ask({ kind: "friends.sit", seat: 0, name: hostName });
  }

  private remember({ matches }: friends.TableStatus): void {
    const fingerprints = Object.fromEntries(
      matches.map((it) => [it.number, this.fingerprintOf(it)]),
    );
    this.visit = { ...this.visit, title: this.title, fingerprints };
    visits.set(this.id, this.visit);
  }
}
