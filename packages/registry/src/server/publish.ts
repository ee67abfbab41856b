import { createReadStream } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SkillpressError } from "@skillpress/model/error";
import { type PackManifest, readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { checkPackTarball } from "@skillpress/model/formats/tarball";
import { authenticate, checkMayWrite, checkScope } from "./access.ts";
import { type DataFolder, withStaging } from "./data-folder.ts";
import { Refusal } from "./refusal.ts";
import { type Release, type Store, TARBALL_FILE } from "./store.ts";
import type { Grant } from "./tokens.ts";
import { receiveUpload, type Upload } from "./upload.ts";

export interface Limits {
  maxUploadBytes: number;
  maxUnpackedBytes: number;
}

/** Takes in a publish request. When this returns, the release is on the disk. */
export async function publish(
  request: IncomingMessage,
  { data, store, limits }: { data: DataFolder; store: Store; limits: Limits },
): Promise<Release> {
  checkMayWrite(await authenticate(data, request.headers.authorization));
  return withStaging(data, async (staged) => {
    const path = join(staged, TARBALL_FILE);
    const upload = await receiveUpload(request, path, limits.maxUploadBytes);
    // Asked again, since the token may have been revoked during a long upload.
    const grant = await authenticate(data, request.headers.authorization);
    const manifest = await validate(upload, { path, grant, limits }).catch(blameRequest);
    const release = { manifest, sha256: upload.sha256, size: upload.size, published_at: new Date().toISOString() };
    if (await store.add(staged, release)) return release;
    const hint = "A published version never changes. Raise the version and pack again.";
    throw new Refusal(409, "version-exists", `${manifest.name} ${manifest.version} is already published.`, hint);
  });
}

/** Returns the tarball's own manifest, since that is what an install gets. */
async function validate(
  upload: Upload,
  { path, grant, limits }: { path: string; grant: Grant; limits: Limits },
): Promise<PackManifest> {
  const declared = readPackYaml(upload.manifest, "manifest");
  checkScope(grant, declared.name);
  if (declared.sha256 && declared.sha256 !== upload.sha256) {
    const message = `The manifest gives the sha256 ${declared.sha256}, and the tarball's is ${upload.sha256}.`;
    throw mismatch("hash-mismatch", message);
  }
  const { manifest } = await checkPackTarball(createReadStream(path), { limits });
  // A manifest written by hand may give only the name and version.
  const hasDependencies = Object.keys(declared.dependencies).length > 0;
  for (const field of ["name", "version", ...(hasDependencies ? (["dependencies"] as const) : [])] as const) {
    if (isDeepStrictEqual(declared[field], manifest[field])) continue;
    const [outer, inner] = [declared, manifest].map((each) => JSON.stringify(each[field]));
    throw mismatch("invalid-manifest", `The manifest has ${field} ${outer}, and the tarball's pack.yaml has ${inner}.`);
  }
  return { ...manifest, description: manifest.description || declared.description };
}

function mismatch(code: string, message: string): Refusal {
  return new Refusal(400, code, message, "Send the tarball and the pack.yaml of one run of `skillpress pack`.");
}

function blameRequest(error: unknown): never {
  if (error instanceof Refusal || !(error instanceof SkillpressError)) throw error;
  throw new Refusal(error.code === "tarball-too-large" ? 413 : 400, error.code, error.message, error.hint);
}
