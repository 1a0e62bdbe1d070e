// Whether the page is being printed, for what a style sheet cannot change.

import { signal } from "@preact/signals";

export const isPrinting = signal(false);

addEventListener("beforeprint", () => {
  isPrinting.value = true;
});
addEventListener("afterprint", () => {
  isPrinting.value = false;
});
