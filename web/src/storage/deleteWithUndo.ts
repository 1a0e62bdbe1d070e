// Deletes without asking, and offers to put the item back.

import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import type { Collection } from "./collection";

/** `name` is what the user calls the item. */
export function deleteWithUndo<T>(collection: Collection<T>, id: string, name: string): void {
  const value = collection.get(id);
  if (value === undefined) return;
  collection.delete(id);
  notify(common("deleted", { name }), {
    label: common("undo"),
    run: () => collection.set(id, value),
  });
}
