import { phrases } from "../i18n/phrases";

export const t = phrases({
  document: { en: "What to read", ar: "ماذا تقرأ", fa: "چه بخوانید" },
  handbook: { en: "Handbook", ar: "كتاب القواعد", fa: "دفترچهٔ قانون‌ها" },
  card: { en: "Table card", ar: "بطاقة الطاولة", fa: "برگهٔ خلاصه" },
  sheet: { en: "Blank sheet", ar: "ورقة النقاط", fa: "برگهٔ امتیاز" },
  writing: {
    en: "Writing it for your rules…",
    ar: "جارٍ الكتابة بحسب قواعدك…",
    fa: "در حال نوشتن برای قانون‌های شما…",
  },
  contents: { en: "Contents", ar: "المحتويات", fa: "فهرست" },
  search: { en: "Search the rules", ar: "ابحث في القواعد", fa: "جست‌وجو در قانون‌ها" },
  found: {
    en: { one: "Found in 1 section.", other: "Found in {count} sections." },
    ar: {
      one: "ورد في قسم واحد.",
      two: "ورد في قسمين.",
      few: "ورد في {count} أقسام.",
      other: "ورد في {count} قسمًا.",
    },
    fa: "در {count} بخش پیدا شد.",
  },
  notFound: {
    en: "No rule has those words. Try fewer or others.",
    ar: "لا قاعدة فيها هذه الكلمات. جرّب كلمات أقل أو غيرها.",
    fa: "هیچ قانونی این واژه‌ها را ندارد. واژه‌های کمتر یا دیگری را امتحان کنید.",
  },
  changed: {
    en: "Differs from the standard game",
    ar: "تختلف عن اللعبة المعتادة",
    fa: "با بازی معمول فرق دارد",
  },
});
