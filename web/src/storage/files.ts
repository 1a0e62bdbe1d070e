// Gives the user a file, or reads one of theirs.

import { phrases } from "../i18n/phrases";
import { notify } from "../ui/notices";

const LARGEST_FILE_BYTES = 4_000_000;

const t = phrases({
  tooLarge: {
    en: "{name} is too large to be a file of this app.",
    ar: "الملف {name} أكبر من أن يكون من ملفات هذا التطبيق.",
    fa: "{name} بزرگ‌تر از آن است که پروندهٔ این برنامه باشد.",
  },
  notText: {
    en: "{name} could not be read as text.",
    ar: "تعذّرت قراءة {name} كنص.",
    fa: "{name} را نمی‌توان به‌صورت متن خواند.",
  },
});

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

/** Saves a text among the user's downloads. */
export function downloadFile(name: string, text: string): void {
  const link = document.createElement("a");
  // With a type for text, Safari would add `.txt` to the name.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The text of a file. If it has none, the user is told why and the result is null. */
export async function readTextFile(file: File): Promise<TextFile | null> {
  if (file.size > LARGEST_FILE_BYTES) {
    notify(t("tooLarge", { name: file.name }));
    return null;
  }
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return { name: file.name, text };
  } catch {
    notify(t("notText", { name: file.name }));
    return null;
  }
}
