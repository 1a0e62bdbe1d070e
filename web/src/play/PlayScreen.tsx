// Play: names the chosen rules.

import { useReply } from "../engine/useReply";
import { language } from "../i18n/language";
import type { TableRules } from "../rules/current";
import { NeedsRules } from "../rules/NeedsRules";
import { Loading } from "../ui/Loading";

export default function PlayScreen() {
  return <NeedsRules>{(rules) => <Title rules={rules} />}</NeedsRules>;
}

function Title({ rules }: { rules: TableRules }) {
  const { reply } = useReply(
    { kind: "choose.describe", rules: rules.choice, language: language.value },
    "choose.description",
  );
  return reply ? <h1 class="page">{reply.title}</h1> : <Loading />;
}
