// Lets a screen, such as the card table, have the whole window.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

export const fullScreenUsers = signal(0);

/** Hides the app's bars while the calling component is shown. It must offer its own way back. */
export function useFullScreen(): void {
  useLayoutEffect(() => {
    fullScreenUsers.value += 1;
    return () => {
      fullScreenUsers.value -= 1;
    };
  }, []);
}
