import { groupBy } from "@skillpress/model/collections";
import type { Severity } from "@skillpress/model/diagnostic";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { go } from "../model/route.ts";
import { Choice } from "../parts/choice.tsx";
import { Findings } from "../parts/findings.tsx";
import type { ViewProps } from "./props.ts";

const SEVERITIES: Severity[] = ["error", "warning", "note"];

export function DiagnosticsView({ report, query }: ViewProps): VNode {
  const all = SEVERITIES.flatMap((each) => report.diagnostics.filter(({ severity }) => severity === each));
  const items = all.filter(
    ({ severity, rule }) => (query.severity ?? severity) === severity && (query.rule ?? rule) === rule,
  );
  const choice = (label: string, field: "severity" | "rule"): VNode => (
    <Choice
      label={label}
      value={query[field]}
      options={[
        ["", `Every ${field}`],
        ...[...groupBy(all, (found) => found[field])].map(
          ([value, group]) => [value, `${value} (${formatNumber(group.length)})`] as const,
        ),
      ]}
      onChoose={(chosen) => go("diagnostics", { ...query, [field]: chosen, page: undefined })}
    />
  );
  return (
    <>
      <h1>Diagnostics</h1>
      <p class="lead">
        {all.length > 0 ? "What the build found, worst first." : "The build found nothing wrong."} For every rule, run{" "}
        <code>skillpress check</code>.
      </p>
      {all.length > 0 && (
        <div class="filters">
          <output>{plural(items.length, "finding")}</output>
          {choice("Severity", "severity")}
          {choice("Rule", "rule")}
        </div>
      )}
      <Findings report={report} items={items} />
    </>
  );
}
