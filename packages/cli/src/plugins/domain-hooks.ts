import { realRoot, refusePlugins } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import type { DomainHooks } from "@skillpress/runtime/hooks/hooks";
import { printMessage } from "../print/message.ts";
import { configuredPlugins } from "./configured.ts";

export interface HookOptions {
  dir: string;
  root?: string;
  plugins?: boolean;
}

/** For a command that reads a build. The plugins are those of `--root` or the working folder, never the build's. */
export async function domainHooks({ dir, root: named, plugins }: HookOptions): Promise<DomainHooks[]> {
  if (plugins === false) return [];
  const root = realRoot(named ?? ".");
  if (!plugins) {
    // A build elsewhere has nothing to do with the folder that the command happens to run in.
    const isOwnBuild = named !== undefined || pathInside(root, realFuturePath(dir)) !== undefined;
    if (isOwnBuild) refusePlugins((await configuredPlugins(root)).entries);
    return [];
  }
  const { entries, fault } = await configuredPlugins(root);
  if (entries.length === 0 && fault) {
    const message = `${fault.file}:${fault.line}: ${fault.message}`;
    throw new SkillpressError("invalid-config", message, { hint: fault.hint, exitCode: 2 });
  }
  if (entries.length === 0) printMessage("warning", `${root} lists no plugins. Name the repo that does with --root.`);
  return (await (await import("./load.ts")).loadPlugins(root, entries)).hooks;
}
