// What the page and the Python worker say to each other. One request is under way at a time.

export type ToWorker =
  /** `site` is the address of the site's root. */
  | { readonly type: "start"; readonly site: string }
  | { readonly type: "request"; readonly json: string; readonly needsHypothesis: boolean };

export type FromWorker =
  /** The share of a download that has arrived, from 0 to 1. */
  | { readonly type: "progress"; readonly share: number }
  | { readonly type: "ready" }
  | { readonly type: "reply"; readonly json: string }
  /** Something could not be downloaded. Python, if it was running, is unharmed. */
  | { readonly type: "unavailable"; readonly detail: string }
  | { readonly type: "crashed"; readonly detail: string };
