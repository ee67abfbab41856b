import { LEVELS, ROLES } from "@skillpress/model/atom";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ReportAtom } from "../../html/data.ts";
import { excess } from "../model/budgets.ts";
import type { Report } from "../model/report.ts";
import { atomHref, go } from "../model/route.ts";
import { findAtoms } from "../model/search.ts";
import { atomShare } from "../model/shares.ts";
import { Choice } from "../parts/choice.tsx";
import { Excess } from "../parts/figures.tsx";
import { Paged } from "../parts/paged.tsx";
import { ResolvePreview } from "../parts/resolve-preview.tsx";
import { RoleTag } from "../parts/role-tag.tsx";
import type { ViewProps } from "./props.ts";

function edgeCount({ outgoing, incoming }: Report, { id }: ReportAtom): number {
  return (outgoing.get(id)?.length ?? 0) + (incoming.get(id)?.length ?? 0);
}

function Row({ report, atom }: { report: Report; atom: ReportAtom }): VNode {
  const withDocuments = atomShare(report, atom).tokens;
  return (
    <tr>
      <td>
        <a href={atomHref(atom.id)}>{atom.name}</a> <RoleTag name={atom.role} />{" "}
        <Excess tokens={excess(report, atom)} />
        {withDocuments > atom.tokens.full && (
          <small class="muted"> {plural(withDocuments, "token")} with its documents</small>
        )}
        <span class="clipped" title={atom.description}>
          {atom.description}
        </span>
        <p class="path muted">{atom.id}</p>
      </td>
      <td class="number wide">{formatNumber(edgeCount(report, atom))}</td>
      {LEVELS.map((level) => (
        <td key={level} class={level === "full" ? "number" : "number wide"}>
          {formatNumber(atom.tokens[level])}
        </td>
      ))}
    </tr>
  );
}

export function AtomsView({ report, query }: ViewProps): VNode {
  const { sort } = query;
  const q = query.q?.trim() ?? "";
  const role = ROLES.find((each) => each === query.role);
  const matches = useMemo(
    () => (q ? findAtoms(report, q, role) : report.atoms.filter((atom) => !role || atom.role === role)),
    [report, q, role],
  );
  const level = LEVELS.find((each) => each === sort);
  const weight = (atom: ReportAtom): number => {
    if (level) return atom.tokens[level];
    if (sort === "edges") return edgeCount(report, atom);
    return q ? 0 : -ROLES.indexOf(atom.role);
  };
  const atoms = matches.toSorted((a, b) => weight(b) - weight(a));
  return (
    <>
      <h1>{q ? `Atoms that match “${q}”` : "Atoms"}</h1>
      {q && <ResolvePreview report={report} query={query} />}
      <div class="filters">
        <output>{plural(atoms.length, "atom")}</output>
        <Choice
          label="Role"
          value={role}
          options={[["", "Every role"], ...ROLES.map((each) => [each, each === "atom" ? "typed atom" : each] as const)]}
          onChoose={(chosen) => go("atoms", { ...query, role: chosen, page: undefined })}
        />
        <Choice
          label="Order"
          value={sort}
          options={[
            ["", q ? "Best match first" : "Skills first"],
            ...LEVELS.map((each) => [each, `Largest ${each} first`] as const),
            ["edges", "Most edges first"],
          ]}
          onChoose={(chosen) => go("atoms", { ...query, sort: chosen, page: undefined })}
        />
      </div>
      {atoms.length === 0 ? (
        <p class="empty">No atom has any of these words.</p>
      ) : (
        <Paged items={atoms}>
          {(shown) => (
            <table class="results">
              <thead>
                <tr>
                  <th>Atom</th>
                  <th class="number wide">Edges</th>
                  <th class="number wide">Summary</th>
                  <th class="number wide">Core</th>
                  <th class="number">Full, without documents</th>
                </tr>
              </thead>
              <tbody>
                {shown.map((atom) => (
                  <Row key={atom.id} report={report} atom={atom} />
                ))}
              </tbody>
            </table>
          )}
        </Paged>
      )}
    </>
  );
}
