// `#/rules/VERSION/CODE`: makes the rules in a link the current ones, or says why it cannot.

import { useEffect, useMemo } from "preact/hooks";
import { rulesInLink } from "../rules/link";
import { href, redirect } from "../shell/router";
import type { ScreenProps } from "../shell/screens";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { t } from "./phrases";
import { switchTo } from "./savedRules";

export default function LinkScreen({ path }: ScreenProps) {
  const found = useMemo(() => rulesInLink(path), [path]);
  useEffect(() => {
    if (typeof found === "string") return;
    switchTo(found);
    redirect("choose");
  }, [found]);

  if (typeof found !== "string") return <Loading />;
  return (
    <div class="empty" role="alert">
      <Icon name="warning" />
      <h1>{t(`${found}Link`)}</h1>
      <p class="muted">{t(`${found}Advice`)}</p>
      <a class="button primary" href={href("choose", "games")}>
        {t("allGames")}
      </a>
    </div>
  );
}
