// Choose: `#/choose/games` lists the games, and `#/choose` is the current rules.

import { catalogue, catalogueFailed, loadCatalogue } from "../rules/catalogue";
import { currentRules } from "../rules/current";
import type { ScreenProps } from "../shell/screens";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { common } from "../ui/phrases";
import { GameList } from "./GameList";
import { t } from "./phrases";
import { RulesPage } from "./RulesPage";
import "./choose.css";

export default function ChooseScreen({ path }: ScreenProps) {
  const [games, rules] = [catalogue.value?.games, currentRules.value];
  if (catalogueFailed.value) {
    return (
      <div class="page">
        <ErrorMessage error={null} summary={t("gamesFailed")}>
          <Button onClick={loadCatalogue}>{common("tryAgain")}</Button>
        </ErrorMessage>
      </div>
    );
  }
  if (!games) return <Loading />;
  if (!rules || path[0] === "games") return <GameList games={games} />;
  const game = games.find((it) => it.game.name === rules.choice.names[0]);
  return <RulesPage key={rules.choice.names[0]} rules={rules} game={game} />;
}
