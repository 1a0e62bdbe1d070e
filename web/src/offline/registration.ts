// The page's side of working offline, of updates and of installing.

import { effect, signal } from "@preact/signals";
import { engineState } from "../engine/client";

/** Browsers offer service workers only over HTTPS and on localhost. */
export const canWorkOffline = "serviceWorker" in navigator;
export const isKeptOffline = signal(false);

/** Set when a new version has been fetched. Calling it changes to that version. */
export const applyUpdate = signal<(() => void) | null>(null);

/** Set when the browser lets the page offer to install the app. Safari never does. */
export const install = signal<(() => void) | null>(null);

/** The site is kept only once the engine has been used, so that a guest never downloads it. */
export function prepareForOffline(): void {
  addEventListener("beforeinstallprompt", (event) => {
    install.value = () => {
      install.value = null;
      (event as Event & { prompt(): void }).prompt();
    };
  });
  if (!canWorkOffline) return;
  let isControlled = navigator.serviceWorker.controller !== null;
  isKeptOffline.value = isControlled;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // The files of this page's version are gone, and all that the user did is saved.
    if (isControlled) location.reload();
    isControlled = true;
    isKeptOffline.value = true;
  });
  let isRegistered = false;
  effect(() => {
    if (isRegistered || !(isControlled || engineState.value === "ready")) return;
    isRegistered = true;
    navigator.serviceWorker.register("./sw.js").then(watchForUpdates).catch(console.warn);
  });
}

function watchForUpdates(registration: ServiceWorkerRegistration): void {
  const offer = () => {
    const { waiting, active } = registration;
    if (waiting && active) applyUpdate.value = () => waiting.postMessage("take-over");
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.addEventListener("updatefound", watch);
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
