// The choice of the app's language.

import { LANGUAGES, type Language, language, setLanguage } from "../i18n/language";
import { t } from "./phrases";

export function LanguageSelect() {
  return (
    <select
      aria-label={t("language")}
      value={language.value}
      onChange={(event) => setLanguage(event.currentTarget.value as Language)}
    >
      {Object.entries(LANGUAGES).map(([code, { name }]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}
