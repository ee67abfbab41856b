import { open, readFile } from "node:fs/promises";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { sha256 } from "@skillpress/model/hash";
import type { Context } from "hono";
import { LRUCache } from "lru-cache";
import type { Release } from "./store.ts";

const CHUNK_BYTES = 256 * 1024;
/** Larger tarballs are streamed, so that a slow client pins little memory. */
const MAX_CACHED_BYTES = 1 << 20;

/** Small tarballs by path, since opening one costs more than sending it. */
export function tarballCache(): LRUCache<string, Buffer> {
  return new LRUCache<string, Buffer>({
    maxSize: 32 << 20,
    sizeCalculation: ({ length }) => length || 1,
    fetchMethod: (path) => readFile(path),
    // A download that is under way outlives its entry.
    ignoreFetchAbort: true,
  });
}

type RequestContext = Context<{ Bindings: HttpBindings }>;

/** A document that may change, so a cache must ask again each time. */
export function sendJson(context: RequestContext, document: object): Response {
  const text = JSON.stringify(document);
  const headers = { ETag: `"${sha256(text)}"`, "Cache-Control": "private, no-cache" };
  if (isCached(context, headers.ETag)) return new Response(null, { status: 304, headers });
  return new Response(text, { headers: { ...headers, "Content-Type": "application/json" } });
}

export async function sendTarball(
  context: RequestContext,
  { release, path, cacheControl }: { release: Release; path: string; cacheControl: string },
  cache: LRUCache<string, Buffer>,
): Promise<Response> {
  const validators = { ETag: `"${release.sha256}"`, "Cache-Control": cacheControl };
  if (isCached(context, validators.ETag)) return new Response(null, { status: 304, headers: validators });

  const { name, version } = release.manifest;
  const fileName = encodeURIComponent(`${name.slice(1).replace("/", "-")}-${version}.tar.gz`);
  const headers = {
    ...validators,
    "Content-Type": "application/gzip",
    "Content-Length": String(release.size),
    "Content-Disposition": `attachment; filename="${fileName}"; filename*=UTF-8''${fileName}`,
  };
  const { incoming, outgoing } = context.env;
  if (incoming.method === "HEAD") return new Response(null, { headers });
  if (release.size <= MAX_CACHED_BYTES) return new Response(await cache.fetch(path), { headers });

  // Piped straight to the socket, which spares the conversion to a web stream and back.
  const file = (await open(path)).createReadStream({ highWaterMark: CHUNK_BYTES });
  file.on("error", () => outgoing.destroy());
  if (outgoing.destroyed) file.destroy();
  else file.pipe(outgoing.writeHead(200, headers).on("close", () => file.destroy()));
  return RESPONSE_ALREADY_SENT;
}

function isCached(context: RequestContext, etag: string): boolean {
  const tags = context.env.incoming.headers["if-none-match"]?.split(",") ?? [];
  return tags.some((tag) => [etag, `W/${etag}`, "*"].includes(tag.trim()));
}
