import { constants } from "node:os";
import { buildInstalledSources } from "@skillpress/compiler/compile";
import { LOCK_FILE } from "@skillpress/model/formats/lockfile";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { plural } from "@skillpress/model/text";
import { type Installation, install } from "@skillpress/registry/client/install";
import { parsePackRequest } from "@skillpress/registry/client/pack-request";
import { Remote } from "@skillpress/registry/client/remote";
import { printMessage } from "../../print/message.ts";
import { printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions } from "../define.ts";
import { addressesFrom, addressFromEnvironment, networkFrom, tokenFromEnvironment } from "../publish/environment.ts";
import type { RemoteOptions } from "../publish/options.ts";

interface Options extends CommonOptions, RemoteOptions {
  frozen?: boolean;
  update?: boolean;
}

export async function run(options: Options, packs: string[]): Promise<0> {
  const requests = packs.map(parsePackRequest);
  const network = networkFrom(options);
  const addresses = addressesFrom(options);
  const token = tokenFromEnvironment();
  const tokenOwner = token && (addressFromEnvironment() ?? addresses[0]);
  const remotes = addresses.map((address) => new Remote(address, network, address === tokenOwner ? token : undefined));
  // Exiting, unlike dying of the signal, lets the install clear away what it has begun.
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const { frozen, update } = options;
  const installation = await install({ root: process.cwd(), requests, remotes, network, frozen, update });
  const { diagnostics } = await buildInstalledSources(process.cwd());
  if (options.json) printJson({ ...installation, diagnostics });
  else printInstallation(installation);
  for (const { name, copy } of options.json ? [] : installation.edited) {
    printMessage("warning", `${INSTALLED_FOLDER}/${name} had been edited. That version is now in ${copy}.`);
  }
  for (const { message, hint } of diagnostics) printMessage("warning", hint ? `${message} ${hint}` : message);
  return 0;
}

function printInstallation({ packs, removed, unlisted, saved }: Installation): void {
  const style = styleFor(process.stdout);
  const lines = [
    ...packs.flatMap(({ name, version, state, previous }) => {
      if (state === "unchanged") return [];
      return `${style.green("+")} ${name} ${version}${previous ? style.dim(` (was ${previous})`) : ""}`;
    }),
    ...removed.map(({ name, version }) => `${style.red("-")} ${name} ${version}`),
  ];
  const total = `${plural(packs.length, "pack")} in ${INSTALLED_FOLDER}/`;
  if (lines.length > 0) lines.push(`${total}, locked in ${LOCK_FILE}.`);
  else if (packs.length > 0) lines.push(`${total}, all up to date.`);
  else lines.push("The project depends on no packs. Add one with `skillpress install @scope`.");
  if (saved) lines.push(`Saved to the dependencies in ${saved}.`);
  process.stdout.write(`${lines.join("\n")}\n`);
  for (const name of unlisted) {
    printMessage("note", `${INSTALLED_FOLDER}/${name} is not in the lockfile, and was left alone.`);
  }
}
