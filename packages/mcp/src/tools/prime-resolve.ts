import { resolve as resolvePath } from "node:path";
import { QUERY_BUDGET } from "@skillpress/runtime/resolve/budgets";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import * as z from "zod";
import { jsonPage } from "../pages/json-page.ts";
import { cursor, intent, level, SIZES } from "./arguments.ts";
import { defineTool } from "./define.ts";

export const primeResolve = defineTool({
  name: "prime_resolve",
  title: "Choose skills for a task",
  description:
    "Call this before starting a task. Returns the atoms of the skill library that the task needs, with all that " +
    "they require, free of conflicts and within a token budget. Load every hit, in order and at its level, with " +
    "prime_read or from its path. Do not load contract.must_avoid. No hits means that the library has nothing on it.",
  input: z.strictObject({
    brief: z.string().trim().min(1, "Describe the task.").describe("The task, in a sentence or a paragraph."),
    max_tokens: z.int().min(1).default(QUERY_BUDGET).describe("The most tokens that the hits' text may add up to."),
    level: level.optional().describe(`Leave out to get the most that fits. If given, it is never lowered: ${SIZES}`),
    intent,
    cursor,
  }),
  answer({ build, warnings }, { brief, max_tokens, level, intent, cursor }) {
    const { atoms, ...rest } = resolve(build, { query: brief, budget: max_tokens, level, intent });
    const hits = atoms.map((atom) => ({ ...atom, path: resolvePath(build.dir, atom.path) }));
    return [jsonPage({ hits, ...rest, warnings: [...warnings, ...rest.warnings] }, cursor)];
  },
});
