// A handbook's search field and its list of sections, which stay in view.

import { useState } from "preact/hooks";
import type { handbook } from "../engine/messages";
import { Icon } from "../ui/Icon";
import { t } from "./phrases";

interface Props {
  sections: readonly handbook.Section[];
  query: string;
  onSearch: (query: string) => void;
  onPick: (index: number) => void;
}

export function Contents({ sections, query, onSearch, onPick }: Props) {
  const [isOpen, setIsOpen] = useState(false); // With room beside the text, it is always shown.
  function pick(index: number) {
    setIsOpen(false);
    onPick(index);
  }
  return (
    <div class="book-tools no-print">
      <input
        type="search"
        aria-label={t("search")}
        placeholder={t("search")}
        value={query}
        onInput={(event) => onSearch(event.currentTarget.value)}
      />
      <button
        type="button"
        class="button"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <Icon name="list" />
        {t("contents")}
      </button>
      <nav class={isOpen ? "contents open" : "contents"} aria-label={t("contents")}>
        {sections.map(({ title, number }, index) => (
          <button key={title} type="button" onClick={() => pick(index)}>
            <span>{number}</span>
            {title}
          </button>
        ))}
      </nav>
    </div>
  );
}
