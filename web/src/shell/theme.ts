// Light or dark colours.

import { effect, signal } from "@preact/signals";
import { Setting } from "../storage/collection";

export const THEMES = ["auto", "light", "dark"] as const;
export const theme = new Setting<(typeof THEMES)[number]>("theme", "auto");

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

effect(() => {
  const automatic = systemIsDark.value ? "dark" : "light";
  document.documentElement.dataset.theme = theme.value === "auto" ? automatic : theme.value;
});
