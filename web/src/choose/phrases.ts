import { phrases } from "../i18n/phrases";

export const t = phrases({
  question: {
    en: "What does your table play?",
    ar: "ماذا تلعبون على طاولتكم؟",
    fa: "سر میز شما چه بازی می‌کنند؟",
  },
  invitation: {
    en: "Pick a game and tick your house rules. Then read them, play them, or keep score.",
    ar: "اختر لعبة وحدّد قواعد طاولتك، ثم اقرأها أو العب بها أو سجّل النقاط.",
    fa: "یک بازی انتخاب کنید و قانون‌های خودتان را تیک بزنید. بعد آن‌ها را بخوانید، بازی کنید یا امتیاز نگه دارید.",
  },
  games: { en: "Games", ar: "الألعاب", fa: "بازی‌ها" },
  allGames: { en: "All games", ar: "كل الألعاب", fa: "همهٔ بازی‌ها" },
  gamesFailed: {
    en: "The list of games could not be loaded. Check your connection.",
    ar: "تعذّر تحميل قائمة الألعاب. تحقّق من اتصالك.",
    fa: "فهرست بازی‌ها بارگیری نشد. اتصال خود را بررسی کنید.",
  },
  yourRules: { en: "Your rules", ar: "قواعدك", fa: "قانون‌های شما" },
  chosenNow: { en: "Chosen now", ar: "المختارة الآن", fa: "انتخاب کنونی" },
  openRules: { en: "Open a rules file", ar: "فتح ملف قواعد", fa: "باز کردن پروندهٔ قانون‌ها" },
  notRules: {
    en: "{name} does not hold rules that can be played.",
    ar: "ليس في {name} قواعد يمكن اللعب بها.",
    fa: "در {name} قانون‌هایی که بشود با آن‌ها بازی کرد نیست.",
  },
  restoreRules: {
    en: "Restore those rules",
    ar: "استرجع تلك القواعد",
    fa: "بازگرداندن آن قانون‌ها",
  },
  replaced: {
    en: "You left unsaved rules: {name}.",
    ar: "تركت قواعد لم تحفظها: {name}.",
    fa: "قانون‌های قبلی ذخیره نشده بود: {name}.",
  },

  options: { en: "Options", ar: "الخيارات", fa: "گزینه‌ها" },
  variants: { en: "Variants", ar: "أنواع اللعبة", fa: "گونه‌های بازی" },
  houseRules: { en: "House rules", ar: "قواعد الطاولة", fa: "قانون‌های خانگی" },
  usually: { en: "Usually: {value}", ar: "المعتاد: {value}", fa: "معمولاً: {value}" },
  partOf: { en: "Comes with “{name}”.", ar: "تأتي مع «{name}».", fa: "همراه «{name}» می‌آید." },
  conflict: {
    en: "This cannot hold together with {names}, which you have ticked.",
    ar: "لا تجتمع هذه مع ما اخترته: {names}.",
    fa: "این با {names} که انتخاب کرده‌اید جمع نمی‌شود.",
  },
  quoted: { en: "“{title}”", ar: "«{title}»", fa: "«{title}»" },
  thisOneSays: {
    en: "This one says: {summary}",
    ar: "هذه تقول: {summary}",
    fa: "این می‌گوید: {summary}",
  },
  rivalSays: {
    en: "But {name} says: {summary}",
    ar: "أما {name} فتقول: {summary}",
    fa: "اما {name} می‌گوید: {summary}",
  },
  instead: { en: "Use this instead", ar: "استخدم هذه بدلًا منها", fa: "این را جایگزین کن" },
  writeOwn: {
    en: "Does your table have a rule that is not here?",
    ar: "هل لطاولتكم قاعدة ليست هنا؟",
    fa: "میز شما قانونی دارد که اینجا نیست؟",
  },
  write: { en: "Write it", ar: "اكتبها", fa: "بنویسیدش" },
  edit: { en: "Open in the editor", ar: "افتح في المحرّر", fa: "باز کردن در ویرایشگر" },

  atYourTable: { en: "At your table", ar: "على طاولتك", fa: "سر میز شما" },
  players: {
    en: { one: "1 player", other: "{count} players" },
    ar: { one: "لاعب واحد", two: "لاعبان", few: "{count} لاعبين", other: "{count} لاعبًا" },
    fa: "{count} بازیکن",
  },
  standard: {
    en: "The standard rules, with nothing changed.",
    ar: "القواعد المعتادة دون أي تغيير.",
    fa: "قانون‌های معمول، بدون هیچ تغییری.",
  },
  checking: { en: "Checking the rules…", ar: "جارٍ فحص القواعد…", fa: "در حال بررسی قانون‌ها…" },
  ready: { en: "Ready to play", ar: "جاهزة للّعب", fa: "آمادهٔ بازی" },
  doNotFit: {
    en: "These choices do not work together.",
    ar: "هذه الاختيارات لا تتوافق معًا.",
    fa: "این انتخاب‌ها با هم جور نیستند.",
  },
  unknownRules: {
    en: "These rules need a game or a house rule that this version of the app does not have.",
    ar: "تحتاج هذه القواعد إلى لعبة أو قاعدة ليست في هذه النسخة من التطبيق.",
    fa: "این قانون‌ها به بازی یا قانونی نیاز دارند که در این نسخهٔ برنامه نیست.",
  },
  reset: {
    en: "Back to the standard rules",
    ar: "العودة إلى القواعد المعتادة",
    fa: "بازگشت به قانون‌های معمول",
  },
  play: { en: "Play", ar: "العب", fa: "بازی" },
  read: { en: "Read", ar: "اقرأ", fa: "خواندن" },

  keep: { en: "Save", ar: "حفظ", fa: "ذخیره" },
  kept: { en: "Saved", ar: "محفوظة", fa: "ذخیره شد" },
  keepTitle: { en: "Name these rules", ar: "سمِّ هذه القواعد", fa: "نامی برای این قانون‌ها" },
  name: { en: "Name", ar: "الاسم", fa: "نام" },
  nameExample: { en: "Thursday nights", ar: "سهرة الخميس", fa: "پنجشنبه‌شب‌ها" },
  willReplace: {
    en: "This replaces the rules that you saved under that name.",
    ar: "ستحلّ هذه محلّ القواعد التي حفظتها بهذا الاسم.",
    fa: "این جای قانون‌هایی را می‌گیرد که با همین نام ذخیره کرده‌اید.",
  },
  keptNotice: {
    en: "Saved. You will find {name} above the list of games.",
    ar: "تم الحفظ. ستجد {name} فوق قائمة الألعاب.",
    fa: "ذخیره شد. {name} را بالای فهرست بازی‌ها می‌بینید.",
  },

  damagedLink: { en: "This link is damaged", ar: "هذا الرابط تالف", fa: "این پیوند خراب است" },
  damagedAdvice: {
    en: "Part of it may have been cut off. Ask for it to be sent again. Your own rules are unchanged.",
    ar: "ربما اقتُطع جزء منه. اطلب إرساله من جديد. لم تتغيّر قواعدك.",
    fa: "شاید بخشی از آن افتاده باشد. بخواهید دوباره فرستاده شود. قانون‌های خودتان تغییری نکرده است.",
  },
  newerLink: {
    en: "This link needs a newer version of the app",
    ar: "يحتاج هذا الرابط إلى نسخة أحدث من التطبيق",
    fa: "این پیوند به نسخهٔ تازه‌تر برنامه نیاز دارد",
  },
  newerAdvice: {
    en: "Go online, update the app when it offers to, and open the link again.",
    ar: "اتصل بالإنترنت وحدّث التطبيق حين يعرض ذلك، ثم افتح الرابط من جديد.",
    fa: "به اینترنت وصل شوید، هر وقت برنامه پیشنهاد داد آن را به‌روز کنید و پیوند را دوباره باز کنید.",
  },
});
