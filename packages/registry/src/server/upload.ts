import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { finished, type Readable } from "node:stream";
import { Busboy, type BusboyHeaders, type BusboyInstance } from "@fastify/busboy";
import { errorMessage } from "@skillpress/model/error";
import { MAX_PACK_YAML_BYTES } from "@skillpress/model/formats/pack-yaml";
import { formatNumber } from "@skillpress/model/text";
import { writeDurably } from "./durable.ts";
import { Refusal } from "./refusal.ts";

/** Room for the manifest, the boundaries and parts that we ignore. */
const MAX_OVERHEAD_BYTES = 1024 * 1024;
const MAX_PARTS = 16;

type Part = AsyncIterable<Buffer>;

export interface Upload {
  manifest: Buffer;
  sha256: string;
  size: number;
}

/** Reads the multipart body of a publish. The tarball goes straight to `path`, and is flushed. */
export async function receiveUpload(request: IncomingMessage, path: string, maxBytes: number): Promise<Upload> {
  const tooLarge = new Refusal(
    413,
    "upload-too-large",
    `The tarball is over this registry's limit of ${formatNumber(maxBytes)} bytes.`,
    "Make the pack smaller, or start the registry with a higher --max-upload.",
  );
  if (Number(request.headers["content-length"]) > maxBytes + MAX_OVERHEAD_BYTES) throw tooLarge;

  const manifest: Buffer[] = [];
  const hash = createHash("sha256");
  let size = 0;
  async function* measured(part: Part): AsyncGenerator<Buffer> {
    for await (const chunk of part) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge;
      hash.update(chunk);
      yield chunk;
    }
  }
  async function collectManifest(part: Part): Promise<void> {
    let bytes = 0;
    for await (const chunk of part) {
      bytes += chunk.length;
      if (bytes > MAX_PACK_YAML_BYTES) {
        const message = `The manifest is over the limit of ${formatNumber(MAX_PACK_YAML_BYTES)} bytes.`;
        throw new Refusal(413, "upload-too-large", message, "Send the pack.yaml that `skillpress pack` wrote.");
      }
      manifest.push(chunk);
    }
  }

  const readers = new Map([
    ["manifest", collectManifest],
    ["tarball", (part: Part) => writeDurably(path, measured(part))],
  ]);
  await readParts(request, readers, { maxBytes: maxBytes + MAX_OVERHEAD_BYTES, tooLarge });
  return { manifest: Buffer.concat(manifest), sha256: hash.digest("hex"), size };
}

/** Gives each named part to its reader, once. Every reader has stopped by the time this settles. */
async function readParts(
  request: IncomingMessage,
  readers: Map<string, (part: Part) => Promise<void>>,
  { maxBytes, tooLarge }: { maxBytes: number; tooLarge: Refusal },
): Promise<void> {
  const parser = createParser(request);
  const started = new Map<string, { part: Readable; reading: Promise<void> }>();
  let isOver = false;
  try {
    await new Promise<void>((resolve, reject) => {
      const broken = (error: unknown): void => reject(malformed(`It is broken or cut short: ${errorMessage(error)}.`));
      parser.on("file", (name, part) => {
        part.on("error", broken);
        const read = readers.get(name);
        if (started.has(name)) reject(malformed(`It has two parts named "${name}".`));
        if (!read || isOver || started.has(name)) part.resume();
        // A reader that fails must not destroy the part, whose error would then hide the real cause.
        else started.set(name, { part, reading: read(part.iterator({ destroyOnReturn: false })).catch(reject) });
      });
      parser.on("partsLimit", () => reject(malformed(`It has over ${MAX_PARTS} parts.`)));
      parser.on("error", broken);
      parser.on("finish", () => Promise.all([...started.values()].map(({ reading }) => reading)).then(() => resolve()));
      finished(request, (error) => error && broken(error));

      let received = 0;
      request.pipe(parser);
      request.on("data", (chunk) => {
        received += chunk.length;
        if (received > maxBytes) reject(tooLarge);
      });
    });
  } finally {
    isOver = true;
    request.unpipe(parser);
    for (const { part } of started.values()) part.destroy();
    for (const { reading } of started.values()) await reading;
  }
  for (const name of readers.keys()) if (!started.has(name)) throw malformed(`It has no part named "${name}".`);
}

function createParser({ headers }: IncomingMessage): BusboyInstance {
  if (!/^multipart\/form-data/i.test(headers["content-type"] ?? "")) throw malformed("It is not multipart/form-data.");
  try {
    // Text parts are read as files too, so that their bytes arrive undecoded.
    return new Busboy({ headers: headers as BusboyHeaders, isPartAFile: () => true, limits: { parts: MAX_PARTS } });
  } catch {
    throw malformed("Its Content-Type names no usable boundary.");
  }
}

function malformed(cause: string): Refusal {
  const hint = "Send two parts, as `curl -F manifest=@pack.yaml -F tarball=@FILE.tar.gz` does.";
  return new Refusal(400, "invalid-upload", `The request's body cannot be read. ${cause}`, hint);
}
