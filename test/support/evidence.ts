import type { BudgetName } from "@skillpress/guidance/evidence/budgets";
import { gatherEvidence } from "@skillpress/guidance/evidence/evidence";
import type { Fact } from "@skillpress/guidance/evidence/fact";
import type { Evidence } from "@skillpress/guidance/evidence/fit";

export function gather(root: string, scope?: string, budget?: BudgetName): Promise<Evidence> {
  return gatherEvidence(root, { toolVersion: "1.0.0", scope, budget });
}

export function factOf({ facts }: Evidence, id: string): Fact | undefined {
  return facts.find((fact) => fact.id === id);
}

export function listOf(evidence: Evidence, id: string): Record<string, unknown>[] {
  return (factOf(evidence, id)?.value ?? []) as Record<string, unknown>[];
}

/** The command lines in a fact that lists commands. */
export function runsOf(evidence: Evidence, id: string): unknown[] {
  return listOf(evidence, id).map(({ run }) => run);
}
