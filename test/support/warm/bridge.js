// The thread that waits for the runner, so that a test can call it without `await`. A thread cannot be the runner
// itself: it has no working folder of its own.
import { fork } from "node:child_process";
import { runAsWorker } from "synckit";

let runner;

runAsWorker(
  (command) =>
    new Promise((resolve, reject) => {
      if (!runner?.connected) runner = fork(new URL("./runner.js", import.meta.url), { execArgv: [] });
      runner.removeAllListeners("exit").once("exit", (code, signal) => {
        const cause = `\`skillpress ${command.args.join(" ")}\` ended its process (${signal ?? code}).`;
        reject(new Error(`${cause} To see what it prints, set SKILLPRESS_TEST_SPAWN=1.`));
      });
      runner.once("message", resolve).send(command);
    }),
);
