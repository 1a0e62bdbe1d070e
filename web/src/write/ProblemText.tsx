// One message of the checker or of `verify`, with its hint. The checker's are in English.

import type { Problem } from "../engine/messages";

export function ProblemText({ problem }: { problem: Problem }) {
  return (
    <span class="problem-text" dir="auto">
      <span>
        <WithCode text={problem.message} />
      </span>
      {problem.hint && (
        <small>
          <WithCode text={problem.hint} />
        </small>
      )}
    </span>
  );
}

/** Text in which whatever stands between backticks is from the rules. */
export function WithCode({ text }: { text: string }) {
  return (
    <>
      {text.split(/`([^`]+)`/).map((piece, at) =>
        at % 2 === 1 ? (
          <code key={at} dir="ltr">
            {piece}
          </code>
        ) : (
          piece
        ),
      )}
    </>
  );
}
