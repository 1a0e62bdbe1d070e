// A short message at the foot of the screen, which goes away by itself.

import { signal } from "@preact/signals";

interface Notice {
  readonly text: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

const SECONDS_SHOWN = 7;
const SECONDS_SHOWN_WITH_ACTION = 15;
const notice = signal<Notice | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

export function notify(text: string, action?: Notice["action"]): void {
  notice.value = { text, action };
  clearTimeout(timer);
  timer = setTimeout(dismissNotice, (action ? SECONDS_SHOWN_WITH_ACTION : SECONDS_SHOWN) * 1000);
}

export function dismissNotice(): void {
  notice.value = null;
}

export function Notices() {
  const { text, action } = notice.value ?? {};
  const act = () => {
    dismissNotice();
    action?.run();
  };
  return (
    <div class="notices" role="status">
      {text && (
        <div class="notice">
          <span>{text}</span>
          {action && (
            <button type="button" onClick={act}>
              {action.label}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
