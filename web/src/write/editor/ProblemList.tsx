// What the checker says of the text. Each problem leads to its place.

import type { edit } from "../../engine/messages";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import { ProblemText } from "../ProblemText";
import { t } from "../phrases";
import type { Check } from "../useCheck";
import type { RulesEditor } from "./rulesEditor";

export function ProblemList({ check, editor }: { check: Check; editor: RulesEditor }) {
  const { checked, error, isCurrent } = check;
  if (error) return <ErrorMessage error={error} />;
  const marks = checked?.marks ?? [];
  const severity = marks.some(isError) ? "error" : marks.length > 0 ? "warning" : "clean";
  return (
    <div class="problem-list" aria-busy={!isCurrent}>
      <p class={`problem-count ${checked ? severity : ""}`} role="status">
        {checked && <Icon name={severity === "clean" ? "check" : "warning"} />}
        {checked ? summary(marks) : t("checking")}
      </p>
      <ul>
        {marks.map((mark, at) => (
          <li key={at} class={mark.problem.severity}>
            <button type="button" onClick={() => editor.goTo(mark.start)}>
              <b>{t("line", { number: editor.lineAt(mark.start) })}</b>
              <ProblemText problem={mark.problem} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function isError(mark: edit.Mark): boolean {
  return mark.problem.severity === "error";
}

function summary(marks: readonly edit.Mark[]): string {
  const errors = marks.filter(isError).length;
  const warnings = marks.length - errors;
  const counts = [errors > 0 ? t("mistakes", { count: errors }) : t("noMistakes")];
  if (warnings > 0) counts.push(t("warnings", { count: warnings }));
  return counts.join(" · ");
}
