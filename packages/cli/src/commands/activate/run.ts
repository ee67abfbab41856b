import { sum } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import { type ActivateOptions, type Activation, activate } from "@skillpress/runtime/activate/activate";
import { withLibrary } from "@skillpress/runtime/library/library";
import { pad, widest } from "../../print/layout.ts";
import { printMessage } from "../../print/message.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

export function run({ dir, json, request, workspace, runProbes }: ReaderOptions & ActivateOptions): ExitCode {
  const activation = withLibrary({ dir }, (build) => activate(build, { request, workspace, runProbes }));
  if (json) {
    printJson(activation);
    return 0;
  }
  process.stdout.write(listing(activation));
  for (const warning of activation.warnings) printMessage("warning", warning);
  return 0;
}

function listing({ load, pending }: Activation): string {
  const { bold, dim } = styleFor(process.stdout);
  const width = widest([...load, ...pending].map(({ id }) => id));
  const row = (state: string, { id, reason }: { id: string; reason: string }): string =>
    `${state.padEnd(9)}${pad(harmless(id), width)}  ${dim(harmless(reason))}\n`;
  const tokens = sum(load, (skill) => skill.tokens);
  return [
    ...load.map((skill) => row("load", skill)),
    ...pending.map((skill) => row("pending", skill)),
    `${bold(`${load.length} to load (${plural(tokens, "token")}), ${pending.length} pending`)}\n`,
  ].join("");
}
