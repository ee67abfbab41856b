import type { GenerateOptions, GenerateResult } from "@skillpress/generate/options";
import { withPlugins } from "../plugins/with-plugins.ts";

/** Writes a package for each host, and the configured outputs. With `check`, it only says what would change. */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  return (await import("@skillpress/generate/generate")).generate(await withPlugins(options));
}
