// The field for the name that the others at a table will see.

import type { Ref } from "preact";
import { playerName } from "../play/matches";
import { t as playWords } from "../play/phrases";
import { t } from "./phrases";

const LONGEST_NAME = 20;

interface Props {
  inputRef: Ref<HTMLInputElement>;
  /** Whether the user has tried to go on without a name. */
  isDemanded: boolean;
}

export function NameField({ inputRef, isDemanded }: Props) {
  const isMissing = isDemanded && !playerName.value.trim();
  return (
    <div>
      <label class="field">
        <span>{playWords("yourName")}</span>
        <input
          ref={inputRef}
          type="text"
          dir="auto"
          autoComplete="nickname"
          maxLength={LONGEST_NAME}
          aria-invalid={isMissing}
          value={playerName.value}
          onInput={(event) => {
            playerName.value = event.currentTarget.value;
          }}
        />
      </label>
      <p class="red small" role="alert">
        {isMissing && t("nameFirst")}
      </p>
    </div>
  );
}
