import { readFileSync, statSync } from "node:fs";
import { SkillpressError } from "@skillpress/model/error";
import { pathNotFound } from "@skillpress/model/named-path";
import { onLatestBuild } from "@skillpress/model/on-latest-build";
import { formatNumber, plural, truncate } from "@skillpress/model/text";
import { Build } from "@skillpress/runtime/build";
import { readCases } from "@skillpress/runtime/evaluate/cases";
import { type Evaluation, evaluate, type Miss } from "@skillpress/runtime/evaluate/evaluate";
import { DEPTH, METRIC_LABELS, METRICS, type Metric } from "@skillpress/runtime/evaluate/metrics";
import type { Budget } from "@skillpress/runtime/resolve/budgets";
import { domainHooks, type HookOptions } from "../../plugins/domain-hooks.ts";
import { printMessage } from "../../print/message.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";
import type { Minimum } from "./minimum.ts";

interface Options extends ReaderOptions, HookOptions {
  min?: Minimum[];
  budget?: Budget;
}

const MAX_QUERY_SHOWN = 100;

export async function run(options: Options, file: string): Promise<ExitCode> {
  const { dir, json, budget, min = [] } = options;
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw pathNotFound(`There is no file at ${file}.`, 'Name a file with a {"query", "relevant"} object on each line.');
  }
  const [hooks, bytes] = [await domainHooks(options), readFileSync(file)];
  const evaluation = onLatestBuild(() => evaluate(new Build(dir, hooks), readCases(bytes, file), budget));
  const failed = min
    .map(({ metric, minimum }) => ({
      metric,
      minimum,
      value: evaluation.metrics[metric] ?? refuseUnmeasured(metric, file),
    }))
    .filter(({ minimum, value }) => value < minimum);
  if (json) printJson({ ok: failed.length === 0, ...evaluation, failed });
  else
    process.stdout.write([...evaluation.misses.map((miss) => formatMiss(miss, file)), summary(evaluation)].join("\n"));
  for (const { metric, minimum, value } of failed) {
    printMessage("error", `${METRIC_LABELS[metric]} is ${value}, below the minimum of ${minimum}.`);
  }
  return failed.length === 0 ? 0 : 1;
}

/** A gate on nothing would always pass. */
function refuseUnmeasured(metric: Metric, file: string): never {
  const lacking = metric === "no_answer_flagged" ? '"relevant": null' : '"needles"';
  throw new SkillpressError(
    "invalid-queries",
    `--min ${metric} has nothing to measure: no line of ${file} has ${lacking}.`,
    {
      hint: `Add ${lacking} to a query, or leave out this minimum.`,
    },
  );
}

function formatMiss({ query, line, rank, missing, top, unserved }: Miss, file: string): string {
  const lines = [
    `${file}:${line}: ${truncate(query, MAX_QUERY_SHOWN)}`,
    ...(rank !== null && rank > 1 ? [`  first relevant result: number ${rank}`] : []),
    ...(missing.length > 0 ? [`  not in the first ${DEPTH}: ${missing.join(", ")}`] : []),
    ...(rank === 1 && missing.length === 0 ? [] : [`  found: ${top.join(", ") || "nothing"}`]),
    ...(unserved ? [`  not served: ${unserved.message}`] : []),
  ];
  return `${lines.map(harmless).join("\n")}\n`;
}

function summary({ queries, metrics, misses }: Evaluation): string {
  const { bold } = styleFor(process.stdout);
  const row = (label: string, value: string): string => `  ${label.padEnd(19)}${value}`;
  const { tokens_printed = 0, whole_file_served = 0, whole_file_tokens = 0 } = metrics;
  const against = ` on ${formatNumber(tokens_printed)} tokens, against ${whole_file_served.toFixed(4)} on ${formatNumber(whole_file_tokens)} for the best skill's whole file`;
  return [
    bold(`${plural(queries, "query", "queries")}, ${plural(misses.length, "miss", "misses")}`),
    ...METRICS.flatMap((metric) => {
      const value = metrics[metric]?.toFixed(4);
      return value ? row(METRIC_LABELS[metric], metric === "served" ? value + against : value) : [];
    }),
    `${row("Tokens loaded", formatNumber(metrics.tokens_loaded))} per query\n`,
  ].join("\n");
}
