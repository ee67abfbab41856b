import type { CompileOptions } from "@skillpress/compiler/compile";
import { realRoot } from "@skillpress/compiler/repo";
import type { TargetChoice } from "@skillpress/model/hosts/targets";
import type { Entries } from "@skillpress/pack/archive/entries";
import type { HostFiles } from "@skillpress/pack/pack";
import { bytesOf } from "./generated-file.ts";
import { expandTargets, makePackages } from "./make-packages.ts";
import { readSources } from "./read-sources.ts";

/** For a release: the packages that `generate` would write. */
export async function packagesToRelease(
  options: CompileOptions,
  targets: readonly TargetChoice[],
  lean?: boolean,
): Promise<HostFiles> {
  const hosts = expandTargets(targets);
  const reading = await readSources({ ...options, root: realRoot(options.root ?? ".") });
  const settings = { lean: lean ?? reading.analysis.settings.generate?.lean };
  const { packages, diagnostics } = await makePackages(reading, new Map(hosts.map((host) => [host, settings])));
  const entries = [...packages].map(([host, { files }]): [string, Entries] => [
    host,
    new Map([...files].map(([path, file]) => [path, { content: bytesOf(file), executable: file.executable ?? false }])),
  ]);
  return { packages: new Map(entries), diagnostics };
}
