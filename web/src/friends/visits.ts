// The tables that this browser has been to, each with the secret that holds its seat there.

import { Collection, newId } from "../storage/collection";

export interface Visit {
  /** It is sent only to the server, and is never part of a link. */
  readonly secret: string;
  readonly title: string;
  /** By match, the fingerprint as it was first shown, so that it cannot be changed afterwards. */
  readonly fingerprints: Readonly<Record<number, string>>;
  /** The name to seat the host under. It is kept only until they first join. */
  readonly hostName?: string;
}

export const visits = new Collection<Visit>("friends-tables");

export function newVisit(): Visit {
  return { secret: newId() + newId(), title: "", fingerprints: {} };
}
