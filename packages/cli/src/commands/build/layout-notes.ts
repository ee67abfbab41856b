import type { BuildOutcome } from "@skillpress/compiler/build";
import type { Layout } from "@skillpress/model/layout";
import type { Style } from "../../print/terminal.ts";

/** A line, if a build replaced one in the other layout. `before` is what its folder held. */
export function formatLayoutChange(
  { files, chosenLayout }: BuildOutcome,
  before: Layout | undefined,
  style: Style,
): string {
  const layout = chosenLayout ?? "prime";
  if (!files || !before || before === layout) return "";
  const advice = chosenLayout ? "" : `, the default. ${howToKeep(before)}`;
  return `  ${style.yellow(`The layout changed from ${before} to ${layout}${advice || "."}`)}\n`;
}

/** A line, if the next plain build would undo a layout. */
export function formatUnkeptLayout(layout: Layout, configured: Layout | undefined, style: Style): string {
  const plain = configured ?? "prime";
  if (layout === plain) return "";
  return `  ${style.dim(`A build without --layout writes the ${plain} layout. ${howToKeep(layout)}`)}\n`;
}

function howToKeep(layout: Layout): string {
  return `To keep it ${layout}, put \`layout: ${layout}\` in skillpress.yaml.`;
}
