import { pad, widest } from "../../print/layout.ts";
import { harmless, type Style } from "../../print/terminal.ts";
import type { Plan } from "./plan.ts";

const DONE = { created: "created", updated: "updated", kept: "kept   " };
const PLANNED = { created: "create", updated: "update", kept: "keep  " };

/** `folder` is the root as seen from the working folder. */
export function formatPlan(plan: Plan, { dryRun, folder }: { dryRun: boolean; folder: string }, style: Style): string {
  const { name, changes, warnings, next } = plan;
  const where = folder && ` in ${harmless(folder)}`;
  const isUnchanged = changes.every(({ state }) => state === "kept");
  let headline = `${style.green("✓")} Set up ${name}${where}.`;
  if (isUnchanged) headline = `${style.green("✓")} ${name} is already set up${where}. Nothing changed.`;
  else if (dryRun) headline = `Dry run: nothing was written. To set up ${name}${where}, init would:`;

  const files = columns(
    changes.map(({ path, state, detail }) => [`${(dryRun ? PLANNED : DONE)[state]}  ${path}`, detail]),
    style,
  );
  const steps = columns(
    next.map(({ command, reason }) => [command, `# ${reason}`]),
    style,
  );
  const blocks = [
    `${headline}\n${files}`,
    warnings.map(({ message }) => `${style.yellow("warning")}: ${harmless(message)}`).join("\n"),
    dryRun ? "" : `${style.bold(`Next${where && `,${where}`}:`)}\n${steps}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function columns(rows: [string, string][], style: Style): string {
  const width = widest(rows.map(([left]) => left));
  return rows.map(([left, right]) => `  ${pad(harmless(left), width)}  ${style.dim(harmless(right))}`).join("\n");
}
