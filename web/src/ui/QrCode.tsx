// A text as a QR code.

import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** A longer text makes a code too fine for a camera to read from a phone's screen. */
export const LONGEST_QR_TEXT = 1200;

export function QrCode({ text, label }: { text: string; label: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 4 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <path d={squares.join("")} />
    </svg>
  );
}
