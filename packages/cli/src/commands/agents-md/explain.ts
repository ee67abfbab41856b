import { type ExplainedRule, type Explanation, explain } from "@skillpress/guidance/agents-md/explain";
import { openWorkspace } from "@skillpress/guidance/agents-md/workspace";
import { groupBy } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import { harmless, printJson, type Style, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

export async function run({ json, scope }: CommonOptions & { scope?: string }, root: string): Promise<ExitCode> {
  const explanation = explain(await openWorkspace(root), scope);
  if (json) printJson(explanation);
  else process.stdout.write(`${format(explanation, styleFor(process.stdout)).join("\n")}\n`);
  return 0;
}

function format({ path, files, rules, total_tokens }: Explanation, style: Style): string[] {
  if (files.length === 0) return [`No AGENTS.md applies to ${harmless(path)}.`];
  const byOwner = groupBy(rules, ({ owner }) => owner);
  const blocks = files.flatMap(({ file, managed, tokens, reference }) => {
    const facts = [
      managed ? "managed" : "unmanaged",
      plural(tokens, "token"),
      ...(reference ? [`more in ${reference}`] : []),
    ];
    const sections = [...groupBy(byOwner.get(file) ?? [], ({ section }) => section)].flatMap(([section, members]) => [
      ...(section ? [`  ${style.cyan(harmless(section))}`] : []),
      ...members.flatMap((rule) => formatRule(rule, style)),
    ]);
    return [`${style.bold(harmless(file))} ${style.dim(harmless(`(${facts.join(", ")})`))}`, ...sections, ""];
  });
  const totals = `${plural(rules.length, "rule")} from ${plural(files.length, "file")}, ${plural(total_tokens, "token")}`;
  return [...blocks, `For ${harmless(path)}: ${totals}.`];
}

function formatRule({ line, text, repeated_in, conflicts_with }: ExplainedRule, style: Style): string[] {
  const remark = (words: string, place: { file: string; line: number }): string =>
    `        ${style.yellow(`${words} ${harmless(place.file)}:${place.line}`)}`;
  return [
    `  ${style.dim(String(line).padStart(4))}  ${harmless(text)}`,
    ...repeated_in.map((place) => remark("repeated in", place)),
    ...conflicts_with.map((place) => remark("needs review: conflicts with", place)),
  ];
}
