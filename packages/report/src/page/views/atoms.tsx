import { LEVELS, ROLES } from "@skillpress/model/atom";
import { formatNumber, plural } from "@skillpress/model/text";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ReportAtom } from "../../html/data.ts";
import { excess } from "../model/budgets.ts";
import type { Report } from "../model/report.ts";
import { atomHref, go } from "../model/route.ts";
import { searchBodies, searchLabels, wordsOf } from "../model/search.ts";
import { Choice } from "../parts/choice.tsx";
import { Excess } from "../parts/figures.tsx";
import { Paged } from "../parts/paged.tsx";
import { RoleTag } from "../parts/role-tag.tsx";
import type { ViewProps } from "./props.ts";

/** Labels answer at once. Matches in the text, which must first be inflated, follow them. */
function useMatches(atoms: ReportAtom[], text: string): { matches: ReportAtom[]; pending: boolean } {
  const words = useMemo(() => wordsOf(text), [text]);
  const labelled = useMemo(() => (words.length > 0 ? searchLabels(atoms, words) : atoms), [atoms, words]);
  const [late, setLate] = useState<{ words: string[]; found: ReportAtom[] }>();
  useEffect(() => {
    if (words.length === 0) return;
    const search = new AbortController();
    void searchBodies(atoms, words, search.signal).then((found) => search.signal.aborted || setLate({ words, found }));
    return () => search.abort();
  }, [atoms, words]);
  if (late?.words !== words) return { matches: labelled, pending: words.length > 0 };
  return { matches: [...new Set([...labelled, ...late.found])], pending: false };
}

function edgeCount({ outgoing, incoming }: Report, { id }: ReportAtom): number {
  return (outgoing.get(id)?.length ?? 0) + (incoming.get(id)?.length ?? 0);
}

function Row({ report, atom }: { report: Report; atom: ReportAtom }): VNode {
  return (
    <tr>
      <td>
        <a href={atomHref(atom.id)}>{atom.name}</a> <RoleTag name={atom.role} />{" "}
        <Excess tokens={excess(report, atom)} />
        <span class="clipped">{atom.description}</span>
        <span class="clipped path muted">{atom.id}</span>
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
  const { q = "", role, sort } = query;
  const { matches, pending } = useMatches(report.atoms, q);
  const level = LEVELS.find((each) => each === sort);
  const weight = (atom: ReportAtom): number => {
    if (level) return atom.tokens[level];
    if (sort === "edges") return edgeCount(report, atom);
    return q ? 0 : -ROLES.indexOf(atom.role);
  };
  const atoms = matches.filter((atom) => !role || atom.role === role).sort((a, b) => weight(b) - weight(a));
  return (
    <>
      <h1>{q ? `Atoms that match “${q}”` : "Atoms"}</h1>
      <div class="filters">
        <output>{pending ? `${plural(atoms.length, "atom")} so far…` : plural(atoms.length, "atom")}</output>
        <Choice
          label="Role"
          value={role}
          options={[["", "Every role"], ...ROLES.map((each) => [each, each === "atom" ? "typed atom" : each] as const)]}
          onChoose={(chosen) => go("atoms", { ...query, role: chosen })}
        />
        <Choice
          label="Order"
          value={sort}
          options={[
            ["", q ? "Best match first" : "Skills first"],
            ...LEVELS.map((each) => [each, `Largest ${each} first`] as const),
            ["edges", "Most edges first"],
          ]}
          onChoose={(chosen) => go("atoms", { ...query, sort: chosen })}
        />
      </div>
      {atoms.length === 0 ? (
        !pending && (
          <p class="empty">No atom matches. Every word must occur in its labels, or every word in its text.</p>
        )
      ) : (
        <Paged key={`${q} ${role} ${sort}`} items={atoms}>
          {(shown) => (
            <table class="results">
              <thead>
                <tr>
                  <th>Atom</th>
                  <th class="number wide">Edges</th>
                  <th class="number wide">Summary</th>
                  <th class="number wide">Core</th>
                  <th class="number">Full</th>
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
