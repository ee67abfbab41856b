import { SkillpressError, wrongUsage } from "@skillpress/model/error";
import { isPackName } from "@skillpress/model/formats/pack-yaml";
import { toScope } from "@skillpress/model/ids";
import { openDataFolder } from "@skillpress/registry/server/data-folder";
import { type Grant, issueToken, listGrants, revokeToken } from "@skillpress/registry/server/tokens";
import { harmless, printJson } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";

interface Options extends CommonOptions {
  data: string;
  readOnly?: boolean;
  list?: boolean;
  revoke?: string;
}

export async function run(options: Options, scope?: string): Promise<ExitCode> {
  if (scope !== undefined && !isPackName(scope)) {
    const hint = `Write it as the pack's name, such as ${toScope(scope)}.`;
    throw wrongUsage(`"${scope}" is not a scope.`, hint);
  }
  if (options.list) await list(options, scope);
  else if (options.revoke) await revoke(options, options.revoke, scope);
  else await issue(options, scope);
  return 0;
}

async function issue({ data, readOnly = false, json }: Options, scope?: string): Promise<void> {
  if (!scope) {
    const hint = "Run `skillpress registry token @scope`, or add --list or --revoke.";
    throw wrongUsage("Name the scope that the token is for.", hint);
  }
  const folder = await openDataFolder(data, { create: true });
  const issued = await issueToken(folder, scope, { readOnly });
  if (json) return printJson(issued);
  // The token is alone on stdout, for `$(...)`.
  process.stdout.write(`${issued.token}\n`);
  const note = `Issued ${issued.id} for ${scope} in ${folder.root}. The token cannot be shown again.`;
  process.stderr.write(`${harmless(note)}\n`);
}

async function list({ data, json }: Options, scope?: string): Promise<void> {
  const tokens = await listGrants(await openDataFolder(data, { create: false }), scope);
  if (json) printJson({ tokens });
  else process.stdout.write(tokens.map(describe).join("") || "No tokens.\n");
}

async function revoke({ data, json }: Options, idOrToken: string, scope?: string): Promise<void> {
  const revoked = await revokeToken(await openDataFolder(data, { create: false }), idOrToken, scope);
  if (!revoked) {
    const hint = "`skillpress registry token --list` shows the ids.";
    throw new SkillpressError("token-not-found", `There is no such token${scope ? ` for ${scope}` : ""}.`, { hint });
  }
  if (json) printJson({ revoked });
  else process.stdout.write(`Revoked ${describe(revoked)}`);
}

function describe({ id, created_at, read_only, scope }: Grant): string {
  return `${harmless(`${id}  ${created_at}  ${read_only ? "read   " : "publish"}  ${scope}`)}\n`;
}
