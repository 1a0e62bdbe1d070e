// What to do when something goes wrong at the table. The engine lists the actions and their fields.

import { useState } from "preact/hooks";
import type { score } from "../engine/messages";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { describeError } from "../ui/ErrorMessage";
import type { OpenSheet } from "./openSheet";
import { t } from "./phrases";
import { plainText } from "./plainText";

type Value = score.Choice["value"];

/** These are taken by tapping a line of the sheet. */
const ON_A_LINE = ["correct", "remove"];

export function ActionDialog(props: {
  state: score.ScoreState;
  sheet: OpenSheet;
  onClose: () => void;
}) {
  const [name, setName] = useState<string | null>(null);
  const actions = props.state.actions.filter((it) => !ON_A_LINE.includes(it.name));
  const chosen = actions.find((it) => it.name === name);
  return (
    <Dialog title={chosen?.label ?? t("trouble")} onClose={props.onClose}>
      {chosen ? (
        <ActionForm action={chosen} sheet={props.sheet} onDone={props.onClose} />
      ) : (
        <>
          <ul class="list">
            {actions.map(({ name, label, help }) => (
              <li key={name}>
                <button type="button" class="list-row" onClick={() => setName(name)}>
                  <span>
                    <strong>{label}</strong>
                    <small>{help}</small>
                  </span>
                </button>
              </li>
            ))}
          </ul>
          <p class="muted small">{t(whatIsNotListed(props.state))}</p>
        </>
      )}
    </Dialog>
  );
}

function whatIsNotListed({ correcting, open_deal }: score.ScoreState) {
  if (correcting) return "finishCorrecting";
  return open_deal?.is_begun ? "timeAfterTheDeal" : "tapALine";
}

function ActionForm(props: { action: score.Action; sheet: OpenSheet; onDone: () => void }) {
  const { action, sheet } = props;
  const [values, setValues] = useState<Record<string, Value>>({});
  const [problem, setProblem] = useState("");

  async function submit(event: Event) {
    event.preventDefault();
    if (sheet.tasksWaiting.peek() > 0) return;
    try {
      const state = await sheet.take({ kind: "score.act", action: action.name, values });
      if (state.refused) setProblem(plainText(state.notice));
      else props.onDone();
    } catch (error) {
      setProblem(describeError(error));
    }
  }

  return (
    <form class="stack" onSubmit={submit}>
      {/* The button that led here is gone, so reading goes on from this line. */}
      <p class="score-help" tabIndex={-1} ref={focusOnce}>
        {action.help}
      </p>
      {action.fields.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={values[field.name]}
          onChange={(value) => setValues({ ...values, [field.name]: value })}
        />
      ))}
      {problem && (
        <p class="callout warning" role="alert">
          {problem}
        </p>
      )}
      <Button type="submit" look="primary">
        {t("writeItDown")}
      </Button>
    </form>
  );
}

function focusOnce(element: HTMLElement | null): void {
  element?.focus();
}

function FieldInput(props: { field: score.Field; value?: Value; onChange(value: Value): void }) {
  const { field, value, onChange } = props;
  if (field.kind !== "choice") {
    return (
      <label class="field">
        <span>{field.text}</span>
        <input
          type="text"
          // A phone's number pad has no minus.
          inputMode={field.name === "fine" ? "numeric" : "text"}
          autoComplete="off"
          required={!field.optional}
          value={String(value ?? "")}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
    );
  }
  return (
    <fieldset class="score-fieldset">
      <legend>{field.text}</legend>
      <div class="score-answers">
        {field.choices.map((choice) => (
          <label key={String(choice.value)} class="button score-radio">
            <input
              type="radio"
              name={field.name}
              required
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
            />
            <bdi>{choice.words}</bdi>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
