import { SkillpressError } from "@skillpress/model/error";
import { listWords, oneLine } from "@skillpress/model/text";
import type { ConfigEntry } from "./settings.ts";

/** For a caller that has said neither yes nor no to plugins. Leaving them out in silence would give a wrong result. */
export function refusePlugins(plugins: readonly ConfigEntry[]): void {
  const [first] = plugins;
  if (!first) return;
  const names = listWords(
    plugins.map(({ text }) => oneLine(text)),
    "and",
  );
  const message = `${first.file}:${first.line}: This repo lists plugins, which are code that runs only if you ask: ${names}.`;
  throw new SkillpressError("plugins-not-allowed", message, {
    hint: "If you trust them, add --plugins. To go on without them, add --no-plugins. In the API, set `plugins`.",
    exitCode: 2,
  });
}
