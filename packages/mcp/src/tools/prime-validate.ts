import { validateOutput } from "@skillpress/runtime/hooks/validate-output";
import * as z from "zod";
import { jsonPage } from "../pages/json-page.ts";
import { cursor, intent } from "./arguments.ts";
import { defineTool } from "./define.ts";

export const primeValidate = defineTool({
  name: "prime_validate",
  title: "Check finished work",
  description:
    "Call this before handing over work that the library covers. It checks the work against the rules that were " +
    "loaded for it. Give the same brief and options as to prime_resolve, and the ids of anything else that you read. " +
    "If ok is false, mend each diagnostic and call it again.",
  input: z.strictObject({
    output: z.string().describe("The finished text or code."),
    file: z.string().optional().describe("Its file name, if it has one."),
    brief: z.string().optional().describe("The task, as given to prime_resolve."),
    ids: z.array(z.string().min(1)).max(100).optional().describe("Ids or skills' names to check it against."),
    within: z.string().optional().describe("As given to prime_resolve."),
    max_tokens: z.int().min(1).optional().describe("As given to prime_resolve."),
    intent,
    cursor,
  }),
  answer({ build, warnings }, { output, file, brief, ids, within, max_tokens, intent, cursor }) {
    // Some models send an empty string for an argument that they mean to leave out.
    const request = { file: file || undefined, query: brief?.trim() || undefined, within: within || undefined };
    const result = validateOutput(build, output, { ...request, ids, budget: max_tokens, intent });
    return [jsonPage({ ...result, warnings: [...warnings, ...result.warnings] }, cursor)];
  },
});
