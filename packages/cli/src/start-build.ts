import { cachedDataVersionTag } from "node:v8";
import type { Script } from "node:vm";
import { CacheStore } from "@skillpress/compiler/cache";
import { WholeBundle } from "./whole-bundle.ts";

// Runs the `build` command from bytecode, since parsing its code is a sixth of a rebuild.

// Once all is written, Node would go on to free its heap piece by piece.
process.once("beforeExit", () => process.exit());

const bundle = new WholeBundle("build-command");
const shipped = bundle.shippedBytecode();
bundle.run(shipped ? bundle.compile(shipped) : compileThroughCache(process.argv.slice(3)));

/** For a package that was bundled on another version of Node. */
function compileThroughCache(args: string[]): Script {
  const skipsCache = args.some((arg) => ["--no-cache", "--help", "-h"].includes(arg));
  // The arguments are not parsed yet, so any of them may be the repo or the build folder.
  const folders = [".", ...args.flatMap((arg) => [arg, arg.slice(arg.indexOf("=") + 1)])];
  const store = skipsCache ? undefined : CacheStore.forBytecode(folders);
  const cached = store?.load("bytecode");
  const script = bundle.compile(cached);
  if (store && (!cached || script.cachedDataRejected)) {
    const engine = cachedDataVersionTag();
    // At the end, so that it has every function that a build runs. V8 takes it only under the flags that it was made under.
    process.once("exit", (code) => {
      if (code < 2 && cachedDataVersionTag() === engine) store.save("bytecode", [script.createCachedData()]);
    });
  }
  return script;
}
