import { randomBytes } from "node:crypto";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@skillpress/model/hash";
import { compareText } from "@skillpress/model/text";
import { type DataFolder, parseStored, placeFile } from "./data-folder.ts";
import { ignoreMissing, syncFolder } from "./durable.ts";

const ID_LENGTH = 12;

/** What a token allows. It is stored under the token's hash; 256 random bits need no salt and no slow hash. */
export interface Grant {
  /** The start of the hash, which is safe to show. */
  id: string;
  scope: string;
  read_only: boolean;
  created_at: string;
}

export async function issueToken(
  data: DataFolder,
  scope: string,
  { readOnly }: { readOnly: boolean },
): Promise<Grant & { token: string }> {
  const token = `skp_${randomBytes(32).toString("base64url")}`;
  const id = sha256(token).slice(0, ID_LENGTH);
  const grant = { id, scope, read_only: readOnly, created_at: new Date().toISOString() };
  await placeFile(data, pathOf(data, token), grant);
  return { token, ...grant };
}

/** Asks the disk each time, so that issuing and revoking reach a running server at once. */
export function findGrant(data: DataFolder, token: string): Promise<Grant | undefined> {
  return readGrant(pathOf(data, token));
}

export function hideTokens(text: string): string {
  return text.replace(/skp_[\w-]{20,}/g, "skp_***");
}

/** A token for `@my` covers `@my` and `@my/cooking`. */
export function covers(scope: string, name: string): boolean {
  return name === scope || name.startsWith(`${scope}/`);
}

export async function listGrants(data: DataFolder, scope?: string): Promise<Grant[]> {
  return (await storedGrants(data, scope)).map(({ grant }) => grant);
}

/** Revokes the token that has this id or text, and says what it allowed. */
export async function revokeToken(data: DataFolder, idOrToken: string, scope?: string): Promise<Grant | undefined> {
  const found = (await storedGrants(data, scope)).find(
    ({ path, grant }) => grant.id === idOrToken || path === pathOf(data, idOrToken),
  );
  if (!found) return undefined;
  await rm(found.path, { force: true });
  await syncFolder(data.tokens);
  return found.grant;
}

function pathOf(data: DataFolder, token: string): string {
  return join(data.tokens, `${sha256(token)}.json`);
}

async function readGrant(path: string): Promise<Grant | undefined> {
  const text = await readFile(path, "utf8").catch(ignoreMissing);
  return text === undefined ? undefined : parseStored<Grant>(text, path);
}

async function storedGrants(data: DataFolder, scope?: string): Promise<{ path: string; grant: Grant }[]> {
  const stored = [];
  for (const name of (await readdir(data.tokens).catch(ignoreMissing)) ?? []) {
    const path = join(data.tokens, name);
    const grant = /^[\da-f]{64}\.json$/.test(name) ? await readGrant(path) : undefined;
    if (grant && (scope === undefined || covers(scope, grant.scope))) stored.push({ path, grant });
  }
  return stored.sort(({ grant: a }, { grant: b }) => compareText(a.created_at + a.id, b.created_at + b.id));
}
