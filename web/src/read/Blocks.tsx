// Draws the blocks of a handbook. All of their text stays text.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { handbook, read } from "../engine/messages";
import { SuitText } from "../ui/SuitText";
import { t } from "./phrases";
import { splitAtMatches } from "./search";

const PAGE_WIDTH_REM = 44;

/** The words that are being searched for. */
export const SearchTerms = createContext<readonly string[]>([]);

export function Words({ text }: { text: string }) {
  const stretches = splitAtMatches(text, useContext(SearchTerms)).map((stretch) => {
    const words = <SuitText text={stretch.text} />;
    return stretch.isMatch ? <mark>{words}</mark> : words;
  });
  return <>{stretches}</>;
}

export function Blocks({ section, book }: { section: handbook.Section; book: read.Book }) {
  const blocks = section.blocks.map((block) => {
    switch (block.kind) {
      case "clauses":
        return block.clauses.map((clause) => (
          <div class="clause">
            <span class="clause-number">{clause.number}</span>
            <div>
              <ClauseText clause={clause} book={book} />
            </div>
          </div>
        ));
      case "heading":
        return (
          <h3>
            <Words text={block.text} />
          </h3>
        );
      case "paragraph":
        return (
          <p>
            <Words text={block.text} />
          </p>
        );
      case "items":
        return (
          <ul>
            {block.items.map((item) => (
              <li>
                <Words text={item} />
              </li>
            ))}
          </ul>
        );
      case "table":
        return <Table table={block} />;
      default:
        return <Pictures pictures={block.pictures} />;
    }
  });
  return <>{blocks}</>;
}

function ClauseText({ clause, book }: { clause: handbook.Clause; book: read.Book }) {
  return (
    <>
      <span dir={clause.source ? "auto" : undefined}>
        <Words text={clause.text} />
      </span>
      {clause.is_variant && book.differences && (
        <span class="variant-mark" role="img" aria-label={t("changed")} title={t("changed")}>
          {"\u00a0★"}
        </span>
      )}
      {clause.source && (
        <>
          <p class="ruling">{book.labels.as_written}</p>
          <pre dir="ltr">{clause.source}</pre>
        </>
      )}
      {clause.ruling && (
        <p class="ruling">
          <b>{book.labels.ruling}:</b> <Words text={clause.ruling} />
        </p>
      )}
      {clause.exceptions.map((exception) => (
        <div class="exception">
          <b>{book.labels.exception}:</b> <ClauseText clause={exception} book={book} />
        </div>
      ))}
    </>
  );
}

function Table({ table }: { table: handbook.Table }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too.
    <div class="table-scroll" tabIndex={0}>
      <table class={table.style}>
        <thead>
          <tr>
            {table.head.map((cell) => (
              <th scope="col">
                <Words text={cell} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td>
                  <Words text={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Each is an image, in which no script can run. */
function Pictures({ pictures }: { pictures: readonly handbook.Picture[] }) {
  return (
    <div class="pictures">
      {pictures.map(({ svg, lines, width }) => (
        <figure style={{ flexBasis: `${width * PAGE_WIDTH_REM}rem` }}>
          <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={lines.join(" ")} />
          {lines.length === 1 && (
            <figcaption aria-hidden="true">
              <Words text={lines.join("")} />
            </figcaption>
          )}
        </figure>
      ))}
    </div>
  );
}
