// The options of the chosen rules, each with the control that suits its values.

import type { choose } from "../engine/messages";
import { capitalised } from "../i18n/language";
import type { TableRules } from "../rules/current";
import { Stepper } from "../ui/Stepper";
import { SuitText } from "../ui/SuitText";
import { t } from "./phrases";
import { type OptionValue, withOption } from "./ticks";

interface Props {
  options: readonly choose.OptionListing[];
  choice: TableRules["choice"];
  onChange: (choice: TableRules["choice"]) => void;
}

export function OptionList({ options, choice, onChange }: Props) {
  if (options.length === 0) return null;
  return (
    <section class="stack">
      <h2>{t("options")}</h2>
      <ul class="list">
        {options.map((option) => (
          <OptionRow
            key={option.name}
            option={option}
            setTo={choice.options[option.name]}
            onChange={(value) => onChange(withOption(option, value, choice))}
          />
        ))}
      </ul>
    </section>
  );
}

interface RowProps {
  option: choose.OptionListing;
  /** Undefined if the user has left it alone. */
  setTo: OptionValue | undefined;
  onChange: (value: OptionValue) => void;
}

function OptionRow(props: RowProps) {
  const { option, setTo } = props;
  // A label around a stepper would press its first button.
  const Row = option.numbers ? "div" : "label";
  return (
    <li class={setTo === undefined ? "option" : "option ticked"}>
      <Row class="list-row">
        <strong>{capitalised(option.label)}</strong>
        <OptionControl {...props} />
        {option.summary && (
          <small>
            <SuitText text={option.summary} />
          </small>
        )}
        {setTo !== undefined && <small>{t("usually", { value: option.default.words })}</small>}
      </Row>
    </li>
  );
}

function OptionControl({ option, setTo, onChange }: RowProps) {
  const value = setTo === undefined ? (option.default.items[0] ?? null) : setTo;
  if (option.numbers) {
    const label = capitalised(option.label);
    return <Stepper label={label} value={Number(value)} {...option.numbers} onChange={onChange} />;
  }
  if (option.default.type === "bool") {
    return <input type="checkbox" checked={value === true} onChange={() => onChange(!value)} />;
  }
  const values = option.choices.map(({ items }) => items[0] ?? null);
  return (
    <select
      value={values.indexOf(value)}
      onChange={(event) => onChange(values[Number(event.currentTarget.value)] ?? null)}
    >
      {option.choices.map(({ words }, index) => (
        <option key={words} value={index}>
          {words || "–"}
        </option>
      ))}
    </select>
  );
}
