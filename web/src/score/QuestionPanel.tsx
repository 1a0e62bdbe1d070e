// Asks the rules' present question about a deal, with a button for each possible answer.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { score } from "../engine/messages";
import { capitalised } from "../i18n/language";
import { Button } from "../ui/Button";
import { common } from "../ui/phrases";
import { t } from "./phrases";
import { plainText } from "./plainText";
import type { Step } from "./sheets";

/** More numbers than this are typed, not picked. */
const MOST_NUMBER_BUTTONS = 36;

interface QuestionPanelProps {
  state: score.ScoreState;
  deal: score.OpenDeal;
  onStep: (step: Step) => void;
  onCancelCorrection: () => void;
}

export function QuestionPanel({ state, deal, onStep, onCancelCorrection }: QuestionPanelProps) {
  const { question, correcting } = state;
  const number = state.deal;
  const questionKey = [number, correcting, question.name, deal.said].join();

  // The button that was pressed is gone, so the focus goes to the new question.
  const heading = useRef<HTMLHeadingElement>(null);
  const firstKey = useRef<string | null>(questionKey);
  useLayoutEffect(() => {
    if (questionKey === firstKey.current) return;
    firstKey.current = null;
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [questionKey]);

  const dealtBy = t("dealtBy", { name: state.names[deal.dealer] ?? "" });
  return (
    <section class={`panel stack score-question ${correcting ? "correcting" : ""}`}>
      <p class="muted small">
        <strong>{t(correcting ? "correctingDeal" : "deal", { number })}</strong>
        {[dealtBy, ...deal.roles].map((fact) => ` · ${fact}`)}
      </p>
      {state.sheet?.is_finished && !correcting && <p class="callout">{t("levelOnTime")}</p>}
      {deal.said && <p class="score-said small">{deal.said}</p>}
      <h2 ref={heading} tabIndex={-1}>
        {question.kind === "confirm" ? t("nothingToAsk") : question.text}
      </h2>
      {question.kind === "confirm" ? (
        <Button look="primary" onClick={() => onStep({ kind: "score.choose", value: null })}>
          {t("scoreIt")}
        </Button>
      ) : (
        <Answers key={questionKey} question={question} marksDefault={correcting} onStep={onStep} />
      )}
      {state.refused && (
        <div class="callout warning stack" role="alert">
          <p>{plainText(state.notice)}</p>
          {state.can_keep && (
            <Button onClick={() => onStep({ kind: "score.keep" })}>{t("keepAnswer")}</Button>
          )}
        </div>
      )}
      {correcting && <Button onClick={onCancelCorrection}>{common("cancel")}</Button>}
    </section>
  );
}

interface AnswersProps {
  question: score.Question;
  /** While a deal is corrected, the default is its old answer. */
  marksDefault: boolean;
  onStep: (step: Step) => void;
}

function Answers({ question, marksDefault, onStep }: AnswersProps) {
  const [showsOthers, setShowsOthers] = useState(false);
  const old = marksDefault ? question.default : null;
  const type = (text: string) => onStep({ kind: "score.answer", text });
  if (question.is_number && question.choices.length > MOST_NUMBER_BUTTONS) {
    return <NumberForm label={question.options} initial={old?.words} onSubmit={type} />;
  }
  const hasOthers = question.is_number || question.impossible.length > 0;
  return (
    <>
      <div class={question.is_number ? "score-answers numbers" : "score-answers"}>
        {question.choices.map(({ value, words }) => (
          <button
            key={String(value)}
            type="button"
            class={old && old.value === value ? "button primary" : "button"}
            onClick={() => onStep({ kind: "score.choose", value })}
          >
            <bdi>{buttonLabel({ value, words })}</bdi>
          </button>
        ))}
      </div>
      {hasOthers && !showsOthers && (
        <button type="button" class="score-other small" onClick={() => setShowsOthers(true)}>
          {t("impossibleAnswer")}
        </button>
      )}
      {showsOthers && question.is_number && (
        <NumberForm label={t("impossibleAnswer")} onSubmit={type} />
      )}
      {showsOthers && !question.is_number && (
        <div class="score-answers impossible">
          {question.impossible.map(({ value, words }) => (
            <Button key={String(value)} onClick={() => type(words)}>
              <bdi>{buttonLabel({ value, words })}</bdi>
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

/** "Nobody", "Yes" and "No" get a capital. A player's name stays as it was typed. */
function buttonLabel({ value, words }: score.Choice): string {
  return typeof value === "number" ? words : capitalised(words);
}

function NumberForm(props: { label: string; initial?: string; onSubmit: (text: string) => void }) {
  const [text, setText] = useState(props.initial ?? "");
  const input = useRef<HTMLInputElement>(null);
  // After the panel has given the focus to its heading.
  useLayoutEffect(() => queueMicrotask(() => input.current?.focus()), []);
  function submit(event: Event) {
    event.preventDefault();
    props.onSubmit(text);
  }
  return (
    <form class="score-number" onSubmit={submit}>
      <label class="field grow">
        <span>{props.label}</span>
        <input
          ref={input}
          type="text"
          inputMode="numeric"
          autoComplete="off"
          required
          onFocus={(event) => event.currentTarget.select()}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Button type="submit" look="primary">
        {t("enter")}
      </Button>
    </form>
  );
}
