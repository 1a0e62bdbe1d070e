// The words of the Write screen.

import { phrases } from "../i18n/phrases";

export const t = phrases({
  // Starting a draft.
  heading: { en: "Write your own rules", ar: "اكتب قواعدك", fa: "قانون‌های خودتان را بنویسید" },
  about: {
    en: "Does your table have a rule that is not on the list? Write it in a few lines, and then read it, test it and play it.",
    ar: "هل لطاولتك قاعدة ليست في القائمة؟ اكتبها في بضعة أسطر، ثم اقرأها واختبرها والعب بها.",
    fa: "میز شما قانونی دارد که در فهرست نیست؟ آن را در چند خط بنویسید، بعد بخوانید، بیازمایید و بازی کنید.",
  },
  startFrom: { en: "Start from {rules}", ar: "ابدأ من {rules}", fa: "شروع از {rules}" },
  ourGame: { en: "Our {game}", ar: "{game} على طاولتنا", fa: "{game} به روش ما" },
  drafts: { en: "Your drafts", ar: "مسوّداتك", fa: "پیش‌نویس‌های شما" },
  examples: { en: "Start from an example", ar: "ابدأ من مثال", fa: "شروع از یک نمونه" },
  noSuchDraft: {
    en: "This draft is not kept on this device.",
    ar: "هذه المسوّدة غير محفوظة على هذا الجهاز.",
    fa: "این پیش‌نویس روی این دستگاه ذخیره نشده است.",
  },

  // A draft.
  play: { en: "Play", ar: "العب", fa: "بازی" },
  views: { en: "What to show", ar: "ما يُعرض", fa: "نمایش" },
  text: { en: "Text", ar: "النص", fa: "متن" },
  handbook: { en: "Handbook", ar: "الدليل", fa: "راهنما" },
  changes: { en: "Changes", ar: "الفروق", fa: "تفاوت‌ها" },
  figures: { en: "Figures", ar: "الأرقام", fa: "آمار" },
  verify: { en: "Verify", ar: "التحقّق", fa: "وارسی" },
  mendFirst: {
    en: "Mend the mistakes in the text first.",
    ar: "أصلح أخطاء النص أولًا.",
    fa: "اول اشتباه‌های متن را درست کنید.",
  },
  isModule: {
    en: "This is a module. Only a ruleset that extends it can be played.",
    ar: "هذه وحدة مشتركة، ولا تُلعب إلا ضمن قواعد مبنية عليها.",
    fa: "این یک پودمان است و فقط قانون‌هایی که بر پایهٔ آن نوشته شوند بازی می‌شوند.",
  },
  lastSound: {
    en: "The text has mistakes. This is the handbook from before them.",
    ar: "في النص أخطاء. هذا هو الدليل كما كان قبلها.",
    fa: "متن اشتباه دارد. این راهنمای پیش از آن اشتباه‌هاست.",
  },

  // The editor.
  editor: { en: "The text of the rules", ar: "نص القواعد", fa: "متن قانون‌ها" },
  completions: { en: "Suggestions", ar: "اقتراحات", fa: "پیشنهادها" },
  comment: { en: "Line off/on", ar: "عطّل/فعّل السطر", fa: "خط خاموش/روشن" },
  aboutComment: {
    en: "A line that begins with # is switched off: the rules ignore it. The same button switches it on again.",
    ar: "السطر الذي يبدأ بعلامة # معطّل، فتتجاهله القواعد. والزر نفسه يفعّله من جديد.",
    fa: "خطی که با # شروع شود خاموش است و در قانون‌ها به حساب نمی‌آید. همین دکمه دوباره روشنش می‌کند.",
  },
  format: { en: "Format", ar: "نسّق", fa: "مرتب‌سازی" },
  explain: { en: "Explain", ar: "اشرح", fa: "توضیح" },
  nothingToExplain: {
    en: "Put the cursor on the name of a rule, a move or a value first.",
    ar: "ضع المؤشر أولًا على اسم قاعدة أو حركة أو قيمة.",
    fa: "اول نشانگر را روی نام یک قانون، حرکت یا مقدار بگذارید.",
  },
  checking: { en: "Checking…", ar: "جارٍ الفحص…", fa: "در حال بررسی…" },
  noMistakes: { en: "No mistakes", ar: "لا أخطاء", fa: "بدون اشتباه" },
  mistakes: {
    en: { one: "1 mistake", other: "{count} mistakes" },
    ar: { one: "خطأ واحد", two: "خطآن", few: "{count} أخطاء", other: "{count} خطأ" },
    fa: "{count} اشتباه",
  },
  warnings: {
    en: { one: "1 warning", other: "{count} warnings" },
    ar: { one: "تنبيه واحد", two: "تنبيهان", few: "{count} تنبيهات", other: "{count} تنبيهًا" },
    fa: "{count} هشدار",
  },
  line: { en: "Line {number}", ar: "السطر {number}", fa: "خط {number}" },

  // Any long job.
  stop: { en: "Stop", ar: "أوقف", fa: "توقف" },
  stopping: { en: "Stopping…", ar: "جارٍ الإيقاف…", fa: "در حال توقف…" },
  progress: { en: "Progress", ar: "التقدّم", fa: "پیشرفت" },
  finished: {
    en: "The results are below.",
    ar: "النتائج أدناه.",
    fa: "نتیجه‌ها در ادامه آمده است.",
  },
  cutShort: {
    en: "Stopped early. This is what had been found by then.",
    ar: "أُوقف قبل أن يكتمل. هذا ما وُجد حتى تلك اللحظة.",
    fa: "زودتر متوقف شد. این‌ها تا آن لحظه پیدا شده بود.",
  },
  outdated: {
    en: "The text has changed since this was run.",
    ar: "تغيّر النص بعد ظهور هذه النتائج.",
    fa: "متن پس از این نتیجه‌ها تغییر کرده است.",
  },
  showOnTable: { en: "Show on the table", ar: "اعرضه على الطاولة", fa: "نمایش روی میز" },

  // Changes.
  changesFrom: {
    en: "What differs from {game}?",
    ar: "ما الفرق عن {game}؟",
    fa: "چه فرقی با {game} دارد؟",
  },
  aboutChanges: {
    en: "Lists each change, and looks for a moment of play in which it matters.",
    ar: "يسرد كل تعديل، ويبحث عن موقف في اللعب يظهر فيه أثره.",
    fa: "هر تغییر را فهرست می‌کند و موقعیتی از بازی را می‌جوید که در آن اثر دارد.",
  },
  findChanges: { en: "Find the differences", ar: "ابحث عن الفروق", fa: "یافتن تفاوت‌ها" },
  noBaseGame: {
    en: "This is a game of its own, so there is no base game to set it against.",
    ar: "هذه لعبة قائمة بذاتها، فلا لعبة أصلية تُقارن بها.",
    fa: "این یک بازی مستقل است و بازیِ پایه‌ای برای مقایسه ندارد.",
  },
  playsTheSame: {
    en: "These rules play just as {game} does.",
    ar: "لا فرق في اللعب بين هذه القواعد و{game}.",
    fa: "این قانون‌ها درست مانند {game} بازی می‌شوند.",
  },
  sideA: { en: "A: {game}", ar: "(أ) {game}", fa: "(الف) {game}" },
  sideB: { en: "B: your rules", ar: "(ب) قواعدك", fa: "(ب) قانون‌های شما" },
  noSuchRule: { en: "No such rule.", ar: "لا قاعدة كهذه.", fa: "چنین قانونی ندارد." },
  forExample: { en: "For example", ar: "مثال", fa: "برای نمونه" },
  noPosition: {
    en: "No moment was found in which this matters.",
    ar: "لم يُعثر على موقف يظهر فيه أثر ذلك.",
    fa: "موقعیتی پیدا نشد که این تغییر در آن اثر کند.",
  },
  besidePlay: {
    en: "Also changed, with no effect on play:",
    ar: "تعديلات أخرى لا أثر لها في اللعب:",
    fa: "تغییرهای دیگری که بر بازی اثر ندارند:",
  },

  // Figures.
  howDoesItPlay: { en: "How does it play?", ar: "كيف يجري اللعب بها؟", fa: "بازی چطور پیش می‌رود؟" },
  aboutCompare: {
    en: "Bots play the same shuffles by your rules and by standard {game}. People may play otherwise.",
    ar: "يلعب الحاسوب التوزيعات نفسها بقواعدك وبقواعد {game} المعتادة. قد يختلف لعب الناس.",
    fa: "ربات‌ها برگ‌های یکسانی را با قانون‌های شما و با {game} معمول بازی می‌کنند. بازیِ آدم‌ها ممکن است فرق کند.",
  },
  aboutSimulate: {
    en: "Bots play many matches by your rules. People may play otherwise.",
    ar: "يلعب الحاسوب مباريات كثيرة بقواعدك. قد يختلف لعب الناس.",
    fa: "ربات‌ها بارها با قانون‌های شما بازی می‌کنند. بازیِ آدم‌ها ممکن است فرق کند.",
  },
  matchCount: { en: "Matches", ar: "عدد المباريات", fa: "تعداد مسابقه‌ها" },
  startSimulation: { en: "Let the bots play", ar: "دع الحاسوب يلعب", fa: "ربات‌ها بازی کنند" },
  matchesPlayed: {
    en: "Matches played: {count}",
    ar: "المباريات الملعوبة: {count}",
    fa: "مسابقه‌های انجام‌شده: {count}",
  },
  yourRules: { en: "Your rules", ar: "قواعدك", fa: "قانون‌های شما" },
  clearestChanges: { en: "The clearest changes", ar: "أوضح الفروق", fa: "روشن‌ترین تفاوت‌ها" },
  noClearChange: {
    en: "None of the main figures differs by more than chance would explain.",
    ar: "لا يختلف أي من الأرقام الرئيسية بأكثر مما تفسّره الصدفة.",
    fa: "هیچ‌یک از عددهای اصلی بیش از حدِ تصادف فرق نکرده است.",
  },
  fromTo: {
    en: "from {before} to {after}",
    ar: "من {before} إلى {after}",
    fa: "از {before} به {after}",
  },
  changed: { en: "differs", ar: "يختلف", fa: "متفاوت" },
  breakdown: { en: "In detail", ar: "بالتفصيل", fa: "به تفکیک" },
  aboutIntervals: {
    en: "The thin line on a bar is its 95% interval. By chance alone, about one figure in twenty is marked as differing.",
    ar: "الخط الرفيع على كل شريط هو مجال ثقته 95%. وبالصدفة وحدها يوصف نحو رقم من كل عشرين بأنه يختلف.",
    fa: "خط باریک روی هر میله بازهٔ اطمینان ۹۵٪ آن است. از روی تصادف هم حدود یک عدد از هر بیست عدد «متفاوت» نشان داده می‌شود.",
  },

  // Verify.
  verifyHeading: {
    en: "Do the rules hold together?",
    ar: "هل القواعد متماسكة؟",
    fa: "آیا قانون‌ها با هم سازگارند؟",
  },
  aboutVerify: {
    en: "Searches many deals, odd ones above all, for a moment at which the rules break down.",
    ar: "يبحث في جولات كثيرة، ولا سيما الغريب منها، عن موقف تتعطّل فيه القواعد.",
    fa: "دورهای بسیاری، به‌ویژه دورهای نامعمول، را می‌گردد تا جایی را بیابد که قانون‌ها از کار می‌افتند.",
  },
  startVerify: { en: "Search for faults", ar: "ابحث عن الثغرات", fa: "جست‌وجوی ایرادها" },
  noFault: { en: "No fault was found.", ar: "لم يُعثر على خلل.", fa: "ایرادی پیدا نشد." },
  howItHappens: { en: "How it happens", ar: "كيف يحدث", fa: "چگونه پیش می‌آید" },
  whatWasChecked: { en: "What was checked", ar: "ما جرى فحصه", fa: "آنچه بررسی شد" },
  holds: { en: "Holds", ar: "متحقّق", fa: "برقرار" },
  fails: {
    en: "Not so: see the fault above",
    ar: "غير متحقّق: انظر الخلل أعلاه",
    fa: "برقرار نیست: ایراد بالا را ببینید",
  },
  littleEvidence: { en: "Little evidence", ar: "الأدلة قليلة", fa: "شواهد کم" },
  notChecked: { en: "Not checked", ar: "لم يُفحص", fa: "بررسی نشد" },
  checkedOn: { en: "Tried on {cases}", ar: "فُحصت {cases}", fa: "آزموده بر {cases}" },
  allOf: { en: "all {count} {what}", ar: "{what} كلها ({count})", fa: "همهٔ {what} ({count})" },
  sampleOf: {
    en: "{count} {what}",
    ar: "عيّنة من {what} ({count})",
    fa: "نمونه‌ای از {what} ({count})",
  },
});
