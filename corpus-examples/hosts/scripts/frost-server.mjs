// An MCP server with one tool, and no dependencies.
import { createInterface } from "node:readline";

const tool = { name: "frost_dates", description: "The plot's usual frost dates.", inputSchema: { type: "object" } };
const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "frost", version: "1.0.0" },
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools: [tool] }),
  "tools/call": () => ({ content: [{ type: "text", text: "Last frost: 10 May. First frost: 20 October." }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = answers[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: `There is no method ${method}.` } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
