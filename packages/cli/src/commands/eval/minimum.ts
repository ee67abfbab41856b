import { listWords } from "@skillpress/model/text";
import { METRIC_LABELS, type Metric, metricNamed } from "@skillpress/runtime/evaluate/metrics";
import { InvalidArgumentError } from "commander";

export interface Minimum {
  metric: Metric;
  minimum: number;
}

/** Reads one `--min metric=value`. */
export function addMinimum(text: string, earlier: Minimum[] = []): Minimum[] {
  const [name = "", ...rest] = text.split("=");
  const metric = metricNamed(name.trim());
  if (!metric) throw new InvalidArgumentError(`The metric must be ${listWords(Object.values(METRIC_LABELS), "or")}.`);
  const value = rest.join("=").trim();
  if (!/^\d*\.?\d+$/.test(value) || Number(value) > 1) {
    throw new InvalidArgumentError(`Expected a value from 0 to 1, such as ${name}=0.8.`);
  }
  return [...earlier, { metric, minimum: Number(value) }];
}
