import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { tempRepo } from "./support/repo.ts";
import { BINARY } from "./support/run.ts";

const ping = { jsonrpc: "2.0", method: "ping" };

/** `ask` sends messages, and gives the id and error code of the next answer. */
function startServer() {
  const child = spawn(process.execPath, [BINARY, "mcp"], { cwd: tempRepo(), stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (...messages: (object | string)[]) => {
    for (const each of messages) child.stdin.write(`${typeof each === "string" ? each : JSON.stringify(each)}\r\n`);
    const { id, error } = JSON.parse((await answers.next()).value);
    return [id, error?.code];
  };
  return { child, ask };
}

test("the MCP server answers a message over 10 MiB, and goes on serving", async () => {
  const { ask } = startServer();
  const long = { id: 99, text: "é".repeat(6 << 20), last: { a: 1, id: 98 } };

  expect(await ask({ ...ping, id: 1, params: long })).toEqual([1, -32600]);
  expect(await ask({ params: long, id: "two", ...ping })).toEqual(["two", -32600]);
  expect(await ask({ ...ping, params: long })).toEqual([undefined, -32600]);
  expect(await ask({ ...ping, id: 3 })).toEqual([3, undefined]);
});

test("it answers each request that is malformed, and goes on serving", async () => {
  const { child, ask } = startServer();
  expect(await ask({ ...ping, id: 0, params: "text" })).toEqual([0, -32600]);
  expect(await ask({ id: 4, method: "ping" })).toEqual([4, -32600]);
  expect(await ask("[]")).toEqual([undefined, -32600]);
  expect(await ask("{not json")).toEqual([undefined, -32700]);
  const unanswered = ["", { ...ping, params: "text" }, { jsonrpc: "2.0", id: 5, error: "text" }];
  const large = { ...ping, id: 6, params: { text: "x".repeat(9 << 20) } };
  expect(await ask(...unanswered, large)).toEqual([6, undefined]);

  child.stdin.end();
  expect((await once(child, "close"))[0]).toBe(0);
});
