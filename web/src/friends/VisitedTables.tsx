// The way back to the tables that this browser has been to.

import { formatDate } from "../i18n/language";
import { href } from "../shell/router";
import { deleteWithUndo } from "../storage/deleteWithUndo";
import { IconButton } from "../ui/Button";
import { common } from "../ui/phrases";
import { t } from "./phrases";
import { visits } from "./visits";

export function VisitedTables() {
  if (visits.items.value.length === 0) return null;
  return (
    <>
      <h2>{t("yourTables")}</h2>
      <ul class="list">
        {visits.items.value.map(({ id, updated, value: { title } }) => (
          <li key={id} class="kept-match">
            <a class="list-row grow" href={href("friends", id)}>
              <span>
                <strong>
                  <bdi>{title}</bdi>
                </strong>
                <small>{formatDate(updated)}</small>
              </span>
            </a>
            <IconButton
              icon="delete"
              label={common("deleteNamed", { name: title })}
              onClick={() => deleteWithUndo(visits, id, title)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
