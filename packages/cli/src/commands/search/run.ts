import { buffer } from "node:stream/consumers";
import { decodeText } from "@skillpress/model/decode";
import { plural } from "@skillpress/model/text";
import { withLibrary } from "@skillpress/runtime/library/library";
import { type SearchOptions, type SearchResult, search } from "@skillpress/runtime/search/search";
import { domainHooks, type HookOptions } from "../../plugins/domain-hooks.ts";
import { printMessage } from "../../print/message.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

const MAX_DESCRIPTION = 200;

export async function run(
  { json, ...options }: ReaderOptions & HookOptions & SearchOptions,
  words: string[],
): Promise<ExitCode> {
  const hooks = await domainHooks(options);
  const typed = words.join(" ");
  const query = typed === "-" ? decodeText(await buffer(process.stdin)).text : typed;
  const found = withLibrary({ dir: options.dir, hooks }, (build) => search(build, query, options));
  if (json) printJson(found);
  else {
    process.stdout.write(found.results.map(formatResult).join("\n"));
    if (found.results.length === 0) process.stderr.write("Nothing matches.\n");
    for (const warning of found.warnings) printMessage("warning", warning);
  }
  return 0;
}

function formatResult({ id, kind, role, description, tokens, level, score, matched }: SearchResult): string {
  const { bold, dim } = styleFor(process.stdout);
  const facts = `${role === "atom" ? kind : role}, ${plural(tokens, "token")} at ${level}, score ${score}`;
  const brief =
    description.length > MAX_DESCRIPTION
      ? `${description.slice(0, MAX_DESCRIPTION).replace(/ \S*$/, "")}…`
      : description;
  const why = matched.map(({ term, fields }) => `${term} (${fields[0]})`).join(", ") || "one of its references";
  return `${bold(harmless(id))}  ${dim(facts)}\n  ${harmless(brief)}\n  ${dim(`matched ${harmless(why)}`)}\n`;
}
