// Buttons.

import type { ComponentChildren } from "preact";
import { readTextFile, type TextFile } from "../storage/files";
import { Icon, type IconName } from "./Icon";

interface ButtonProps {
  onClick?: () => void;
  icon?: IconName;
  look?: "primary" | "quiet";
  type?: "button" | "submit";
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, icon, look, type = "button", disabled, children }: ButtonProps) {
  return (
    <button type={type} class={`button ${look ?? ""}`} disabled={disabled} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only an icon. `label` is its name for a screen reader and its tooltip. */
export function IconButton(props: {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** Lets the user pick a text file. It names no types, since iOS greys out those it does not know. */
export function OpenFileButton(props: { onOpen: (file: TextFile) => void; children: string }) {
  async function open(input: HTMLInputElement) {
    const [picked] = input.files ?? [];
    const file = picked && (await readTextFile(picked));
    input.value = "";
    if (file) props.onOpen(file);
  }
  return (
    <label class="button">
      <Icon name="open" />
      {props.children}
      <input type="file" class="visually-hidden" onChange={(event) => open(event.currentTarget)} />
    </label>
  );
}
