// Why the server did not do what was asked, in the user's language.

import type { friends } from "../engine/messages";
import { phrases } from "../i18n/phrases";

export type Reason = friends.Refused["reason"] | "offline";

export const reasonWords = phrases<Reason>({
  offline: {
    en: "The server cannot be reached. Check your connection.",
    ar: "تعذّر الوصول إلى الخادم. تحقّق من اتصالك.",
    fa: "سرور در دسترس نیست. اتصال خود را بررسی کنید.",
  },
  bad_message: {
    en: "The server did not understand this page. Load it again.",
    ar: "لم يفهم الخادم هذه الصفحة. أعد تحميلها.",
    fa: "سرور این صفحه را نفهمید. آن را دوباره بارگیری کنید.",
  },
  bad_name: {
    en: "A name needs from 1 to 20 letters.",
    ar: "يتكوّن الاسم من حرف واحد إلى 20 حرفًا.",
    fa: "نام باید ۱ تا ۲۰ حرف داشته باشد.",
  },
  bad_origin: {
    en: "The server was not set up for this address. Whoever runs it must give the address with --url.",
    ar: "لم يُضبط الخادم لهذا العنوان. على من يشغّله أن يحدّد العنوان بالخيار \u2066--url\u2069.",
    fa: "سرور برای این نشانی تنظیم نشده است. اداره‌کنندهٔ آن باید نشانی را با \u2066--url\u2069 بدهد.",
  },
  bad_rules: {
    en: "The server cannot play by these rules.",
    ar: "لا يستطيع الخادم اللعب بهذه القواعد.",
    fa: "سرور نمی‌تواند با این قانون‌ها بازی کند.",
  },
  busy: {
    en: "The server is full just now. Try again later.",
    ar: "الخادم ممتلئ الآن. حاول لاحقًا.",
    fa: "سرور اکنون پر است. بعداً دوباره تلاش کنید.",
  },
  late: {
    en: "The table has moved on.",
    ar: "تغيّر وضع الطاولة في هذه الأثناء.",
    fa: "وضع میز در این فاصله تغییر کرده است.",
  },
  name_taken: {
    en: "Somebody at this table has that name.",
    ar: "على هذه الطاولة شخص بهذا الاسم.",
    fa: "کسی سر این میز همین نام را دارد.",
  },
  no_table: {
    en: "There is no table at this link. A table is removed after a week without players.",
    ar: "لا توجد طاولة على هذا الرابط. تُحذف الطاولة بعد أسبوع دون لاعبين.",
    fa: "در این پیوند میزی نیست. میز پس از یک هفته بی‌بازیکن ماندن حذف می‌شود.",
  },
  not_allowed: {
    en: "You cannot do that at this table.",
    ar: "لا يمكنك فعل ذلك على هذه الطاولة.",
    fa: "سر این میز نمی‌توانید این کار را بکنید.",
  },
  not_saved: {
    en: "The server could not save that, so it was not done.",
    ar: "تعذّر على الخادم حفظ ذلك، فلم يُنفَّذ.",
    fa: "سرور نتوانست آن را ذخیره کند، پس انجام نشد.",
  },
  replaced: {
    en: "This table is open in too many of your tabs.",
    ar: "هذه الطاولة مفتوحة عندك في علامات تبويب كثيرة.",
    fa: "این میز در زبانه‌های زیادی از مرورگر شما باز است.",
  },
  seat_taken: {
    en: "Somebody has just taken that seat.",
    ar: "جلس أحدهم في هذا المقعد للتو.",
    fa: "کسی همین حالا روی آن صندلی نشست.",
  },
  silent: {
    en: "The connection went quiet.",
    ar: "توقّف الاتصال عن الاستجابة.",
    fa: "اتصال پاسخ نمی‌دهد.",
  },
  too_costly: {
    en: "These rules take too long for the server.",
    ar: "تستغرق هذه القواعد من الخادم وقتًا أطول مما يسمح به.",
    fa: "این قانون‌ها بیش از حد از سرور وقت می‌گیرند.",
  },
  too_fast: {
    en: "That was too much in a short time. Wait a little.",
    ar: "طلبات كثيرة في وقت قصير. انتظر قليلًا.",
    fa: "درخواست‌ها در زمان کوتاه زیاد بود. کمی صبر کنید.",
  },
  too_large: {
    en: "These rules are too large for the server.",
    ar: "هذه القواعد أكبر مما يقبله الخادم.",
    fa: "این قانون‌ها برای سرور بیش از حد بزرگ‌اند.",
  },
  too_many: {
    en: "Too many people are connected just now.",
    ar: "عدد المتصلين كبير جدًا الآن.",
    fa: "اکنون شمار افراد متصل بیش از حد است.",
  },
});

/** A request that was not carried out. Its message is the server's own, in English. */
export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    detail = "",
  ) {
    super(detail);
  }
}

export function describeRefusal(error: unknown): string {
  return reasonWords(error instanceof Refusal ? error.reason : "offline");
}
