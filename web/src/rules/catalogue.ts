// The shipped games in the current language. The build writes them, so they need no Python.

import { computed, effect, signal } from "@preact/signals";
import type { Catalogue, choose } from "../engine/messages";
import { language } from "../i18n/language";

/** Null until it has arrived. */
export const catalogue = signal<Catalogue | null>(null);
export const catalogueFailed = signal(false);

export async function loadCatalogue(): Promise<void> {
  const wanted = language.value;
  catalogueFailed.value = false;
  try {
    const loaded: Catalogue = await (await fetch(BUILD.catalogues[wanted])).json();
    if (wanted === language.peek()) catalogue.value = loaded;
  } catch {
    catalogueFailed.value = true;
  }
}

effect(() => void loadCatalogue());

/** Every game, variant and house rule, by its name in the rules. */
export const itemsByName = computed(() => {
  const items =
    catalogue.value?.games.flatMap((it) => [it.game, ...it.ticks.map(({ item }) => item)]) ?? [];
  return new Map<string, choose.Item>(items.map((item) => [item.name, item]));
});
