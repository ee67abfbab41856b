import { sum } from "@skillpress/model/collections";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { lineage } from "../model/report.ts";
import { atomHref, href } from "../model/route.ts";
import { atomShare, clusterShares } from "../model/shares.ts";
import { BudgetCards } from "../parts/budget-cards.tsx";
import { Excess, percent } from "../parts/figures.tsx";
import { Crumbs } from "../parts/navigation.tsx";
import { NotFound } from "../parts/not-found.tsx";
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

  if (query.id && !atom) return <NotFound what="atom" name={query.id} />;
  if (query.cluster && !cluster) return <NotFound what="cluster" name={query.cluster} />;

  // One cluster alone would be a chart of one tile.
  const tops = clusters.length === 1 ? clusters.flatMap(({ parts }) => parts()) : clusters;
  const parts = current?.parts() ?? tops;
  const shares = current && parts.length === 0 ? [current] : parts;
  const overview = { name: "All tokens", href: href("tokens") };
  const skip = Math.min(Math.max(Math.trunc(Number(query.skip)) || 0, 0), shares.length - 1);
  const without = (largest: number): string =>
    href("tokens", { id: query.id, cluster: query.cluster, skip: String(skip + largest) });

  if (skip > 0) {
    const smaller = shares.slice(skip);
    const tokens = sum(smaller, (share) => share.tokens);
    return (
      <>
        <Crumbs steps={[overview, ...trail]} />
        <h1>
          {formatNumber(smaller.length)} smaller{current && ` in ${current.name}`}
        </h1>
        <p class="lead">
          <b>{plural(tokens, "token")}</b>, {percent(tokens, total)} of the corpus.
        </p>
        <Treemap shares={smaller} without={without} />
        <ShareTable shares={smaller} total={tokens} />
      </>
    );
  }

  if (!current) {
    return (
      <>
        <h1>Where the tokens go</h1>
        <p class="lead">
          <b>{plural(total, "token")}</b> in {plural(report.atoms.length, "atom")} and{" "}
          {plural(clusters.length, "cluster")}, counted with {report.tokenizer}.
          {report.indexTokens < total && ` The root index is ${percent(report.indexTokens, total)} of that.`}
        </p>
        <BudgetCards report={report} />
        <Treemap shares={shares} without={without} />
        <ShareTable shares={shares} total={total} />
      </>
    );
  }

  return (
    <>
      <Crumbs steps={[overview, ...trail.slice(0, -1)]} />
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
      <Treemap shares={shares} without={without} />
      <ShareTable shares={shares} total={sum(shares, ({ tokens }) => tokens)} />
      {parts.some(({ role }) => role === "section") && (
        <p class="legend">Each section has a header of its own, so sections can add up to more than their file.</p>
      )}
    </>
  );
}
