// Read: `#/read` is the handbook of the current rules, `#/read/card` and `#/read/sheet` the others.

import { ask } from "../engine/client";
import { language } from "../i18n/language";
import type { TableRules } from "../rules/current";
import { NeedsRules } from "../rules/NeedsRules";
import { RulesHeading } from "../rules/RulesHeading";
import { redirect } from "../shell/router";
import type { ScreenProps } from "../shell/screens";
import { downloadFile } from "../storage/files";
import { IconButton } from "../ui/Button";
import { describeError } from "../ui/ErrorMessage";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import { Segmented } from "../ui/Segmented";
import { BookView, type Layout } from "./BookView";
import { t } from "./phrases";

const LAYOUTS: readonly Layout[] = ["handbook", "card", "sheet"];

export default function ReadScreen({ path }: ScreenProps) {
  const layout = LAYOUTS.find((it) => it === path[0]) ?? "handbook";
  return <NeedsRules>{(rules) => <Reading rules={rules} layout={layout} />}</NeedsRules>;
}

function Reading({ rules, layout }: { rules: TableRules; layout: Layout }) {
  const download = () =>
    ask(
      { kind: "read.export", rules: rules.choice, layout, language: language.value },
      "read.page",
    ).then(
      (page) => downloadFile(page.file_name, page.html),
      (error) => notify(describeError(error)),
    );
  return (
    <div class="page reading">
      <RulesHeading rules={rules}>
        <IconButton icon="print" label={common("print")} onClick={() => print()} />
        <IconButton icon="download" label={common("download")} onClick={download} />
      </RulesHeading>
      <div class="no-print">
        <Segmented
          label={t("document")}
          options={LAYOUTS.map((value) => ({ value, label: t(value) }))}
          value={layout}
          onChange={(value) => redirect("read", value)}
        />
      </div>
      <BookView rules={rules.choice} layout={layout} title={rules.title} />
    </div>
  );
}
