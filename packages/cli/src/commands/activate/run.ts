import { sum } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import { type ActivateOptions, type Activation, activate } from "@skillpress/runtime/activate/activate";
import { Library } from "@skillpress/runtime/library/library";
import { printMessage } from "../../print/message.ts";
import { displayWidth, harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions, ActivateOptions {
  dir: string;
}

export function run({ dir, json, request, workspace, runProbes }: Options): ExitCode {
  const activation = activate(new Library(dir), { request, workspace, runProbes });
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
  const width = [...load, ...pending].reduce((widest, { id }) => Math.max(widest, displayWidth(id)), 0);
  const row = (state: string, { id, reason }: { id: string; reason: string }): string =>
    `${state.padEnd(9)}${harmless(id)}${" ".repeat(width - displayWidth(id))}  ${dim(harmless(reason))}\n`;
  const tokens = sum(load, (skill) => skill.tokens);
  return [
    ...load.map((skill) => row("load", skill)),
    ...pending.map((skill) => row("pending", skill)),
    `${bold(`${load.length} to load (${plural(tokens, "token")}), ${pending.length} pending`)}\n`,
  ].join("");
}
