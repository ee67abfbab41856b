import type { CompileOptions } from "@skillpress/compiler/compile";
import { realRoot } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import { configuredPlugins } from "./configured.ts";

type PluginOptions = Pick<CompileOptions, "root" | "files" | "plugins" | "passes">;

/** Under `plugins`, puts the passes of the repo's own plugins before the caller's. */
export async function withPlugins<Options extends PluginOptions>(options: Options): Promise<Options> {
  if (!options.plugins) return options;
  if (options.files) {
    throw new SkillpressError("usage", "Plugins cannot be loaded from files in memory.", {
      hint: "Import them yourself and give them as `passes`, with `plugins: false`.",
      exitCode: 2,
    });
  }
  const root = realRoot(options.root ?? ".");
  // A fault in the configuration is for the compiler to report.
  const { entries } = await configuredPlugins(root);
  const { passes } = await (await import("./load.ts")).loadPlugins(root, entries);
  return { ...options, passes: [...passes, ...(options.passes ?? [])] };
}
