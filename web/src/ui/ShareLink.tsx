// A link to give to others: as a QR code, to copy, or to send with the phone's own share sheet.

import { useRef, useState } from "preact/hooks";
import { phrases } from "../i18n/phrases";
import { Button } from "./Button";
import { LONGEST_QR_TEXT, QrCode } from "./QrCode";

const t = phrases({
  code: { en: "QR code of the link", ar: "رمز QR للرابط", fa: "کد QR پیوند" },
  showCode: { en: "Show the QR code", ar: "اعرض رمز QR", fa: "نمایش کد QR" },
  tooLong: {
    en: "This link is too long for a QR code.",
    ar: "هذا الرابط أطول من أن يتّسع له رمز QR.",
    fa: "این پیوند برای کد QR بیش از حد بلند است.",
  },
  link: { en: "Link", ar: "الرابط", fa: "پیوند" },
  copy: { en: "Copy the link", ar: "نسخ الرابط", fa: "کپی پیوند" },
  copied: { en: "Copied", ar: "تم النسخ", fa: "کپی شد" },
  send: { en: "Send", ar: "إرسال", fa: "فرستادن" },
});

interface Props {
  link: string;
  title: string;
  /** Puts the buttons beside the link, and folds the QR code away under them. */
  isCompact?: boolean;
}

export function ShareLink({ link, title, isCompact = false }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(link);
    } catch {
      field.current?.select(); // There is no `navigator.clipboard` over plain HTTP.
      if (document.execCommand("copy")) setCopied(link);
    }
  }

  // It is rejected when the user closes the share sheet.
  const send = () => navigator.share({ title, url: link }).catch(() => {});
  const canSend = "share" in navigator;
  const code =
    link.length <= LONGEST_QR_TEXT ? (
      <QrCode text={link} label={t("code")} />
    ) : (
      <p class="muted">{t("tooLong")}</p>
    );
  return (
    <div class={isCompact ? "share-link-compact" : "stack"}>
      {!isCompact && code}
      <input
        ref={field}
        type="text"
        dir="ltr"
        readOnly
        aria-label={t("link")}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row fill" aria-live="polite">
        <Button
          look={canSend ? undefined : "primary"}
          icon={copied === link ? "check" : "copy"}
          onClick={copy}
        >
          {t(copied === link ? "copied" : "copy")}
        </Button>
        {canSend && (
          <Button look="primary" icon="share" onClick={send}>
            {t("send")}
          </Button>
        )}
      </div>
      {isCompact && (
        <details>
          <summary class="small">{t("showCode")}</summary>
          <div class="stack">{code}</div>
        </details>
      )}
    </div>
  );
}
