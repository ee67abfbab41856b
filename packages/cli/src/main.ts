import { errorCode } from "@skillpress/model/error";
import { printFailure } from "./print/failure.ts";
import { runProgram } from "./program.ts";

const args = process.argv.slice(2);

function fail(error: unknown): void {
  // Read from the raw arguments, since the failure may be that they cannot be parsed.
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const json = flags.some(
    (flag, index) =>
      flag === "--json" || flag === "--format=json" || (flag === "--format" && flags[index + 1] === "json"),
  );
  process.exitCode = printFailure(error, { json, debug: flags.includes("--debug") });
}

// A reader that has seen enough, such as `head`, is no fault. The command still finishes, with its own exit code.
process.stderr.on("error", () => {});
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") process.exitCode = printFailure(error, { json: false, debug: false });
});
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});

runProgram(args).catch(fail);
