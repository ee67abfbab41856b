import { sum } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { lineage } from "../model/report.ts";
import { atomHref, href } from "../model/route.ts";
import { atomShare, clusterShares } from "../model/shares.ts";
import { BudgetCards } from "../parts/budget-cards.tsx";
import { Excess, percent } from "../parts/figures.tsx";
import { Crumbs } from "../parts/navigation.tsx";
import { ShareTable } from "../parts/share-table.tsx";
import { Treemap } from "../parts/treemap.tsx";
import type { ViewProps } from "./props.ts";

export function TokensView({ report, query }: ViewProps): VNode {
  const clusters = useMemo(() => clusterShares(report), [report]);
  const total = sum(clusters, ({ tokens }) => tokens);
  const atom = report.byId.get(query.id ?? "");
  const line = atom ? lineage(report, atom) : [];
  const cluster = clusters.find(({ name }) => name === (line[0]?.domain ?? query.cluster));
  const trail = [...(cluster ? [cluster] : []), ...line.map((step) => atomShare(report, step))];
  const current = trail.at(-1);

  if (total === 0) {
    return (
      <>
        <h1>No atoms</h1>
        <p class="lead">
          This build compiled nothing. The <a href={href("diagnostics")}>diagnostics</a> say why.
        </p>
      </>
    );
  }

  if (!current) {
    // One cluster alone would be a chart of one tile.
    const shares = clusters.length === 1 ? clusters.flatMap(({ parts }) => parts()) : clusters;
    return (
      <>
        <h1>Where the tokens go</h1>
        <p class="lead">
          <b>{plural(total, "token")}</b> in {plural(report.atoms.length, "atom")} and{" "}
          {plural(clusters.length, "cluster")}, counted with {report.tokenizer}.
          {report.indexTokens < total && ` The root index is ${percent(report.indexTokens, total)} of that.`}
        </p>
        <BudgetCards report={report} />
        <Treemap shares={shares} />
        <ShareTable shares={shares} total={total} />
      </>
    );
  }

  const parts = current.parts();
  const shares = parts.length > 0 ? parts : [current];
  return (
    <>
      <Crumbs steps={[{ name: "All tokens", href: href("tokens") }, ...trail.slice(0, -1)]} />
      <h1>{current.name}</h1>
      <p class="lead">
        <b>{plural(current.tokens, "token")}</b>, {percent(current.tokens, total)} of the corpus.{" "}
        <Excess tokens={current.excess} of={current.role} />
      </p>
      {atom && (
        <p class="lead">
          <a href={atomHref(atom.id)}>See its projections and edges</a>
        </p>
      )}
      <Treemap shares={shares} />
      <ShareTable shares={shares} total={sum(shares, ({ tokens }) => tokens)} />
      {parts.some(({ role }) => role === "section") && (
        <p class="legend">Each section has a header of its own, so sections can add up to more than their file.</p>
      )}
    </>
  );
}
