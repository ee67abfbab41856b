import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";
import type { Report } from "../model/report.ts";
import { atomHref } from "../model/route.ts";

export function RoleTag({ name }: { name: string }): VNode {
  return <span class={`tag ${name}`}>{name === "atom" ? "typed atom" : name}</span>;
}

/** `of` is a role, given where the figure beside it counts a skill's documents too, which the budget does not. */
export function Excess({ tokens, of }: { tokens: number; of?: string }): VNode | null {
  const subject = of === "skill" ? "SKILL.md is " : "";
  return tokens > 0 ? <span class="excess">{`${subject}${formatNumber(tokens)} over budget`}</span> : null;
}

/** Beyond its limit, the part that does not fit is marked. */
export function Meter({ value, limit }: { value: number; limit: number }): VNode {
  const scale = Math.max(value, limit, 1);
  return (
    <span class={value > limit ? "meter over" : "meter"} aria-hidden="true">
      <span style={{ width: `${(100 * Math.min(value, limit)) / scale}%` }} />
    </span>
  );
}

/** An atom of another pack has no page here. */
export function AtomLink({ report, id }: { report: Report; id: string }): VNode {
  const atom = report.byId.get(id);
  if (!atom) return <span title="In another pack">{id}</span>;
  return (
    <a href={atomHref(id)} title={id}>
      {atom.name}
    </a>
  );
}

export function Crumbs({ steps }: { steps: { name: string; href: string }[] }): VNode {
  return (
    <nav class="crumbs" aria-label="Breadcrumb">
      {steps.map(({ name, href }) => (
        <a key={href} href={href}>
          {name}
        </a>
      ))}
    </nav>
  );
}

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

export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 0.1 ? "<0.1%" : `${share.toFixed(share < 10 ? 1 : 0)}%`;
}
