// Choose: pick a game.

import { catalogue } from "../rules/catalogue";
import { currentRules, standardRules } from "../rules/current";
import { Button } from "../ui/Button";

export default function ChooseScreen() {
  return (
    <div class="page game-grid">
      {catalogue.value?.games.map(({ game }) => (
        <Button
          key={game.name}
          onClick={() => {
            currentRules.value = standardRules(game.name);
          }}
        >
          {game.title}
        </Button>
      ))}
    </div>
  );
}
