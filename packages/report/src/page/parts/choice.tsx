import type { VNode } from "preact";

interface ChoiceProps {
  label: string;
  value: string | undefined;
  options: (readonly [value: string, text: string])[];
  onChoose: (value: string) => void;
}

export function Choice({ label, value = "", options, onChoose }: ChoiceProps): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
