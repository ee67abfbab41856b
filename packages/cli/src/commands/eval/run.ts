import { readFileSync, statSync } from "node:fs";
import { SkillpressError } from "@skillpress/model/error";
import { formatNumber, plural } from "@skillpress/model/text";
import { Build } from "@skillpress/runtime/build";
import { readCases } from "@skillpress/runtime/evaluate/cases";
import { type Evaluation, evaluate, type Miss } from "@skillpress/runtime/evaluate/evaluate";
import { DEPTH, METRIC_LABELS, METRICS } from "@skillpress/runtime/evaluate/metrics";
import { printMessage } from "../../print/message.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import type { Minimum } from "./define.ts";

interface Options extends CommonOptions {
  min?: Minimum[];
  dir: string;
}

const MAX_QUERY_SHOWN = 100;

export function run({ dir, json, min = [] }: Options, file: string): ExitCode {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new SkillpressError("path-not-found", `There is no file at ${file}.`, {
      hint: 'Name a file with a {"query", "relevant"} object on each line.',
      exitCode: 2,
    });
  }
  const evaluation = evaluate(new Build(dir), readCases(readFileSync(file), file));
  const failed = min
    .map(({ metric, minimum }) => ({ metric, minimum, value: evaluation.metrics[metric] }))
    .filter(({ minimum, value }) => value < minimum);
  if (json) printJson({ ok: failed.length === 0, ...evaluation, failed });
  else
    process.stdout.write([...evaluation.misses.map((miss) => formatMiss(miss, file)), summary(evaluation)].join("\n"));
  for (const { metric, minimum, value } of failed) {
    printMessage("error", `${METRIC_LABELS[metric]} is ${value}, below the minimum of ${minimum}.`);
  }
  return failed.length === 0 ? 0 : 1;
}

function formatMiss({ query, line, rank, missing, top }: Miss, file: string): string {
  const characters = [...query];
  const shown = characters.length > MAX_QUERY_SHOWN ? `${characters.slice(0, MAX_QUERY_SHOWN).join("")}…` : query;
  const lines = [
    `${file}:${line}: ${shown}`,
    ...(rank !== null && rank > 1 ? [`  first relevant result: number ${rank}`] : []),
    ...(missing.length > 0 ? [`  not in the first ${DEPTH}: ${missing.join(", ")}`] : []),
    `  found: ${top.join(", ") || "nothing"}`,
  ];
  return `${lines.map(harmless).join("\n")}\n`;
}

function summary({ queries, metrics, misses }: Evaluation): string {
  const { bold } = styleFor(process.stdout);
  return [
    bold(`${plural(queries, "query", "queries")}, ${plural(misses.length, "miss", "misses")}`),
    ...METRICS.map((metric) => `  ${METRIC_LABELS[metric].padEnd(15)}${metrics[metric].toFixed(4)}`),
    `  ${"Tokens loaded".padEnd(15)}${formatNumber(metrics.tokens_loaded)} per query\n`,
  ].join("\n");
}
