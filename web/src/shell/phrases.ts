import { phrases } from "../i18n/phrases";

export const t = phrases({
  appName: { en: "Our Table", ar: "طاولتنا", fa: "میز ما" },
  screens: { en: "Screens", ar: "الأقسام", fa: "بخش‌ها" },
  choose: { en: "Choose", ar: "اختر", fa: "انتخاب" },
  read: { en: "Read", ar: "اقرأ", fa: "خواندن" },
  play: { en: "Play", ar: "العب", fa: "بازی" },
  score: { en: "Score", ar: "سجّل", fa: "امتیاز" },
  write: { en: "Write", ar: "اكتب", fa: "نوشتن" },
  settings: { en: "Settings", ar: "الإعدادات", fa: "تنظیمات" },
  language: { en: "Language", ar: "اللغة", fa: "زبان" },
  engineLoading: { en: "Getting ready", ar: "جارٍ التحضير", fa: "در حال آماده‌سازی" },
  engineFailed: {
    en: "The app could not finish loading. Check your connection.",
    ar: "لم يكتمل تحميل التطبيق. تحقّق من اتصالك.",
    fa: "بارگیری برنامه کامل نشد. اتصال خود را بررسی کنید.",
  },
  engineUnsupported: {
    en: "This browser could not start the app. Close other tabs, or update the browser.",
    ar: "لم يتمكّن هذا المتصفح من تشغيل التطبيق. أغلق الصفحات الأخرى أو حدّث المتصفح.",
    fa: "این مرورگر نتوانست برنامه را اجرا کند. زبانه‌های دیگر را ببندید یا مرورگر را به‌روز کنید.",
  },
  notSaved: {
    en: "This browser is not saving your changes: its storage is full or blocked. Download what you want to keep.",
    ar: "هذا المتصفح لا يحفظ تغييراتك، فمساحته ممتلئة أو محظورة. نزّل ما تريد الاحتفاظ به.",
    fa: "این مرورگر تغییرهای شما را ذخیره نمی‌کند، چون حافظه‌اش پر یا بسته است. هر چه را می‌خواهید نگه دارید دانلود کنید.",
  },
  updateReady: {
    en: "A new version of the app is ready.",
    ar: "نسخة جديدة من التطبيق جاهزة.",
    fa: "نسخهٔ تازهٔ برنامه آماده است.",
  },
  update: { en: "Update", ar: "تحديث", fa: "به‌روزرسانی" },
  screenFailed: {
    en: "This screen could not be shown. Nothing that you saved is lost.",
    ar: "تعذّر عرض هذه الصفحة. لم يضِع شيء مما حفظته.",
    fa: "این صفحه نمایش داده نشد. چیزی از ذخیره‌های شما از دست نرفته است.",
  },
  theme: { en: "Colours", ar: "الألوان", fa: "رنگ‌ها" },
  auto: { en: "Automatic", ar: "تلقائي", fa: "خودکار" },
  light: { en: "Light", ar: "فاتح", fa: "روشن" },
  dark: { en: "Dark", ar: "داكن", fa: "تیره" },
  onThisDevice: { en: "On this device", ar: "على هذا الجهاز", fa: "روی این دستگاه" },
  install: { en: "Install the app", ar: "ثبّت التطبيق", fa: "نصب برنامه" },
  installByHand: {
    en: "To install the app, choose “Add to Home Screen” in your browser's menu. On an iPhone it is under Share.",
    ar: "لتثبيت التطبيق اختر «إضافة إلى الشاشة الرئيسية» من قائمة المتصفح. تجدها في آيفون تحت «مشاركة».",
    fa: "برای نصب برنامه، «افزودن به صفحهٔ اصلی» را از منوی مرورگر بزنید. در آیفون زیر «هم‌رسانی» است.",
  },
  offlineReady: {
    en: "The app is ready to work without a connection.",
    ar: "التطبيق جاهز للعمل دون اتصال.",
    fa: "برنامه آمادهٔ کار بدون اینترنت است.",
  },
  offlineSoon: {
    en: "Once it has finished loading, the app will work without a connection.",
    ar: "بعد اكتمال التحميل سيعمل التطبيق دون اتصال.",
    fa: "پس از پایان بارگیری، برنامه بدون اینترنت کار می‌کند.",
  },
  offlineNever: {
    en: "At this address the app needs a connection to open.",
    ar: "على هذا العنوان يحتاج التطبيق إلى اتصال ليفتح.",
    fa: "در این نشانی، برنامه برای باز شدن به اتصال نیاز دارد.",
  },
  storageKept: {
    en: "The browser has promised to keep your rules, matches and sheets.",
    ar: "تعهّد المتصفح بالاحتفاظ بقواعدك ومبارياتك وأوراق نتائجك.",
    fa: "مرورگر پذیرفته است که قانون‌ها، بازی‌ها و برگه‌های شما را نگه دارد.",
  },
  storageNotPromised: {
    en: "Your things are saved here, but the browser has not promised to keep them. Install the app, or download those that matter.",
    ar: "أغراضك محفوظة هنا، لكن المتصفح لم يتعهّد بالاحتفاظ بها. ثبّت التطبيق أو نزّل ما يهمّك منها.",
    fa: "داده‌های شما همین‌جا ذخیره شده، اما مرورگر قول نگه‌داشتن آن‌ها را نداده است. برنامه را نصب کنید یا موارد مهم را دانلود کنید.",
  },
  about: {
    en: "There are no accounts and no tracking. Made with tarneeb-dsl {version}. The Arabic and Persian texts were written by a language model.",
    ar: "لا حسابات ولا تتبّع. صُنع باستخدام tarneeb-dsl {version}. النصوص العربية والفارسية كتبها نموذج لغوي.",
    fa: "نه حساب کاربری دارد و نه ردیابی. ساخته‌شده با tarneeb-dsl {version}. متن‌های عربی و فارسی را یک مدل زبانی نوشته است.",
  },
  licences: { en: "Licences", ar: "التراخيص", fa: "مجوزها" },
});
