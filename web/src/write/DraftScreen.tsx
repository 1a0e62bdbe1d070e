// One draft: the editor, and beside it the handbook and the tools that study the rules.

import { useEffect, useRef, useState } from "preact/hooks";
import { RecordReplay } from "../play/RecordReplay";
import { href, navigate, redirect } from "../shell/router";
import { Segmented } from "../ui/Segmented";
import { DraftHeader } from "./DraftHeader";
import { choiceOf, type Draft, drafts, fileOf } from "./drafts";
import { EditorPane } from "./editor/EditorPane";
import type { RulesEditor } from "./editor/rulesEditor";
import { t } from "./phrases";
import { DiffPanel } from "./tools/DiffPanel";
import { HandbookPanel } from "./tools/HandbookPanel";
import { SimulationPanel } from "./tools/SimulationPanel";
import type { ShownRecord, ToolProps } from "./tools/toolProps";
import { VerifyPanel } from "./tools/VerifyPanel";
import { useCheck } from "./useCheck";

const TOOLS = ["handbook", "changes", "figures", "verify"] as const;
type Tab = "text" | (typeof TOOLS)[number];

/** As in `write.css`. From this width the editor stays in view beside a tool. */
const WIDE = matchMedia("(min-width: 60rem)");

export function DraftScreen({ id, showsTable }: { id: string; showsTable: boolean }) {
  const draft = drafts.get(id);
  if (draft) return <OpenDraft {...{ id, draft, showsTable }} />;
  return (
    <div class="empty">
      <h1>{t("noSuchDraft")}</h1>
      <a class="button" href={href("write")}>
        {t("drafts")}
      </a>
    </div>
  );
}

function OpenDraft({ id, draft, showsTable }: { id: string; draft: Draft; showsTable: boolean }) {
  const file = fileOf(draft);
  const check = useCheck(file);
  const editor = useRef<RulesEditor | null>(null);
  const isWide = useIsWide();
  const [chosenTab, setTab] = useState<Tab>("text");
  const tab = isWide && chosenTab === "text" ? "handbook" : chosenTab;
  const tabs: readonly Tab[] = isWide ? TOOLS : ["text", ...TOOLS];

  // The table has an address, so that the Back button leaves it. A reload forgets what it showed.
  const [shown, setShown] = useState<ShownRecord | null>(null);
  useEffect(() => {
    if (showsTable && !shown) redirect("write", id);
  }, [showsTable]);
  const table = showsTable && shown;

  function showText(line?: number) {
    if (!isWide) setTab("text");
    // Once the editor is in view again.
    if (line !== undefined) requestAnimationFrame(() => editor.current?.goToLine(line));
  }
  const tool: ToolProps = {
    rules: choiceOf(file),
    checked: check.checked,
    onShowLine: showText,
    onShowRecord(record) {
      setShown(record);
      navigate("write", id, "table");
    },
  };
  return (
    <>
      {table && <RecordReplay {...table} onClose={() => history.back()} />}
      <div class="draft-screen" hidden={Boolean(table)}>
        <DraftHeader file={file} onMistakes={showText} />
        <div class="draft-tabs">
          <Segmented
            label={t("views")}
            options={tabs.map((value) => ({ value, label: t(value) }))}
            value={tab}
            onChange={setTab}
          />
        </div>
        <section class="draft-editor" aria-label={t("text")} hidden={!isWide && tab !== "text"}>
          <EditorPane
            {...{ file, check, editor }}
            onChange={(text) => drafts.set(id, { ...draft, text })}
          />
        </section>
        {TOOLS.map((name) => (
          <section
            key={name}
            class="draft-tool"
            aria-label={t(name)}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
            tabIndex={0}
            hidden={tab !== name}
          >
            {name === "handbook" && tab === name && <HandbookPanel {...tool} check={check} />}
            {name === "changes" && <DiffPanel {...tool} />}
            {name === "figures" && <SimulationPanel {...tool} />}
            {name === "verify" && <VerifyPanel {...tool} />}
          </section>
        ))}
      </div>
    </>
  );
}

function useIsWide(): boolean {
  const [isWide, setWide] = useState(WIDE.matches);
  useEffect(() => {
    const follow = () => setWide(WIDE.matches);
    WIDE.addEventListener("change", follow);
    return () => WIDE.removeEventListener("change", follow);
  }, []);
  return isWide;
}
