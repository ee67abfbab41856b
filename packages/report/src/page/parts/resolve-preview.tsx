import { SkillpressError } from "@skillpress/model/error";
import { formatNumber, plural } from "@skillpress/model/text";
import { BUDGETS, QUERY_BUDGET } from "@skillpress/runtime/resolve/budgets";
import { choose } from "@skillpress/runtime/resolve/choose";
import type { Match } from "@skillpress/runtime/resolve/matches";
import { findRequirements } from "@skillpress/runtime/resolve/required";
import { toResolution } from "@skillpress/runtime/resolve/resolution";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Report } from "../model/report.ts";
import { go, type Query } from "../model/route.ts";
import { Choice } from "./choice.tsx";
import { AtomLink } from "./navigation.tsx";
import { RoleTag } from "./role-tag.tsx";

type BudgetName = keyof typeof BUDGETS;

const BUDGET_NAMES = Object.keys(BUDGETS) as BudgetName[];

const NEXT_BEST = 4;
const INCIDENTAL =
  "A weak match: it has these words only in its text. If a skill is meant for this task, put them in its description.";

/** Whole skills, which the list of atoms buries among their sections. */
function NextBest({ report, matches }: { report: Report; matches: Match[] }): VNode | null {
  if (matches.length === 0) return null;
  return (
    <>
      <h3>Next best</h3>
      <ol class="next-best">
        {matches.slice(0, NEXT_BEST).map(({ atom: { id, role, description } }) => (
          <li key={id}>
            <AtomLink report={report} id={id} /> <RoleTag name={role} />
            <span class="clipped" title={description}>
              {description}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}

function Chosen({ report, task, budget }: { report: Report; task: string; budget: BudgetName | undefined }): VNode {
  const chosen = useMemo(() => {
    try {
      return choose(report.build, { query: task, budget });
    } catch (error) {
      if (error instanceof SkillpressError) return error;
      throw error;
    }
  }, [report, task, budget]);
  if (chosen instanceof SkillpressError) return <p>It would refuse: {chosen.message}</p>;

  const { selection, found } = chosen;
  const { atoms, total_tokens, warnings } = toResolution(selection);
  const doubts = found?.isIncidental && found.confidence === "high" ? [INCIDENTAL] : [];
  const notes = [...doubts, ...warnings].map((warning) => (
    <p key={warning} class="caution">
      {warning}
    </p>
  ));
  if (atoms.length === 0) return <>{notes}</>;
  const required = findRequirements(selection, []).filter(
    ({ atom, isConditional }) => !isConditional && !selection.loads.has(atom.id),
  );
  const row = (id: string, reason: string, level: string, tokens: number): VNode => (
    <tr key={id}>
      <td>
        <AtomLink report={report} id={id} /> <span class="muted">{reason}</span>
      </td>
      <td class="number">{level}</td>
      <td class="number">{formatNumber(tokens)}</td>
    </tr>
  );
  return (
    <>
      {notes}
      <table>
        <thead>
          <tr>
            <th>Atom</th>
            <th class="number">Level</th>
            <th class="number">Tokens</th>
          </tr>
        </thead>
        <tbody>{atoms.map(({ id, reason, level, tokens }) => row(id, reason, level, tokens))}</tbody>
      </table>
      {required.map(({ atom, reason }) => (
        <p key={atom.id}>
          If there is room, also <AtomLink report={report} id={atom.id} />: {reason}.
        </p>
      ))}
      <p>
        <b>{plural(total_tokens, "token")}</b> for these, and <b>at most {formatNumber(selection.budget)}</b> in all.{" "}
        <span class="muted">
          <code>resolve --print</code> cuts finer: it spends the rest on the passages of the skill and its references
          that fit the task, and may cut the skill to make room for them.
        </span>
      </p>
      <NextBest report={report} matches={found?.matches.filter(({ atom }) => !selection.loads.has(atom.id)) ?? []} />
    </>
  );
}

/** What `resolve` chooses for a task before it cuts passages, which would take the tokenizer. */
export function ResolvePreview({ report, query }: { report: Report; query: Query }): VNode {
  const budget = BUDGET_NAMES.find((name) => name === query.budget);
  return (
    <section class="preview" aria-label="What resolve would load">
      <div class="filters">
        <h2>
          What <code>resolve</code> would load
        </h2>
        <Choice
          label="Budget"
          value={budget}
          options={[
            ["", `Default budget: ${formatNumber(QUERY_BUDGET)}`],
            ...BUDGET_NAMES.map((name) => [name, `${name}: ${formatNumber(BUDGETS[name])}`] as const),
          ]}
          onChoose={(chosen) => go("atoms", { ...query, budget: chosen })}
        />
      </div>
      <Chosen report={report} task={query.q ?? ""} budget={budget} />
    </section>
  );
}
