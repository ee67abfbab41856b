import { formatNumber, plural } from "@skillpress/model/text";
import { withLibrary } from "@skillpress/runtime/library/library";
import { type Resolution, type ResolveRequest, resolve } from "@skillpress/runtime/resolve/resolve";
import { resolutionText } from "@skillpress/runtime/resolve/text";
import { domainHooks, type HookOptions } from "../../plugins/domain-hooks.ts";
import { printMessage } from "../../print/message.ts";
import { harmless, printCorpusText, printJson, styleFor } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

interface Options extends ReaderOptions, HookOptions, Omit<ResolveRequest, "ids"> {
  print?: boolean;
}

export async function run(options: Options, ids: string[]): Promise<ExitCode> {
  const { dir, json, print, query, within, pins, level, budget, intent } = options;
  const resolution = withLibrary({ dir, hooks: await domainHooks(options) }, (build) => {
    const resolved = resolve(build, { ids, query, within, pins, level, budget, intent });
    return { ...resolved, ...(print && { text: resolutionText(build, resolved) }) };
  });
  if (json) {
    printJson(resolution);
    return 0;
  }
  if (resolution.text !== undefined) printCorpusText(resolution.text);
  else process.stdout.write(listing(resolution));
  for (const warning of resolution.warnings) printMessage("warning", warning);
  return 0;
}

function listing({ atoms, excluded, more, total_tokens, intent = {} }: Resolution): string {
  const { bold, dim } = styleFor(process.stdout);
  const entry = (head: string, id: string, reason: string): string =>
    `${head.padEnd(14)}  ${harmless(id)}  ${dim(`(${harmless(reason)})`)}\n`;
  return [
    ...Object.entries(intent).map((fact) => `${"intent".padEnd(14)}  ${harmless(fact.join("="))}\n`),
    ...atoms.map(({ id, level, tokens, reason }) =>
      entry(level.padEnd(7) + formatNumber(tokens).padStart(7), id, reason),
    ),
    ...excluded.map(({ id, reason }) => entry("left out", id, reason)),
    ...more.map(({ id, summary, tokens }) => entry(`more${formatNumber(tokens).padStart(10)}`, id, summary)),
    `${bold(`${plural(atoms.length, "atom")}, ${plural(total_tokens, "token")}`)}\n`,
  ].join("");
}
