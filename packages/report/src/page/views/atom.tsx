import { sum } from "@skillpress/model/collections";
import { formatNumber } from "@skillpress/model/text";
import type { VNode } from "preact";
import { LINES_AROUND } from "../../html/data.ts";
import { contractLinks, type Link, strongestFirst } from "../model/links.ts";
import { neighbourhood } from "../model/neighbourhood.ts";
import { diagnosticsOf, lineage, type Report } from "../model/report.ts";
import { atomHref, href } from "../model/route.ts";
import { atomShare } from "../model/shares.ts";
import { EdgeGraph } from "../parts/edge-graph.tsx";
import { Findings } from "../parts/findings.tsx";
import { AtomLink, Crumbs } from "../parts/navigation.tsx";
import { NotFound } from "../parts/not-found.tsx";
import { Paged } from "../parts/paged.tsx";
import { ProjectionPanes } from "../parts/projections.tsx";
import { Quote } from "../parts/quote.tsx";
import { RoleTag } from "../parts/role-tag.tsx";
import { ShareTable } from "../parts/share-table.tsx";
import type { ViewProps } from "./props.ts";

interface ListProps {
  report: Report;
  title: string;
  /** What the address calls its page. */
  name: string;
  links: Link[];
  end: "from" | "to";
}

function Evidence({ link: { when, evidence } }: { link: Link }): VNode | null {
  if (!when && !evidence) return null;
  return (
    <p class="evidence">
      {when && <b>When {when}</b>}
      {evidence && <q>{evidence.text}</q>}
      {evidence && (
        <span>
          Inferred from {evidence.file}:{evidence.line}
        </span>
      )}
    </p>
  );
}

/** Reads from the other atom to this one. A clause such as "when x" is no verb, so an arrow carries the sense. */
function Incoming({ report, link }: { report: Report; link: Link }): VNode {
  return (
    <p class="incoming">
      <AtomLink report={report} id={link.from} /> <span class={`verb ${link.force}`}>{link.label} → this</span>
    </p>
  );
}

function LinkList({ report, title, name, links, end }: ListProps): VNode {
  return (
    <section aria-label={title}>
      <h3>
        {title} <span class="muted">{links.length > 0 ? formatNumber(links.length) : "none"}</span>
      </h3>
      <Paged items={strongestFirst(links)} size={10} name={name}>
        {(shown) => (
          <ul class="links">
            {shown.map((link, index) => (
              <li key={index}>
                {end === "from" ? (
                  <Incoming report={report} link={link} />
                ) : (
                  <>
                    <span class={`verb ${link.force}`}>{link.label}</span> <AtomLink report={report} id={link.to} />
                  </>
                )}
                <Evidence link={link} />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}

export function AtomView({ report, query }: ViewProps): VNode {
  const atom = report.byId.get(query.id ?? "");
  if (!atom) return <NotFound what="atom" name={query.id} />;

  const { id, source } = atom;
  const line = lineage(report, atom);
  const cluster = (line[0] ?? atom).domain;
  const around = neighbourhood(report, atom);
  const contract = contractLinks(atom);
  const edges = (report.outgoing.get(id) ?? []).slice(contract.length);
  const findings = diagnosticsOf(report, atom);
  const parts = atomShare(report, atom)
    .parts()
    .map((part) => ({ ...part, href: part.atom ? atomHref(part.atom.id) : part.href }));
  return (
    <>
      <Crumbs
        steps={[
          { name: cluster, href: href("tokens", { cluster }) },
          ...line.slice(0, -1).map((step) => ({ name: step.name, href: atomHref(step.id) })),
        ]}
      />
      <h1>{atom.name}</h1>
      <p class="facts">
        <RoleTag name={atom.role} />
        <span>{[atom.kind, atom.version, atom.status].filter(Boolean).join(" · ")}</span>
        <code>{id}</code>
        <span class="path">
          {source.path}:{source.lines.join("–")}
        </span>
      </p>
      <p class="lead">{atom.description}</p>
      {query.line && (
        <section aria-label="Source line">
          <h2>
            {source.path}:{query.line}
          </h2>
          <Quote report={report} file={source.path} line={Number(query.line)} around={LINES_AROUND} />
          {findings
            .filter((found) => String(found.line) === query.line)
            .map(({ message }) => (
              <p key={message}>{message}</p>
            ))}
        </section>
      )}
      <h2>Projections</h2>
      <ProjectionPanes report={report} atom={atom} />
      <h2>Edges and contract</h2>
      {around.links.length > 0 && <EdgeGraph report={report} around={around} />}
      <div class="columns">
        <LinkList report={report} title="Contract" name="contract" links={contract} end="to" />
        <LinkList report={report} title="Edges out" name="out" links={edges} end="to" />
        <LinkList report={report} title="Edges in" name="in" links={report.incoming.get(id) ?? []} end="from" />
      </div>
      {findings.length > 0 && <h2>Diagnostics</h2>}
      <Findings report={report} items={findings} name="findings" />
      {parts.length > 0 && <h2>Sections and documents</h2>}
      {parts.length > 0 && <ShareTable shares={parts} total={sum(parts, ({ tokens }) => tokens)} />}
    </>
  );
}
