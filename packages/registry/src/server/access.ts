import type { DataFolder } from "./data-folder.ts";
import { Refusal } from "./refusal.ts";
import { covers, findGrant, type Grant } from "./tokens.ts";

export async function authenticate(data: DataFolder, authorization = ""): Promise<Grant> {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  const grant = token && (await findGrant(data, token));
  if (grant) return grant;
  const hint = "Send a token from `skillpress registry token` as `Authorization: Bearer`, or set SKILLPRESS_TOKEN.";
  throw token
    ? new Refusal(401, "token-invalid", "The token is unknown to this registry, or was revoked.", hint)
    : new Refusal(401, "token-missing", "This request needs a token.", hint);
}

export function checkMayWrite(grant: Grant): void {
  if (!grant.read_only) return;
  throw new Refusal(403, "token-read-only", "The token is read-only.", "Use one issued without --read-only.");
}

export function checkScope(grant: Grant, name: string): void {
  if (covers(grant.scope, name)) return;
  const hint = `Use a token from \`skillpress registry token ${name}\`.`;
  throw new Refusal(403, "token-wrong-scope", `The token is for ${grant.scope}, and the pack is ${name}.`, hint);
}
