import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isRecord } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { parseJson } from "@skillpress/model/formats/manifest";
import { type PackManifest, readPackYaml, writePackYaml } from "@skillpress/model/formats/pack-yaml";
import { checkPackTarball } from "@skillpress/model/formats/tarball";
import { PACK_FILE } from "@skillpress/model/layout";
import { pathNotFound } from "@skillpress/model/named-path";
import type { Answer } from "./http.ts";
import type { Remote } from "./remote.ts";

interface Published {
  name: string;
  version: string;
  sha256: string;
  url: string;
}

/** Checks a tarball as a registry would, and uploads it. */
export async function publish(path: string, remote: Remote): Promise<Published> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw pathNotFound(
      `${path} is not a file.`,
      "Give the .tar.gz that `skillpress pack` wrote, such as release/kitchen-1.0.0.tar.gz.",
    );
  }
  const tarball = readFileSync(path);
  const { manifest, sha256 } = await checkPackTarball(tarball);
  const { name, version } = manifest;
  checkManifestBeside(path, { ...manifest, sha256 });

  const answer = await remote.upload(await formOf(writePackYaml({ ...manifest, sha256 }), tarball));
  const published = { name, version, sha256, url: remote.packUrl(name, version) };
  if (answer.status === 201 || answer.status === 200) {
    const confirmation = parseJson(answer.body.toString());
    if (isRecord(confirmation) && confirmation.sha256 === sha256) return published;
    throw remote.unexpected("it did not confirm the tarball's sha256");
  }
  if (answer.status === 409 && answer.mayBeRepeat && (await remote.release(name, version))?.sha256 === sha256) {
    return published;
  }
  throw remote.refusal(answer, `publish ${name} ${version}`, hintFor(answer));
}

/** The manifest beside a tarball may be a later version's, and then says nothing about it. */
function checkManifestBeside(tarball: string, { name, version, sha256 }: PackManifest): void {
  const path = join(dirname(tarball), PACK_FILE);
  if (!existsSync(path)) return;
  const beside = readPackYaml(readFileSync(path), path);
  if (beside.name !== name || beside.version !== version || (beside.sha256 ?? sha256) === sha256) return;
  throw new SkillpressError("hash-mismatch", `${tarball} does not have the sha256 that ${path} gives.`, {
    hint: "One of them changed after packing. Run `skillpress pack` again.",
  });
}

async function formOf(manifest: string, tarball: Buffer): Promise<{ type: string; bytes: Buffer }> {
  const form = new FormData();
  form.set("manifest", manifest);
  form.set("tarball", new Blob([tarball], { type: "application/gzip" }), "pack.tar.gz");
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type") ?? "", bytes: Buffer.from(await encoded.arrayBuffer()) };
}

function hintFor({ status }: Answer): string | undefined {
  if (status === 409) return "A published version never changes. Raise the version, then build and pack again.";
  if (status >= 300 && status < 400) return "That is a redirect, and a token does not follow. Give the final address.";
  return undefined;
}
