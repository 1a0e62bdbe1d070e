// A suit's sign as a shape, since phones draw the characters as emoji.

/** Each is centred on 0,0 and 18 units high. */
export const SUIT_PATHS = {
  S: "M0-9C3-5 8-2 8 2C8 6 3 7 1 4L3 9H-3L-1 4C-3 7-8 6-8 2C-8-2-3-5 0-9Z",
  H: "M0 9C-3 4-8 1-8-4C-8-9-2-10 0-5C2-10 8-9 8-4C8 1 3 4 0 9Z",
  D: "M0-9L7 0L0 9L-7 0Z",
  C: "M-3-2A4.2 4.2 0 1 1 3-2A4.2 4.2 0 1 1 1 4L3 9H-3L-1 4A4.2 4.2 0 1 1-3-2Z",
} as const;

export type SuitLetter = keyof typeof SUIT_PATHS;

/** It is hidden from screen readers: put the suit's name beside it. */
export function Suit({ suit }: { suit: SuitLetter }) {
  const isRed = suit === "H" || suit === "D";
  return (
    <svg class={isRed ? "suit red" : "suit"} viewBox="-10 -10 20 20" aria-hidden="true">
      <path d={SUIT_PATHS[suit]} />
    </svg>
  );
}
