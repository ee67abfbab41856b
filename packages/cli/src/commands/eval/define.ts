import { listWords } from "@skillpress/model/text";
import { METRIC_LABELS, type Metric, metricNamed } from "@skillpress/runtime/evaluate/metrics";
import { type Command, InvalidArgumentError } from "commander";
import { defineCommand } from "../define.ts";
import { budgetOption, dirOption, nonEmpty } from "../options.ts";

export interface Minimum {
  metric: Metric;
  minimum: number;
}

export function defineEval(program: Command): void {
  defineCommand(program, {
    name: "eval",
    summary: "Measure search and loading against your own labelled queries",
    examples: ["eval queries.jsonl", "eval queries.jsonl --min hit@1=0.8 --min served=0.7"],
    configure: (command) =>
      command
        .argument("<queries.jsonl>", 'a {"query", "relevant"} object on each line', nonEmpty)
        .option("--min <metric=value>", "exit 1 if a metric, such as hit@1 or served, is lower; repeatable", addMinimum)
        .addOption(budgetOption("1500"))
        .addOption(dirOption()),
    load: () => import("./run.ts"),
  });
}

function addMinimum(text: string, earlier: Minimum[] = []): Minimum[] {
  const [name = "", ...rest] = text.split("=");
  const metric = metricNamed(name.trim());
  if (!metric) throw new InvalidArgumentError(`The metric must be ${listWords(Object.values(METRIC_LABELS), "or")}.`);
  const value = rest.join("=").trim();
  if (!/^\d*\.?\d+$/.test(value) || Number(value) > 1) {
    throw new InvalidArgumentError(`Expected a value from 0 to 1, such as ${name}=0.8.`);
  }
  return [...earlier, { metric, minimum: Number(value) }];
}
