import type { VNode } from "preact";
import type { Report } from "../model/report.ts";
import { atomHref } from "../model/route.ts";

/** An atom of another pack has no page here. */
export function AtomLink({ report, id }: { report: Report; id: string }): VNode {
  const atom = report.byId.get(id);
  if (!atom) return <span title="In another pack">{id}</span>;
  return (
    <a href={atomHref(id)} title={id}>
      {atom.name}
    </a>
  );
}

export function Crumbs({ steps }: { steps: { name: string; href: string }[] }): VNode {
  return (
    <nav class="crumbs" aria-label="Breadcrumb">
      {steps.map(({ name, href }) => (
        <a key={href} href={href}>
          {name}
        </a>
      ))}
    </nav>
  );
}
