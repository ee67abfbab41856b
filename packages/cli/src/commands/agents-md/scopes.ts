import { listScopes, type Scope } from "@skillpress/guidance/evidence/scopes";
import { pad, widest } from "../../print/layout.ts";
import { printMessage } from "../../print/message.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

export function run({ json }: CommonOptions, root: string): ExitCode {
  const { scopes, problems } = listScopes(root);
  if (json) printJson({ scopes, problems });
  else {
    const width = widest(scopes.map(({ path }) => path));
    process.stdout.write(scopes.map((scope) => describe(scope, width)).join(""));
    for (const { path, message } of problems) printMessage("warning", `${path}: ${message}`);
  }
  return 0;
}

function describe({ path, parent, exists, reason }: Scope, width: number): string {
  const style = styleFor(process.stdout);
  const label = exists ? style.green("exists   ") : style.yellow("suggested");
  const inherits = parent ? style.dim(` (parent: ${harmless(parent)})`) : "";
  return `${label}  ${pad(harmless(path), width)}  ${reason}${inherits}\n`;
}
