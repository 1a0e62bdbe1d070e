// A text whose suit signs have their colours, and are not drawn as emoji.

const AS_TEXT = "\ufe0e";

export function SuitText({ text }: { text: string }) {
  const pieces = text.split(/([♠♥♦♣])/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return "♥♦".includes(piece) ? <span class="red">{piece + AS_TEXT}</span> : piece + AS_TEXT;
  });
  return <>{pieces}</>;
}
