// The WebSocket to one table. It pairs replies with requests, and mends itself when it drops.

import { signal } from "@preact/signals";
import type { friends, TablePush, TableReply, TableRequest } from "../engine/messages";
import { type Reason, Refusal } from "./refusals";

/** The server closes with this code when it refuses, and gives a `Reason` as the text. */
const REFUSED = 4000;
/** After these, trying again would change nothing. */
const FINAL_REASONS: readonly Reason[] = ["no_table", "bad_origin", "bad_message", "replaced"];
const RETRY_MILLISECONDS = [250, 1000, 2000, 4000];
const PING_MILLISECONDS = 15_000;
/** How long the server may stay silent after a request: as a rule, and after a phone has woken. */
const PATIENCE_MILLISECONDS = { usual: 20_000, afterSleep: 3000 };

/** Why there is no connection. Unless it `isFinal`, another attempt is on its way. */
export interface Outage {
  readonly reason: Reason;
  readonly isFinal: boolean;
}

interface Waiting {
  readonly request: TableRequest;
  readonly resolve: (reply: TableReply) => void;
  readonly reject: (error: Refusal) => void;
}

export class TableSocket {
  readonly outage = signal<Outage | null>(null);
  private socket: WebSocket | null = null;
  private waiting: Waiting[] = [];
  private failures = 0;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private silenceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly tableId: string,
    private readonly hello: () => friends.Hello,
    private readonly onPush: (push: TablePush) => void,
  ) {}

  /** Connects, and stays connected until the function that it gives is called. */
  start(): () => void {
    const wake = () => {
      if (document.hidden || this.outage.peek()?.isFinal) return;
      if (this.socket) this.ping(PATIENCE_MILLISECONDS.afterSleep);
      else this.connect();
    };
    const pinging = setInterval(() => this.ping(PATIENCE_MILLISECONDS.usual), PING_MILLISECONDS);
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.connect();
    return () => {
      clearInterval(pinging);
      removeEventListener("online", wake);
      document.removeEventListener("visibilitychange", wake);
      this.disconnect();
    };
  }

  /** Starts afresh: the server sends the whole table again. */
  connect(): void {
    this.disconnect();
    const address = new URL(`./tables/${encodeURIComponent(this.tableId)}/socket`, location.href);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    socket.onopen = () => {
      socket.send(JSON.stringify(this.hello()));
      for (const { request } of this.waiting) socket.send(JSON.stringify(request));
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) =>
      this.retryLater(code === REFUSED ? (reason as Reason) : "offline");
    this.socket = socket;
    this.expectAnAnswer(PATIENCE_MILLISECONDS.usual);
  }

  /**
   * The server's reply. A move waits out a lost connection and is sent again, since the server
   * makes it at most once. Any other request is then rejected.
   */
  ask(request: TableRequest): Promise<TableReply> {
    return new Promise((resolve, reject) => {
      if (this.socket?.readyState === WebSocket.OPEN) {
        this.socket.send(JSON.stringify(request));
        this.expectAnAnswer(PATIENCE_MILLISECONDS.usual);
      } else if (request.kind !== "friends.move") {
        throw new Refusal("offline");
      }
      this.waiting.push({ request, resolve, reject });
    });
  }

  private receive(message: TablePush | TableReply): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
    this.outage.value = null;
    switch (message.kind) {
      case "friends.rules":
      case "friends.status":
      case "friends.update":
        this.onPush(message);
        break;
      default:
        // Only a reply shows that the server has let this connection stay.
        this.failures = 0;
        this.waiting.shift()?.resolve(message);
    }
  }

  private ping(patience: number): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.expectAnAnswer(patience);
    this.ask({ kind: "friends.ping" }).catch(() => {});
  }

  /** A connection that died while the phone slept gives no sign of it, but for its silence. */
  private expectAnAnswer(milliseconds: number): void {
    this.silenceTimer ??= setTimeout(() => this.retryLater("offline"), milliseconds);
  }

  private retryLater(reason: Reason): void {
    this.disconnect();
    const isFinal = FINAL_REASONS.includes(reason);
    this.outage.value = { reason, isFinal };
    if (isFinal) return;
    const delay = RETRY_MILLISECONDS[Math.min(this.failures++, RETRY_MILLISECONDS.length - 1)] ?? 0;
    // At random, so that a server that has restarted is not met by everyone at once.
    this.retryTimer = setTimeout(() => this.connect(), delay * (1 + Math.random() / 2));
  }

  private disconnect(): void {
    clearTimeout(this.retryTimer);
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    const isMove = (it: Waiting) => it.request.kind === "friends.move";
    for (const lost of this.waiting.filter((it) => !isMove(it)))
      lost.reject(new Refusal("offline"));
    this.waiting = this.waiting.filter(isMove);
  }
}
