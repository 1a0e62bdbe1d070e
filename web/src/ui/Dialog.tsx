// A modal dialog: a sheet from the bottom on a phone, and a box on a wide screen.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";
import { common } from "./phrases";

/** It is open for as long as it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      // After the dialog has left the page, since all else is inert until then.
      if (opener instanceof HTMLElement)
        queueMicrotask(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape closes.
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={titleId}
      onClose={props.onClose}
      onClick={(event) => event.target === dialog.current && props.onClose()}
    >
      <div class="dialog-body stack">
        <div class="row spread">
          <h2 id={titleId}>{props.title}</h2>
          <IconButton icon="close" label={common("close")} onClick={props.onClose} />
        </div>
        {props.children}
      </div>
    </dialog>
  );
}
