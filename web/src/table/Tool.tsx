// A small button with an icon above its label, for the row under the hand.

import { Icon, type IconName } from "../ui/Icon";

interface Props {
  icon: IconName;
  label: string;
  /** It keeps the focus while it is off, which a disabled button would lose. */
  isOff?: boolean;
  onClick: () => void;
}

export function Tool({ icon, label, isOff = false, onClick }: Props) {
  return (
    <button
      type="button"
      class="table-tool"
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
}
