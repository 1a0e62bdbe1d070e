// A whole number, changed with a minus and a plus button or typed in.

import { useState } from "preact/hooks";
import { formatNumber, parseWholeNumber } from "../i18n/language";
import { phrases } from "../i18n/phrases";
import { IconButton } from "./Button";
import { notify } from "./notices";

const t = phrases({
  less: { en: "Less: {label}", ar: "إنقاص: {label}", fa: "کمتر: {label}" },
  more: { en: "More: {label}", ar: "زيادة: {label}", fa: "بیشتر: {label}" },
  notNumber: { en: "Type a whole number.", ar: "اكتب عددًا صحيحًا.", fa: "یک عدد صحیح بنویسید." },
  nearest: {
    en: "{typed} is not allowed here. The nearest is {nearest}.",
    ar: "العدد {typed} غير مسموح هنا. أقرب عدد هو {nearest}.",
    fa: "{typed} اینجا مجاز نیست. نزدیک‌ترین عدد {nearest} است.",
  },
});

interface StepperProps {
  label: string;
  value: number;
  low: number;
  high: number;
  step?: number;
  onChange: (value: number) => void;
}

export function Stepper({ label, value, low, high, step = 1, onChange }: StepperProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const nearestTo = (wanted: number) =>
    Math.min(high, Math.max(low, low + Math.round((wanted - low) / step) * step));

  function finishTyping() {
    if (draft === null) return;
    setDraft(null);
    const number = parseWholeNumber(draft);
    if (number === null) return notify(t("notNumber"));
    const typed = high < 0 ? -Math.abs(number) : number; // A phone's number pad has no minus.
    const nearest = nearestTo(typed);
    if (nearest !== typed) notify(t("nearest", { typed, nearest }));
    onChange(nearest);
  }

  return (
    <div class="stepper">
      <IconButton
        icon="minus"
        label={t("less", { label })}
        disabled={value <= low}
        onClick={() => onChange(nearestTo(value - step))}
      />
      <input
        type="text"
        inputMode={low < 0 && high > 0 ? "text" : "numeric"}
        dir="ltr"
        aria-label={label}
        value={draft ?? formatNumber(value, { useGrouping: false })}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={finishTyping}
        onKeyDown={(event) => event.key === "Enter" && finishTyping()}
      />
      <IconButton
        icon="plus"
        label={t("more", { label })}
        disabled={value >= high}
        onClick={() => onChange(nearestTo(value + step))}
      />
    </div>
  );
}
