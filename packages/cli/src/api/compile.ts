import { type CompileOptions, type CompileResult, compile as compileRepo } from "@skillpress/compiler/compile";
import { withPlugins } from "../plugins/with-plugins.ts";

/** Compiles a repo, or files in memory, into artifacts. It writes nothing, and returns faults as diagnostics. */
export async function compile(options: CompileOptions = {}): Promise<CompileResult> {
  return compileRepo(await withPlugins(options));
}
