// What concerns a sheet as a whole: its names, label and date, printing it, and its files.

import { useState } from "preact/hooks";
import type { score } from "../engine/messages";
import { navigate } from "../shell/router";
import { deleteWithUndo } from "../storage/deleteWithUndo";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { describeError } from "../ui/ErrorMessage";
import { Icon, type IconName } from "../ui/Icon";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import type { OpenSheet } from "./openSheet";
import { DetailsError, namesOrDefaults, PlayerFields, type SheetDetails } from "./PlayerFields";
import { t } from "./phrases";
import { exportSheet, type SheetFormat } from "./sheetFiles";
import { type StoredSheet, sheetName, sheets } from "./sheets";

interface SheetMenuProps {
  id: string;
  stored: StoredSheet;
  sheet: OpenSheet;
  onClose: () => void;
}

export function SheetMenu({ id, stored, sheet, onClose }: SheetMenuProps) {
  const [isEditing, setIsEditing] = useState(false);
  const state = sheet.state.value;
  if (isEditing && state) {
    return (
      <Dialog title={t("editDetails")} onClose={onClose}>
        <DetailsForm state={state} sheet={sheet} onDone={onClose} />
      </Dialog>
    );
  }
  const download = (format: SheetFormat) => () =>
    exportSheet(stored, sheet, format).then(onClose, (error) => notify(describeError(error)));
  function remove() {
    navigate("score");
    deleteWithUndo(sheets, id, sheetName(stored));
  }
  return (
    <Dialog title={t("sheetMenu")} onClose={onClose}>
      <ul class="list">
        {state && <Item icon="write" label={t("editDetails")} onClick={() => setIsEditing(true)} />}
        {state && <Item icon="print" label={common("print")} onClick={() => print()} />}
        <Item
          icon="download"
          label={t("asJson")}
          help={t("asJsonHelp")}
          onClick={download("json")}
        />
        {state && <Item icon="download" label={t("asCsv")} onClick={download("csv")} />}
        {state && <Item icon="download" label={t("asHtml")} onClick={download("html")} />}
        <Item icon="delete" label={common("delete")} onClick={remove} />
      </ul>
    </Dialog>
  );
}

function Item(props: { icon: IconName; label: string; help?: string; onClick: () => void }) {
  return (
    <li>
      <button type="button" class="list-row" onClick={props.onClick}>
        <Icon name={props.icon} />
        <span>
          <strong>{props.label}</strong>
          {props.help && <small>{props.help}</small>}
        </span>
      </button>
    </li>
  );
}

function DetailsForm(props: { state: score.ScoreState; sheet: OpenSheet; onDone: () => void }) {
  const { state, sheet } = props;
  const [details, setDetails] = useState<SheetDetails>({
    names: state.names,
    label: state.sheet?.label ?? "",
    date: state.sheet?.date ?? "",
  });
  const [error, setError] = useState<unknown>(null);

  async function save(event: Event) {
    event.preventDefault();
    try {
      await sheet.take({
        kind: "score.names",
        names: namesOrDefaults(details.names, state.seating),
      });
      await sheet.take({ kind: "score.details", label: details.label.trim(), date: details.date });
      props.onDone();
    } catch (failure) {
      setError(failure);
    }
  }

  return (
    <form class="stack" onSubmit={save}>
      <PlayerFields seating={state.seating} details={details} onChange={setDetails} />
      <DetailsError error={error} />
      <Button type="submit" look="primary">
        {common("save")}
      </Button>
    </form>
  );
}
