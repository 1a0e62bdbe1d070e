// The words of the play screen.

import { phrases } from "../i18n/phrases";

export const t = phrases({
  againstBots: { en: "Play against bots", ar: "العب ضد الحاسوب", fa: "بازی با ربات‌ها" },
  start: { en: "Deal the cards", ar: "وزّع الورق", fa: "پخش برگ‌ها" },
  readRules: { en: "Read the rules", ar: "اقرأ القواعد", fa: "خواندن قانون‌ها" },
  showFault: { en: "See how it happened", ar: "شاهد كيف حدث", fa: "ببینید چطور پیش آمد" },
  yourName: { en: "Your name", ar: "اسمك", fa: "نام شما" },
  guest: { en: "Guest", ar: "الضيف", fa: "مهمان" },
  strength: { en: "The bots' play", ar: "مستوى الحاسوب", fa: "سطح ربات‌ها" },
  random: { en: "Random", ar: "عشوائي", fa: "تصادفی" },
  steady: { en: "Steady", ar: "متوسط", fa: "متوسط" },
  strong: { en: "Strong", ar: "قوي", fa: "قوی" },
  pace: { en: "Pace", ar: "السرعة", fa: "سرعت" },
  slow: { en: "Slow", ar: "بطيئة", fa: "آهسته" },
  normal: { en: "Normal", ar: "عادية", fa: "عادی" },
  fast: { en: "Fast", ar: "سريعة", fa: "تند" },
  instant: { en: "Instant", ar: "فورية", fa: "فوری" },
  yourMatches: { en: "Your matches", ar: "مبارياتك", fa: "بازی‌های شما" },
  inDeal: { en: "Deal {number}", ar: "الجولة {number}", fa: "دور {number}" },
  finished: { en: "Finished", ar: "انتهت", fa: "تمام‌شده" },
  importMatch: {
    en: "Open a match from a file",
    ar: "افتح مباراة من ملف",
    fa: "باز کردن بازی از پرونده",
  },
  exportMatch: { en: "Download the match", ar: "نزّل المباراة", fa: "دانلود بازی" },
  notImported: {
    en: "This file is not a match that can be opened. If it was played by your own rules, choose those first.",
    ar: "هذا الملف ليس مباراة يمكن فتحها. إن كانت قد لُعبت بقواعدك الخاصة فاخترها أولًا.",
    fa: "این پرونده بازی‌ای نیست که بتوان باز کرد. اگر با قانون‌های خودتان بازی شده، اول آن‌ها را انتخاب کنید.",
  },
  menu: { en: "Menu", ar: "القائمة", fa: "منو" },
  leave: { en: "Leave the table", ar: "غادر الطاولة", fa: "ترک میز" },
  isSaved: {
    en: "The match is saved after every move.",
    ar: "تُحفظ المباراة بعد كل حركة.",
    fa: "بازی پس از هر حرکت ذخیره می‌شود.",
  },
  playAgain: { en: "Play again", ar: "العب مجددًا", fa: "بازی دوباره" },
  noSuchMatch: {
    en: "This match is not kept on this device.",
    ar: "هذه المباراة غير محفوظة على هذا الجهاز.",
    fa: "این بازی روی این دستگاه ذخیره نشده است.",
  },
  movedElsewhere: {
    en: "This match has gone on in another tab.",
    ar: "استمرت هذه المباراة في علامة تبويب أخرى.",
    fa: "این بازی در زبانهٔ دیگری ادامه یافته است.",
  },
  continueHere: { en: "Continue here", ar: "تابع هنا", fa: "ادامه در اینجا" },
});
