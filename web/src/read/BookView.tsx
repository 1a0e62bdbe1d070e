// The handbook, table card or blank sheet of some rules. A handbook has contents and search.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { handbook, RulesChoice, read } from "../engine/messages";
import { useReply } from "../engine/useReply";
import { language } from "../i18n/language";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { Blocks, SearchTerms, Words } from "./Blocks";
import { Contents } from "./Contents";
import { t } from "./phrases";
import { matchingPart, searchTerms } from "./search";
import "./book.css";

const HEIGHT_OF_TOOLS_PX = 60;

export type Layout = read.Book["layout"];

/** `title` is what the user calls the rules. It is printed above the document's own title. */
export function BookView(props: { rules: RulesChoice; layout: Layout; title?: string }) {
  const { rules, layout, title } = props;
  const { reply, error, isPending } = useReply(
    { kind: "read.open", rules, layout, language: language.value },
    "read.book",
  );
  if (error) return <ErrorMessage error={error} />;
  if (reply?.layout !== layout) return <Loading label={t("writing")} />;
  return (
    <div class="book-view" aria-busy={isPending}>
      <Book key={layout} book={reply} title={title} />
    </div>
  );
}

function Book({ book, title }: { book: read.Book; title?: string }) {
  const [query, setQuery] = useState("");
  const article = useRef<HTMLElement>(null);
  const terms = searchTerms(query);
  const sections = book.sections.flatMap((section) => matchingPart(section, terms) ?? []);

  // What is found starts at the top, which may be far above.
  useLayoutEffect(() => {
    const top = article.current?.getBoundingClientRect().top ?? 0;
    if (query && top < HEIGHT_OF_TOOLS_PX) article.current?.scrollIntoView();
  }, [query]);

  function goTo(index: number) {
    const heading = article.current?.querySelectorAll<HTMLElement>(":scope > div > section")[index];
    heading?.focus({ preventScroll: true });
    heading?.scrollIntoView();
  }

  return (
    <div class={`book ${book.layout}`}>
      {book.layout === "handbook" && (
        <Contents sections={sections} query={query} onSearch={setQuery} onPick={goTo} />
      )}
      <SearchTerms.Provider value={terms}>
        <article ref={article} style={{ "--card-type-size": `${cardTypeSize(book)}pt` }}>
          <p class="muted no-print search-count" role="status">
            {terms.length > 0 &&
              t(sections.length ? "found" : "notFound", { count: sections.length })}
          </p>
          {terms.length === 0 && <Opening book={book} title={title} />}
          <div class="sections">
            {sections.map((section) => (
              <BookSection key={section.title} section={section} book={book} />
            ))}
          </div>
        </article>
      </SearchTerms.Provider>
    </div>
  );
}

/** A longer card is printed in smaller type, so that it stays on one page. */
function cardTypeSize(book: read.Book): number {
  return Math.min(10.5, 590 / Math.sqrt(book.length + 1));
}

function Opening({ book, title }: { book: read.Book; title?: string }) {
  return (
    <header>
      <p class="printed-title">{title ? `${title} · ${book.title}` : book.title}</p>
      {book.summary && (
        <p class="book-summary">
          <Words text={book.summary} />
        </p>
      )}
      {book.differences && (
        <div class="callout warning differences">
          <h2>{book.differences.title}</h2>
          <Blocks section={book.differences} book={book} />
        </div>
      )}
    </header>
  );
}

function BookSection({ section, book }: { section: handbook.Section; book: read.Book }) {
  return (
    <section class={section.number ? undefined : "unnumbered"} tabIndex={-1}>
      {section.title && (
        <h2>
          {section.number && `${section.number}. `}
          <Words text={section.title} />
        </h2>
      )}
      <Blocks section={section} book={book} />
    </section>
  );
}
