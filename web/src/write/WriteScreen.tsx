// Write: `#/write` lists what to start from, `#/write/current` opens the chosen rules, and
// `#/write/ID` is a draft.

import { NeedsRules } from "../rules/NeedsRules";
import type { ScreenProps } from "../shell/screens";
import { DraftFromRules } from "./DraftFromRules";
import { DraftList } from "./DraftList";
import { DraftScreen } from "./DraftScreen";
import "./write.css";

export default function WriteScreen({ path: [id, part] }: ScreenProps) {
  if (!id) return <DraftList />;
  if (id === "current")
    return <NeedsRules>{(rules) => <DraftFromRules rules={rules} />}</NeedsRules>;
  return <DraftScreen key={id} id={id} showsTable={part === "table"} />;
}
