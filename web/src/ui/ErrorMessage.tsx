// Says in a plain sentence what went wrong. The engine's own English words are under "Details".

import type { ComponentChildren } from "preact";
import { EngineError } from "../engine/errors";
import { phrases } from "../i18n/phrases";
import { common } from "./phrases";

const t = phrases({
  rules: {
    en: "These rules have a mistake in them.",
    ar: "في هذه القواعد خطأ.",
    fa: "این قانون‌ها اشتباهی دارند.",
  },
  record: {
    en: "This file is damaged, or is not of the right kind.",
    ar: "هذا الملف تالف أو ليس من النوع المطلوب.",
    fa: "این پرونده خراب است یا از نوع درست نیست.",
  },
  stopped: {
    en: "That was too much for the app, so it was stopped. Nothing that you saved is lost.",
    ar: "كان ذلك فوق طاقة التطبيق فأُوقف. لم يضِع شيء مما حفظته.",
    fa: "این کار برای برنامه سنگین بود و متوقف شد. چیزی از ذخیره‌های شما از دست نرفته است.",
  },
  unavailable: {
    en: "A part of the app could not be loaded. Check your connection.",
    ar: "تعذّر تحميل جزء من التطبيق. تحقّق من اتصالك.",
    fa: "بخشی از برنامه بارگیری نشد. اتصال خود را بررسی کنید.",
  },
  other: { en: "That did not work.", ar: "لم ينجح ذلك.", fa: "این کار انجام نشد." },
});

/** One sentence about an error, in the user's language. */
export function describeError(error: unknown): string {
  if (!(error instanceof EngineError)) return t("other");
  if (error.reason !== "failure") return t(error.reason);
  const cause = error.failure?.cause;
  return t(cause === "rules" || cause === "record" ? cause : "other");
}

/** `summary` replaces the general sentence. The children are buttons that offer a way out. */
export function ErrorMessage(props: {
  error: unknown;
  summary?: string;
  children?: ComponentChildren;
}) {
  const detail = props.error instanceof Error ? props.error.message : "";
  return (
    <div class="callout danger stack" role="alert">
      <p>{props.summary ?? describeError(props.error)}</p>
      {detail && (
        <details>
          <summary>{common("details")}</summary>
          <pre dir="ltr" lang="en">
            {detail}
          </pre>
        </details>
      )}
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}
