import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

/** Filled in by the bundler. */
declare const SKILLPRESS_CODE_HASH: string;

/** One of the files in lib/ that hold a whole program as one function. Node 20 keeps no bytecode for them itself. */
export class WholeBundle {
  constructor(private readonly name: "build-command" | "compile-worker") {}

  /** What the bundler left, if it ran on the same Node. */
  shippedBytecode(): Buffer | undefined {
    const file = inLib(bytecodeName(this.name, SKILLPRESS_CODE_HASH));
    return existsSync(file) ? readFileSync(file) : undefined;
  }

  compile(cachedData?: Buffer): Script {
    // Bytecode keeps the name that it was made under, so that is no path.
    return new Script(readFileSync(this.#file, "latin1"), { filename: `${this.name}.cjs`, cachedData });
  }

  run(script: Script): void {
    script.runInThisContext()(createRequire(this.#file), this.#file);
  }

  get #file(): string {
    return inLib(`${this.name}.cjs`);
  }
}

/** V8 would run bytecode of any source that has the right length, so the name says what it was made from. */
export function bytecodeName(bundle: string, codeHash: string): string {
  return `${bundle}-${codeHash.slice(0, 16)}-${process.version}-${process.arch}.bytecode`;
}

function inLib(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
