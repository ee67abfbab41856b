import { join, relative, sep } from "node:path";
import { realRoot } from "@skillpress/compiler/repo";
import type { Layout } from "@skillpress/model/layout";
import { replaceFile } from "@skillpress/model/replace-file";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { planInit } from "./plan.ts";
import { formatPlan } from "./summary.ts";

interface Options extends CommonOptions {
  dryRun?: boolean;
  plugins?: boolean;
  layout?: Layout;
}

export async function run({ json, dryRun = false, plugins, layout }: Options, given: string): Promise<ExitCode> {
  const root = realRoot(given);
  const plan = await planInit(root, plugins, layout);
  for (const { path, bytes } of plan.changes) if (bytes && !dryRun) replaceFile(join(root, path), bytes);

  if (json) {
    const { name, manager, scripts, changes, warnings, next } = plan;
    const files = changes.map(({ path, state, detail }) => ({ path, state, detail }));
    printJson({ dry_run: dryRun, root, name, package_manager: manager, scripts, files, warnings, next });
  } else {
    const folder = relative(process.cwd(), root).replaceAll(sep, "/");
    process.stdout.write(formatPlan(plan, { dryRun, folder }, styleFor(process.stdout)));
  }
  return 0;
}
