import type { VNode } from "preact";

/** A label that `wrapLabel` has broken. */
export function Lines({ lines }: { lines: string[] }): VNode {
  return (
    <>
      {lines.map((line, index) => (
        <span key={index} class="label-line">
          {line}
        </span>
      ))}
    </>
  );
}
