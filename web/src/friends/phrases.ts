// The words of the screens for a table of friends.

import { phrases } from "../i18n/phrases";

export const t = phrases({
  withFriends: { en: "Play with friends", ar: "العب مع الأصدقاء", fa: "بازی با دوستان" },
  howItWorks: {
    en: "Open a table with these rules, and send its link. Nobody needs an account.",
    ar: "افتح طاولة بهذه القواعد وأرسل رابطها. لا يحتاج أحد إلى حساب.",
    fa: "با این قانون‌ها یک میز باز کنید و پیوندش را بفرستید. کسی به حساب کاربری نیاز ندارد.",
  },
  openTable: { en: "Open a table", ar: "افتح طاولة", fa: "باز کردن میز" },
  opening: { en: "Opening…", ar: "جارٍ الفتح…", fa: "در حال باز کردن…" },
  noServer: {
    en: "This copy of the app has no server, so it cannot host a table. One of you can start a server on a computer, with this command:",
    ar: "ليس لهذه النسخة من التطبيق خادم، فلا يمكنها استضافة طاولة. يستطيع أحدكم تشغيل خادم على حاسوب بهذا الأمر:",
    fa: "این نسخه از برنامه سرور ندارد و نمی‌تواند میزبان میز باشد. یکی از شما می‌تواند با این فرمان روی رایانه سرور راه بیندازد:",
  },
  yourTables: { en: "Your tables", ar: "طاولاتك", fa: "میزهای شما" },

  invite: { en: "Invite your friends", ar: "ادعُ أصدقاءك", fa: "دوستانتان را دعوت کنید" },
  loopbackOnly: {
    en: "The link works only on this computer",
    ar: "لا يعمل الرابط إلا على هذا الحاسوب",
    fa: "پیوند فقط روی همین رایانه کار می‌کند",
  },
  howToLetPhonesIn: {
    en: "To let in the phones on your network, start the server like this:",
    ar: "لتسمح لهواتف شبكتك بالدخول، شغّل الخادم هكذا:",
    fa: "برای ورود گوشی‌های شبکه‌تان، سرور را این‌طور اجرا کنید:",
  },
  anyoneWithLink: {
    en: "Anyone with the link can take a free seat, or watch.",
    ar: "يستطيع كل من معه الرابط أن يجلس في مقعد شاغر أو أن يتفرّج.",
    fa: "هر کس پیوند را داشته باشد می‌تواند روی صندلی خالی بنشیند یا تماشا کند.",
  },
  standardRules: {
    en: "This table plays by the standard rules.",
    ar: "تلعب هذه الطاولة بالقواعد المعتادة.",
    fa: "این میز با قانون‌های معمول بازی می‌کند.",
  },
  rules: { en: "The rules", ar: "القواعد", fa: "قانون‌ها" },

  seats: { en: "Seats", ar: "المقاعد", fa: "صندلی‌ها" },
  team: { en: "Team {number}", ar: "الفريق {number}", fa: "تیم {number}" },
  sitHere: { en: "Sit here", ar: "اجلس هنا", fa: "اینجا بنشینید" },
  sitIn: {
    en: "Sit here: seat {number}",
    ar: "اجلس هنا: المقعد {number}",
    fa: "اینجا بنشینید: صندلی {number}",
  },
  freeSeat: { en: "Free", ar: "شاغر", fa: "خالی" },
  bot: { en: "A bot", ar: "الحاسوب", fa: "ربات" },
  botsFill: {
    en: "Bots play in the seats that stay free.",
    ar: "يلعب الحاسوب في المقاعد التي تبقى شاغرة.",
    fa: "در صندلی‌هایی که خالی بمانند ربات بازی می‌کند.",
  },
  nameFirst: { en: "Give your name first.", ar: "اكتب اسمك أولًا.", fa: "اول نام خود را بنویسید." },
  you: { en: "you", ar: "أنت", fa: "شما" },
  standUp: { en: "Stand up", ar: "اترك المقعد", fa: "بلند شدن" },
  freeSeatOf: {
    en: "Free the seat of {name}",
    ar: "أخلِ مقعد {name}",
    fa: "خالی کردن صندلی {name}",
  },
  watchers: { en: "Watching: {count}", ar: "المتفرّجون: {count}", fa: "تماشاگران: {count}" },
  youWatch: { en: "You are watching", ar: "أنت تتفرّج", fa: "شما تماشاگرید" },
  someoneMustSit: {
    en: "You can deal once somebody has taken a seat.",
    ar: "يمكنك التوزيع بعد أن يجلس أحد.",
    fa: "وقتی کسی بنشیند می‌توانید برگ‌ها را پخش کنید.",
  },
  dealAndWatch: {
    en: "Deal, and only watch",
    ar: "وزّع واكتفِ بالتفرّج",
    fa: "پخش برگ‌ها و فقط تماشا",
  },
  waitForHost: {
    en: "The match starts when the host deals.",
    ar: "تبدأ المباراة حين يوزّع المضيف الورق.",
    fa: "بازی وقتی شروع می‌شود که میزبان برگ‌ها را پخش کند.",
  },

  away: { en: "Away", ar: "غائب", fa: "غایب" },
  standIn: { en: "Bot plays", ar: "ينوب الحاسوب", fa: "ربات جانشین" },
  isAway: { en: "{name} is away.", ar: "انقطع اتصال {name}.", fa: "{name} غایب است." },
  letBotPlay: { en: "Let a bot stand in", ar: "دع الحاسوب ينوب", fa: "ربات جایش بازی کند" },
  connecting: {
    en: "Joining the table…",
    ar: "جارٍ الانضمام إلى الطاولة…",
    fa: "در حال پیوستن به میز…",
  },
  reconnecting: {
    en: "No connection. Trying again…",
    ar: "انقطع الاتصال. نحاول مجددًا…",
    fa: "اتصال قطع است. در حال تلاش دوباره…",
  },

  table: { en: "Table", ar: "الطاولة", fa: "میز" },
  endMatch: { en: "End the match", ar: "أنهِ المباراة", fa: "پایان دادن به بازی" },
  reallyEnd: {
    en: "End the match for everyone? It cannot be resumed.",
    ar: "هل تُنهي المباراة للجميع؟ لا يمكن استئنافها.",
    fa: "بازی برای همه تمام شود؟ نمی‌توان آن را ادامه داد.",
  },
  rematch: { en: "Rematch", ar: "مباراة أخرى", fa: "یک بازی دیگر" },
  wantsRematch: { en: "Wants a rematch", ar: "يريد مباراة أخرى", fa: "بازی دیگری می‌خواهد" },
  waitingFor: { en: "Waiting for {names}", ar: "بانتظار {names}", fa: "در انتظار {names}" },
  seatsAndRecord: { en: "Seats and record", ar: "المقاعد والسجل", fa: "صندلی‌ها و سابقه" },
  seeResult: { en: "See the result", ar: "اعرض النتيجة", fa: "دیدن نتیجه" },
  finished: { en: "The match is over.", ar: "انتهت المباراة.", fa: "بازی تمام شد." },
  ended_by_host: {
    en: "The host ended the match.",
    ar: "أنهى المضيف المباراة.",
    fa: "میزبان به بازی پایان داد.",
  },
  fault: {
    en: "The match was stopped by a mistake in the rules.",
    ar: "توقّفت المباراة بسبب خطأ في القواعد.",
    fa: "بازی به‌خاطر اشتباهی در قانون‌ها متوقف شد.",
  },
  too_costly: {
    en: "The match was stopped, because its rules took the server too long.",
    ar: "أُوقفت المباراة لأن قواعدها استغرقت من الخادم وقتًا طويلًا.",
    fa: "بازی متوقف شد، چون قانون‌هایش بیش از حد از سرور وقت گرفت.",
  },
  too_long: {
    en: "The match was stopped at the server's limit of moves.",
    ar: "أُوقفت المباراة عند حدّ الحركات الذي يسمح به الخادم.",
    fa: "بازی با رسیدن به سقف حرکت‌های سرور متوقف شد.",
  },

  matchNumber: { en: "Match {number}", ar: "المباراة {number}", fa: "بازی {number}" },
  fingerprint: { en: "The shuffle's fingerprint", ar: "بصمة الخلط", fa: "اثر انگشت بُر" },
  key: { en: "The shuffle's key", ar: "مفتاح الخلط", fa: "کلید بُر" },
  keyComesLater: {
    en: "A secret key fixed every deal before the first card. It is shown when the match ends, and must fit this fingerprint.",
    ar: "حدّد مفتاح سرّي كل التوزيعات قبل أول ورقة. يُكشف عند انتهاء المباراة، ويجب أن يطابق هذه البصمة.",
    fa: "یک کلید مخفی همهٔ دورها را پیش از اولین برگ تعیین کرده است. این کلید در پایان بازی نشان داده می‌شود و باید با این اثر انگشت بخواند.",
  },
  downloadRecord: { en: "Download the record", ar: "نزّل سجل المباراة", fa: "دانلود سابقهٔ بازی" },
  howToConfirm: {
    en: "With the record, this command confirms that the cards were fixed beforehand:",
    ar: "مع السجل، يتحقّق هذا الأمر من أن الأوراق حُدّدت مسبقًا:",
    fa: "با سابقهٔ بازی، این فرمان تأیید می‌کند که برگ‌ها از پیش تعیین شده بودند:",
  },
});
