import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";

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

export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 0.1 ? "<0.1%" : `${share.toFixed(share < 10 ? 1 : 0)}%`;
}
