// The offer to open a table with some rules, or the reason why there is none.

import { useEffect, useRef, useState } from "preact/hooks";
import { playerName } from "../play/matches";
import type { TableRules } from "../rules/current";
import { navigate } from "../shell/router";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { NameField } from "./NameField";
import { t } from "./phrases";
import { describeRefusal } from "./refusals";
import { findServer, openTable, server } from "./server";
import "./friends.css";

export function OpenTable({ rules }: { rules: TableRules }) {
  const [isOpening, setOpening] = useState(false);
  const [error, setError] = useState<unknown>(null);
  useEffect(() => void findServer(), []);
  const nameField = useRef<HTMLInputElement>(null);
  const [asksName, setAsksName] = useState(false);
  useEffect(() => nameField.current?.focus(), [asksName]);

  function open(event: Event) {
    event.preventDefault();
    const name = playerName.value.trim();
    if (!name) return setAsksName(true);
    setOpening(true);
    setError(null);
    openTable(rules, name)
      .then((id) => navigate("friends", id), setError)
      .finally(() => setOpening(false));
  }

  if (server.value === "none") return <NoServer />;
  return (
    <form class="panel stack" onSubmit={open}>
      <h2>{t("withFriends")}</h2>
      <p class="muted">{t("howItWorks")}</p>
      {asksName && <NameField inputRef={nameField} isDemanded />}
      <Button type="submit" icon="share" disabled={isOpening || server.value === null}>
        {t(isOpening ? "opening" : "openTable")}
      </Button>
      {error !== null && <ErrorMessage error={error} summary={describeRefusal(error)} />}
    </form>
  );
}

export function NoServer() {
  return (
    <section class="panel stack">
      <h2>{t("withFriends")}</h2>
      <p class="muted">{t("noServer")}</p>
      <ServeCommand />
    </section>
  );
}

export function ServeCommand() {
  return (
    <pre class="friends-code" dir="ltr">
      tarneeb-dsl serve --host 0.0.0.0
    </pre>
  );
}
