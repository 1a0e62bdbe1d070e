// The screens, by the first part of their address. Each is fetched when it is first opened.

import type { ComponentType } from "preact";

export interface ScreenProps {
  /** The parts of the address after the screen's name. */
  readonly path: readonly string[];
}

export interface Screen {
  readonly load: () => Promise<{ default: ComponentType<ScreenProps> }>;
  /** Whether opening it starts Python. A guest's screen must not. */
  readonly usesEngine: boolean;
}

export const SCREENS: Readonly<Record<string, Screen>> = {
  choose: { load: () => import("../choose/ChooseScreen"), usesEngine: true },
  rules: { load: () => import("../choose/LinkScreen"), usesEngine: false },
  read: { load: () => import("../read/ReadScreen"), usesEngine: true },
  friends: { load: () => import("../friends/FriendsScreen"), usesEngine: false },
  write: { load: () => import("../write/WriteScreen"), usesEngine: true },
  play: { load: () => import("../play/PlayScreen"), usesEngine: true },
  score: { load: () => import("../score/ScoreScreen"), usesEngine: true },
};

export const FIRST_SCREEN = "choose";

/** Those in the navigation bar. Each has an icon and a phrase of its name. */
export const TABS = ["choose", "read", "play", "score", "write"] as const;
