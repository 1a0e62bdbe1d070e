// The address after `#`, as in `#/score/1f3a`. Any static host can serve that, under any path.

import { signal } from "@preact/signals";

export interface Route {
  readonly screen: string;
  readonly path: readonly string[];
}

function currentRoute(): Route {
  const [screen = "", ...path] = location.hash.replace(/^#\/?/, "").split("/").map(decoded);
  return { screen, path };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export const route = signal(currentRoute());

addEventListener("hashchange", () => {
  route.value = currentRoute();
});

/** The `href` of a screen, or of something in it. */
export function href(screen: string, ...path: string[]): string {
  return `#/${[screen, ...path].map(encodeURIComponent).join("/")}`;
}

export function navigate(screen: string, ...path: string[]): void {
  location.hash = href(screen, ...path);
}

/** Like `navigate`, but the Back button will skip the present address. */
export function redirect(screen: string, ...path: string[]): void {
  location.replace(href(screen, ...path));
}

/** The whole address of a screen, to give to someone else. */
export function fullAddress(screen: string, ...path: string[]): string {
  return new URL(`./${href(screen, ...path)}`, location.href).href;
}
