import { QUERY_BUDGET } from "@skillpress/runtime/resolve/budgets";
import { resolve } from "@skillpress/runtime/resolve/resolve";
import { resolutionText } from "@skillpress/runtime/resolve/text";
import * as z from "zod";
import { absolute } from "../absolute.ts";
import { jsonPage } from "../pages/json-page.ts";
import { textPage } from "../pages/text-page.ts";
import { cursor, intent, level, SIZES } from "./arguments.ts";
import { defineTool } from "./define.ts";

export const primeResolve = defineTool({
  name: "prime_resolve",
  title: "Choose skills for a task",
  description:
    "Call this before starting a task, with print: true. It chooses the skill that fits and returns its passages for " +
    "the task, with all that they require, within a token budget, and then a list of what else prime_read can load. " +
    "Without print it returns JSON: load each hit, in order and at its level, with prime_read, and nothing in " +
    "contract.must_avoid. A hit's path is a file unless it has a source_file. " +
    "Low confidence, or no hits, means that the library may have nothing on the task.",
  input: z.strictObject({
    brief: z.string().trim().min(1, "Describe the task.").describe("The task, in a sentence or a paragraph."),
    within: z.string().optional().describe("A skill's name or id, if you have chosen it: only its passages load."),
    print: z.boolean().default(false).describe("Return the text itself. It saves a call, and is cut finer than hits."),
    max_tokens: z.int().min(1).default(QUERY_BUDGET).describe("The most tokens that the hits' text may add up to."),
    level: level.optional().describe(`Leave out to get the most that fits. If given, it is never lowered: ${SIZES}`),
    intent,
    cursor,
  }),
  answer({ build, warnings }, { brief, within, print, max_tokens, level, intent, cursor }) {
    // Some models send an empty string for an argument that they mean to leave out.
    const resolution = resolve(build, { query: brief, within: within || undefined, budget: max_tokens, level, intent });
    const { atoms, ...rest } = resolution;
    if (print) {
      const texts = [[...warnings, ...rest.warnings].join("\n"), resolutionText(build, resolution)];
      return textPage(
        texts.flatMap((text) => (text ? { name: "the text", text } : [])),
        cursor,
      );
    }
    const hits = atoms.map((atom) => ({ ...atom, ...absolute(build, atom) }));
    return [jsonPage({ hits, ...rest, warnings: [...warnings, ...rest.warnings] }, cursor)];
  },
});
