// Shares rules as a link that holds them.

import { phrases } from "../i18n/phrases";
import { Dialog } from "../ui/Dialog";
import { ShareLink } from "../ui/ShareLink";
import { type TableRules, titleOf } from "./current";
import { linkTo } from "./link";

const t = phrases({
  title: { en: "Share these rules", ar: "شارك هذه القواعد", fa: "هم‌رسانی این قانون‌ها" },
  about: {
    en: "Whoever scans the code or opens the link gets exactly these rules.",
    ar: "من يمسح الرمز أو يفتح الرابط تصله هذه القواعد كما هي.",
    fa: "هر کس کد را اسکن کند یا پیوند را باز کند، درست همین قانون‌ها را می‌گیرد.",
  },
});

export function ShareRulesDialog({ rules, onClose }: { rules: TableRules; onClose: () => void }) {
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <p class="muted">{t("about")}</p>
      <ShareLink link={linkTo(rules)} title={titleOf(rules)} />
    </Dialog>
  );
}
