// The handbook of the draft. While the text has mistakes, it is that of the last sound version.

import { useRef } from "preact/hooks";
import { BookView } from "../../read/BookView";
import { Loading } from "../../ui/Loading";
import { t } from "../phrases";
import type { Check } from "../useCheck";
import { useSettled } from "../useSettled";
import { type ToolProps, whyUnplayable } from "./toolProps";

/** Writing a handbook keeps the engine from completing words, so it waits for a longer pause. */
const PAUSE_MILLISECONDS = 800;

export function HandbookPanel({ rules, check }: ToolProps & { check: Check }) {
  const { checked, isCurrent, error } = check;
  const lastSound = useRef<typeof rules | null>(null);
  if (isCurrent && checked?.is_playable) lastSound.current = rules;
  const obstacle = error ? t("mendFirst") : checked && whyUnplayable(checked);
  return (
    <>
      {obstacle && <p class="callout warning">{lastSound.current ? t("lastSound") : obstacle}</p>}
      {lastSound.current ? <SettledBook rules={lastSound.current} /> : !obstacle && <Loading />}
    </>
  );
}

function SettledBook({ rules }: Pick<ToolProps, "rules">) {
  return <BookView rules={useSettled(rules, PAUSE_MILLISECONDS)} layout="handbook" />;
}
