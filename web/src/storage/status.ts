// Whether the browser is keeping what the app stores.

import { computed, signal } from "@preact/signals";

const unsavedKeys = signal<readonly string[]>([]);

/** True while the last change to some item is not stored: the storage is full or blocked. */
export const hasUnsavedChanges = computed(() => unsavedKeys.value.length > 0);

/** Whether the browser has promised not to clear the storage. Null until it has been asked. */
export const isPersistent = signal<boolean | null>(null);

/** Makes a change to the storage, and notes whether it worked. */
export function noteWrite(key: string, write: () => void): void {
  const others = unsavedKeys.peek().filter((it) => it !== key);
  try {
    write();
    unsavedKeys.value = others;
  } catch {
    unsavedKeys.value = [...others, key];
  }
}

/** Asks the browser to keep the storage. Call it once the user has something worth keeping. */
export async function askToPersist(): Promise<void> {
  if (isPersistent.peek() !== null) return;
  try {
    isPersistent.value = await navigator.storage.persist();
  } catch {
    isPersistent.value = false; // There is no `navigator.storage` over plain HTTP.
  }
}
