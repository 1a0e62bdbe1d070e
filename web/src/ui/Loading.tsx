// Stands where something is on its way.

import { common } from "./phrases";
import { Suit } from "./Suit";

export function Loading({ label = common("loading") }: { label?: string }) {
  return (
    <div class="loading" role="status">
      <span class="loading-suits">
        <Suit suit="S" />
        <Suit suit="H" />
        <Suit suit="C" />
        <Suit suit="D" />
      </span>
      {label}
    </div>
  );
}
