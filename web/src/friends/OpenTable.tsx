// The offer to open a table with some rules, or the reason why there is none.

import { useEffect, useState } from "preact/hooks";
import type { TableRules } from "../rules/current";
import { navigate } from "../shell/router";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { t } from "./phrases";
import { describeRefusal } from "./refusals";
import { findServer, openTable, server } from "./server";
import "./friends.css";

export function OpenTable({ rules }: { rules: TableRules }) {
  const [isOpening, setOpening] = useState(false);
  const [error, setError] = useState<unknown>(null);
  useEffect(() => void findServer(), []);

  function open() {
    setOpening(true);
    setError(null);
    openTable(rules)
      .then((id) => navigate("friends", id), setError)
      .finally(() => setOpening(false));
  }

  if (server.value === "none") return <NoServer />;
  return (
    <section class="panel stack">
      <h2>{t("withFriends")}</h2>
      <p class="muted">{t("howItWorks")}</p>
      <Button icon="share" disabled={isOpening || server.value === null} onClick={open}>
        {t(isOpening ? "opening" : "openTable")}
      </Button>
      {error !== null && <ErrorMessage error={error} summary={describeRefusal(error)} />}
    </section>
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
