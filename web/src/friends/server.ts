// The server's HTTP side: whether there is one, and opening a table on it.

import { signal } from "@preact/signals";
import type { friends, ServerInfo } from "../engine/messages";
import type { TableRules } from "../rules/current";
import { fullAddress, href } from "../shell/router";
import { newId } from "../storage/collection";
import { Refusal } from "./refusals";
import { newVisit, visits } from "./visits";

/** `none` is a host that has only the app's files. It is null until it has been asked. */
export const server = signal<ServerInfo | "none" | "offline" | null>(null);

/** Asks the host of this page whether it has tables, unless it has said so already. */
export async function findServer(): Promise<void> {
  if (server.peek() !== null && server.peek() !== "offline") return;
  try {
    const response = await fetch("./tables");
    const info = await response.json().catch(() => null);
    if (info?.kind === "friends.server") server.value = info;
    else server.value = response.status >= 500 ? "offline" : "none";
  } catch {
    server.value = "offline";
  }
}

/** Opens a table, of which this browser is the host, and gives its id. Throws `Refusal`. */
export async function openTable({ title, choice }: TableRules, hostName: string): Promise<string> {
  const [id, visit] = [newId(), newVisit()];
  const request: friends.OpenTable = {
    kind: "friends.open",
    rules: choice,
    secret: visit.secret,
    title,
  };
  const reply: friends.Done | friends.Refused = await fetch(`./tables/${id}`, {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  })
    .then((response) => response.json())
    .catch(() => Promise.reject(new Refusal("offline")));
  if (reply.kind === "friends.refused") throw new Refusal(reply.reason, reply.detail);
  visits.set(id, { ...visit, hostName });
  return id;
}

/** The link for guests. On the server's own computer, this page's address would not do for them. */
export function invitationLink(id: string): string {
  const info = server.value;
  const address = typeof info === "object" && info?.address;
  return address ? address + href("friends", id) : fullAddress("friends", id);
}
