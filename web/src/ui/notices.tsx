// A short message in a bar of its own, which goes away by itself. The shell makes room for it.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";
import { common } from "./phrases";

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
  const bar = useNoticeHeight();
  const act = () => {
    dismissNotice();
    action?.run();
  };
  return (
    <div ref={bar} class="notices" role="status">
      {text && (
        <div class="notice">
          <span class="grow">{text}</span>
          {action && (
            <button type="button" class="notice-action" onClick={act}>
              {action.label}
            </button>
          )}
          <IconButton icon="close" label={common("dismiss")} onClick={dismissNotice} />
        </div>
      )}
    </div>
  );
}

/** Keeps the CSS variable `--notice-height` at the height of the element that gets this ref. */
function useNoticeHeight() {
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = bar.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      document.documentElement.style.setProperty("--notice-height", `${element.offsetHeight}px`),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return bar;
}
