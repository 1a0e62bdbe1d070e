// What the app keeps in the browser. Every item has a key of its own in `localStorage`, so two
// tabs that change different items cannot overwrite each other, and each sees the other's changes.
//
// The key is `tarneeb-dsl:COLLECTION:ID`, and the value is `{version, updated, value}` as JSON.
// An item that is damaged, or that a later version of the app wrote, is not listed and not touched.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { noteWrite } from "./status";

export interface Stored<T> {
  readonly id: string;
  /** When it last changed, in milliseconds since 1970. */
  readonly updated: number;
  readonly value: T;
}

/** Turns a value of one version into a value of the next. */
export type Migration = (old: never) => unknown;

/** A fresh id. `crypto.randomUUID` is missing over plain HTTP. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Collection<T> {
  private readonly prefix: string;
  private readonly byId = signal<ReadonlyMap<string, Stored<T>>>(new Map());
  /** The items, the last changed first. */
  readonly items: ReadonlySignal<readonly Stored<T>[]> = computed(() =>
    [...this.byId.value.values()].sort((a, b) => b.updated - a.updated),
  );

  /**
   * The version starts at 1, and rises by one with each migration that is added to the list.
   * A stored value that fails `isSound` counts as damaged.
   */
  constructor(
    name: string,
    private readonly migrations: readonly Migration[] = [],
    private readonly isSound: (value: unknown) => boolean = () => true,
  ) {
    this.prefix = `tarneeb-dsl:${name}:`;
    this.readAll();
    window.addEventListener("storage", ({ key }) => {
      if (key === null) this.readAll();
      else if (key.startsWith(this.prefix))
        this.show(key.slice(this.prefix.length), this.read(key));
    });
  }

  /** A component or effect that calls this follows the item's changes, from any tab. */
  get(id: string): T | undefined {
    return this.byId.value.get(id)?.value;
  }

  /** If the browser refuses, the item lasts as long as the page, and the user is told. */
  set(id: string, value: T): void {
    const updated = Date.now();
    const text = JSON.stringify({ version: this.migrations.length + 1, updated, value });
    noteWrite(this.prefix + id, () => localStorage.setItem(this.prefix + id, text));
    this.show(id, { id, updated, value });
  }

  delete(id: string): void {
    noteWrite(this.prefix + id, () => localStorage.removeItem(this.prefix + id));
    this.show(id, undefined);
  }

  private show(id: string, item: Stored<T> | undefined): void {
    const items = new Map(this.byId.peek());
    if (item) items.set(id, item);
    else items.delete(id);
    this.byId.value = items;
  }

  private readAll(): void {
    const keys = storedKeys().filter((key) => key.startsWith(this.prefix));
    const items = keys.flatMap((key) => this.read(key) ?? []);
    this.byId.value = new Map(items.map((item) => [item.id, item]));
  }

  private read(key: string): Stored<T> | undefined {
    try {
      const { version, updated, value } = JSON.parse(localStorage.getItem(key) ?? "");
      const isKnown = version >= 1 && version <= this.migrations.length + 1;
      if (!isKnown || typeof updated !== "number" || value === undefined) return undefined;
      let current = value;
      for (const migrate of this.migrations.slice(version - 1)) current = migrate(current as never);
      if (!this.isSound(current)) return undefined;
      return { id: key.slice(this.prefix.length), updated, value: current };
    } catch {
      return undefined;
    }
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // The user has blocked storage.
  }
}

/** One stored value, such as a preference. */
export class Setting<T> {
  private readonly collection: Collection<T>;
  private readonly current: ReadonlySignal<T>;

  constructor(
    name: string,
    initial: T,
    migrations: readonly Migration[] = [],
    isSound?: (value: unknown) => boolean,
  ) {
    this.collection = new Collection<T>(name, migrations, isSound);
    this.current = computed(() => this.collection.get("value") ?? initial);
  }

  get value(): T {
    return this.current.value;
  }

  set value(value: T) {
    this.collection.set("value", value);
  }
}
