import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { SkillpressError } from "@skillpress/model/error";
import type * as z from "zod";
import type { LiveBuild, Served } from "../live-build.ts";
import { shortenToFit } from "../pages/size.ts";
import { portableSchema } from "./portable-schema.ts";

interface Tool<Input> {
  name: string;
  title: string;
  description: string;
  input: z.ZodType<Input>;
  /** The blocks of one page, from `textPage` or `jsonPage`. */
  answer(served: Served, input: Input): string[];
}

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** Gives the function that adds the tool to a server. */
export function defineTool<Input>(tool: Tool<Input>): (server: McpServer, live: LiveBuild) => void {
  const { name, title, description, input, answer } = tool;
  return (server, live) => {
    server.registerTool(name, { title, description, inputSchema: portableSchema(input), annotations }, (given) =>
      respond(() => live.answer((served) => answer(served, given))),
    );
  };
}

/** A refusal is a tool error, which the model sees and can act on, in the same form as the command line's. */
function respond(answer: () => string[]): CallToolResult {
  try {
    return { content: answer().map((text) => ({ type: "text", text })) };
  } catch (error) {
    if (!(error instanceof SkillpressError)) throw error;
    return { content: [{ type: "text", text: JSON.stringify(shortenToFit({ error })) }], isError: true };
  }
}
