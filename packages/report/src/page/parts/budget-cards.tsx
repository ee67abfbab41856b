import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { MEASURES } from "../model/budgets.ts";
import type { Report } from "../model/report.ts";
import { href } from "../model/route.ts";
import { Meter } from "./figures.tsx";

interface CardProps {
  title: string;
  value: number;
  limit: number | "none";
  note: string;
  link?: string;
}

function Card({ title, value, limit, note, link }: CardProps): VNode {
  return (
    <a class="card" href={link}>
      <span class="muted">{title}</span>
      <span>
        <strong>{formatNumber(value)}</strong> {limit === "none" ? "tokens" : `of ${formatNumber(limit)}`}
      </span>
      <Meter value={value} limit={limit === "none" ? value : limit} />
      <span class={limit !== "none" && value > limit ? "excess" : "muted"}>{note}</span>
    </a>
  );
}

export function BudgetCards({ report }: { report: Report }): VNode {
  const { atoms, budgets, indexTokens } = report;
  return (
    <section class="cards" aria-label="Budgets">
      <Card title="Root index" value={indexTokens} limit={budgets.index} note="what an agent reads first" />
      {MEASURES.map(({ name, title, level, covers }) => {
        const sizes = atoms
          .filter(covers)
          .map(({ tokens }) => tokens[level])
          .sort((a, b) => a - b);
        const largest = sizes.at(-1);
        if (largest === undefined) return null;
        const over = sizes.filter((size) => size > budgets[name]).length;
        const all = plural(sizes.length, name);
        const verdict = over > 0 ? `${formatNumber(over)} of ${all} over` : `${all}, none over`;
        // Summaries and cores are cut to fit, so their largest says little.
        const isCut = level !== "full";
        return (
          <Card
            key={name}
            title={title}
            value={isCut ? (sizes[sizes.length >> 1] ?? 0) : largest}
            limit={budgets[name]}
            note={isCut ? `the largest is ${formatNumber(largest)}` : verdict}
            link={href("atoms", { sort: level, role: isCut ? undefined : name })}
          />
        );
      })}
    </section>
  );
}
