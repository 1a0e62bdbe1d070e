// Has a file checked whenever the typing pauses.

import type { edit } from "../engine/messages";
import { useReply } from "../engine/useReply";
import { language } from "../i18n/language";
import { useSettled } from "./useSettled";

const PAUSE_MILLISECONDS = 350;

export interface Check {
  /** The checker's last answer. It is about an earlier text unless `isCurrent`. */
  readonly checked: edit.Checked | undefined;
  /** Why the text could not be checked at all. */
  readonly error: unknown;
  readonly isCurrent: boolean;
}

export function useCheck(file: edit.EditedFile): Check {
  const settled = useSettled(file, PAUSE_MILLISECONDS);
  const { reply, error, isPending } = useReply(
    { kind: "edit.check", file: settled, language: language.value },
    "edit.checked",
  );
  return { checked: reply, error, isCurrent: !isPending && settled.text === file.text };
}
