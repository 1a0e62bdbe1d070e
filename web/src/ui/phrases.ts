// Words that many screens share.

import { phrases } from "../i18n/phrases";

export const common = phrases({
  close: { en: "Close", ar: "إغلاق", fa: "بستن" },
  dismiss: { en: "Dismiss", ar: "إخفاء", fa: "پنهان کردن" },
  cancel: { en: "Cancel", ar: "إلغاء", fa: "انصراف" },
  back: { en: "Back", ar: "رجوع", fa: "بازگشت" },
  save: { en: "Save", ar: "حفظ", fa: "ذخیره" },
  delete: { en: "Delete", ar: "حذف", fa: "حذف" },
  undo: { en: "Undo", ar: "تراجع", fa: "واگرد" },
  share: { en: "Share", ar: "مشاركة", fa: "هم‌رسانی" },
  print: { en: "Print", ar: "طباعة", fa: "چاپ" },
  download: { en: "Download", ar: "تنزيل", fa: "دانلود" },
  openFile: { en: "Open a file", ar: "فتح ملف", fa: "باز کردن پرونده" },
  tryAgain: { en: "Try again", ar: "حاول مجددًا", fa: "تلاش دوباره" },
  details: { en: "Details", ar: "التفاصيل (بالإنجليزية)", fa: "جزئیات (به انگلیسی)" },
  loading: { en: "One moment…", ar: "لحظة…", fa: "یک لحظه…" },
  gettingReady: {
    en: "Getting ready… {share}",
    ar: "جارٍ التحضير… {share}",
    fa: "در حال آماده‌سازی… {share}",
  },
  deleted: { en: "Deleted {name}.", ar: "حُذف {name}.", fa: "{name} حذف شد." },
  deleteNamed: { en: "Delete {name}", ar: "حذف {name}", fa: "حذف {name}" },
});
