import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { BINARY, type Json } from "./run.ts";

/** Runs `build --watch` until the test ends. Waiting is on its output, never on time. */
export function startWatch(root: string, args: string[] = []) {
  const child = spawn(process.execPath, [BINARY, "build", root, "--watch", ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });

  const nextLine = async (): Promise<string> => {
    const { done, value } = await lines.next();
    if (done) throw new Error(`The watch session ended. ${stderr}`);
    return value;
  };
  return {
    nextLine,
    /** Under `--json`, the next build that passes the test. One change may reach the session in several parts. */
    async until(isAwaited: (round: Json) => unknown = () => true) {
      for (;;) {
        const round = JSON.parse(await nextLine());
        if (isAwaited(round)) return round;
      }
    },
    /** Interrupts it, and returns what it printed that has not been read. */
    async stop() {
      child.kill("SIGINT");
      const unread: string[] = [];
      for await (const line of lines) unread.push(line);
      const [status] = await closed;
      return { status, unread, stderr };
    },
  };
}
