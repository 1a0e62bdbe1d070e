// The editor, with its buttons above it and the checker's messages below.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { EngineError } from "../../engine/errors";
import type { edit } from "../../engine/messages";
import { language } from "../../i18n/language";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { describeError } from "../../ui/ErrorMessage";
import { notify } from "../../ui/notices";
import { common } from "../../ui/phrases";
import { t } from "../phrases";
import type { Check } from "../useCheck";
import { Explanation } from "./Explanation";
import { ProblemList } from "./ProblemList";
import type { RulesEditor } from "./rulesEditor";

interface Props {
  file: edit.EditedFile;
  check: Check;
  /** It is given the editor once that has been fetched. */
  editor: { current: RulesEditor | null };
  onChange: (text: string) => void;
}

export function EditorPane(props: Props) {
  const { file, check } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useEditor(host, props);
  const [explanation, setExplanation] = useState<edit.Explanation | null>(null);

  useLayoutEffect(() => editor?.follow(file), [editor, file]);
  useEffect(() => editor?.followLanguage(), [language.value]);
  useLayoutEffect(() => {
    if (check.isCurrent) editor?.showMarks(check.checked?.marks ?? []);
  }, [editor, check.checked, check.isCurrent]);

  const format = () =>
    editor?.format().catch((error: unknown) => {
      const isMistake = error instanceof EngineError && error.failure?.cause === "rules";
      notify(isMistake ? t("mendFirst") : describeError(error));
    });
  const explain = () =>
    editor?.explainAtCursor().then(
      (found) => (found ? setExplanation(found) : notify(t("nothingToExplain"))),
      (error: unknown) => notify(describeError(error)),
    );
  const hasExplainedComments = useRef(false);
  function toggleComment() {
    editor?.toggleComment();
    if (!hasExplainedComments.current) notify(t("aboutComment"));
    hasExplainedComments.current = true;
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps a phone's keyboard open */}
      <div class="editor-buttons" onMouseDown={(event) => event.preventDefault()}>
        <Button look="quiet" onClick={() => editor?.undo()}>
          {common("undo")}
        </Button>
        <Button look="quiet" onClick={toggleComment}>
          {t("comment")}
        </Button>
        <Button look="quiet" onClick={format}>
          {t("format")}
        </Button>
        <Button look="quiet" onClick={explain}>
          {t("explain")}
        </Button>
      </div>
      <div ref={host} class="editor-host" dir="ltr" aria-busy={!editor} />
      {editor && <ProblemList check={check} editor={editor} />}
      {explanation && (
        <Dialog title={t("explain")} onClose={() => setExplanation(null)}>
          <Explanation {...explanation} />
        </Dialog>
      )}
    </>
  );
}

/** Fetches CodeMirror, and starts it in `host`. If it cannot be fetched, the screen fails. */
function useEditor(host: { current: HTMLElement | null }, props: Props): RulesEditor | null {
  const [editor, setEditor] = useState<RulesEditor | null>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    import("./rulesEditor").then(({ RulesEditor }) => {
      if (!host.current) return;
      const onChange = (text: string) => latest.current.onChange(text);
      props.editor.current = new RulesEditor(host.current, latest.current.file, onChange);
      setEditor(props.editor.current);
    }, setFailure);
    return () => props.editor.current?.destroy();
  }, []);
  if (failure) throw failure;
  return editor;
}
