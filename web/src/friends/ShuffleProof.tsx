// A match's fingerprint, and once it is over, its key and its record.

import type { friends } from "../engine/messages";
import { downloadFile } from "../storage/files";
import { Button } from "../ui/Button";
import type { FriendsTable } from "./friendsTable";
import { t } from "./phrases";

export function ShuffleProof({
  table,
  match,
}: {
  table: FriendsTable;
  match: friends.MatchStatus;
}) {
  const fingerprint = table.fingerprintOf(match);
  const fileName = `match-${fingerprint.slice(0, 8)}.json`;

  /** Written rules come with the record, since `replay` needs them beside it. */
  async function download() {
    const reply = await table.ask({ kind: "friends.ask_record", match: match.number });
    if (reply?.kind !== "friends.record") return;
    downloadFile(fileName, reply.record);
    for (const [name, text] of Object.entries(reply.files)) downloadFile(name, text);
  }

  return (
    <div class="stack">
      <Code label={t("fingerprint")} text={fingerprint} />
      {match.key === null ? (
        <p class="muted small">{t("keyComesLater")}</p>
      ) : (
        <>
          <Code label={t("key")} text={match.key} />
          <Button icon="download" onClick={download}>
            {t("downloadRecord")}
          </Button>
          <Code
            label={t("howToConfirm")}
            text={`tarneeb-dsl replay ${fileName} --fingerprint ${fingerprint}`}
          />
        </>
      )}
    </div>
  );
}

function Code({ label, text }: { label: string; text: string }) {
  return (
    <div class="field">
      <span>{label}</span>
      <pre class="friends-code" dir="ltr">
        {text}
      </pre>
    </div>
  );
}
