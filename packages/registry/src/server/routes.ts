import type { HttpBindings } from "@hono/node-server";
import { PRIME_VERSIONS } from "@skillpress/model/formats/pack-yaml";
import { type Context, Hono } from "hono";
import { authenticate } from "./access.ts";
import { baseUrlOf } from "./base-url.ts";
import type { DataFolder } from "./data-folder.ts";
import { sendJson, sendTarball, tarballCache } from "./download.ts";
import { type Limits, publish } from "./publish.ts";
import { Refusal } from "./refusal.ts";
import { searchPacks } from "./search.ts";
import { latestOf, type Release, Store } from "./store.ts";

const ROUTES = {
  health: "/health",
  publish: "/publish",
  search: "/search",
  pack: "/pack/:name",
  release: "/pack/:name/:version",
  tarball: "/pack/:name/:version/tarball",
} as const;
const DEFAULT_RESULTS = 50;

export interface RouteOptions extends Limits {
  /** Reads need a token too. */
  isPrivate: boolean;
  /** Where clients reach the registry, without a final slash. By default each request's headers say. */
  publicUrl?: string;
  /** Told of each failure that is the server's own. */
  onFault: (error: unknown) => void;
}

export function createRoutes(data: DataFolder, options: RouteOptions): Hono<{ Bindings: HttpBindings }> {
  const store = new Store(data);
  const cache = tarballCache();
  const app = new Hono<{ Bindings: HttpBindings }>({ strict: false });

  function urlOf(context: Context, { manifest }: Release): string {
    const base = options.publicUrl ?? baseUrlOf(context.req);
    return `${base}/pack/${encodeURIComponent(manifest.name)}/${encodeURIComponent(manifest.version)}`;
  }

  async function findRelease({ name, version }: { name: string; version: string }): Promise<Release> {
    const release = version === "latest" ? latestOf(await store.releases(name)) : await store.release(name, version);
    if (release) return release;
    if ((await store.releases(name)).length === 0) throw noSuchPack(name);
    const hint = `GET /pack/${encodeURIComponent(name)} lists its versions.`;
    throw new Refusal(404, "version-not-found", `${name} has no version ${version}.`, hint);
  }

  // Ahead of the check for a token, since a load balancer has none.
  app.get(ROUTES.health, (context) => context.json({ status: "ok" }));

  app.post(ROUTES.publish, async (context) => {
    const release = await publish(context.env.incoming, { data, store, limits: options });
    const { name, version } = release.manifest;
    const url = urlOf(context, release);
    const created = { name, version, sha256: release.sha256, url, tarball_url: `${url}/tarball` };
    return context.json(created, 201, { Location: url });
  });

  if (options.isPrivate) {
    app.use(async (context, next) => {
      await authenticate(data, context.req.header("authorization"));
      await next();
    });
  }

  app.get(ROUTES.pack, async (context) => {
    const name = context.req.param("name");
    const releases = await store.releases(name);
    const latest = latestOf(releases);
    if (!latest) throw noSuchPack(name);
    const versions = releases.map(({ manifest, published_at }) => ({ version: manifest.version, published_at }));
    return sendJson(context, { name, versions, latest: latest.manifest.version });
  });

  app.get(ROUTES.release, async (context) => {
    const release = await findRelease(context.req.param());
    const { manifest, ...facts } = release;
    const tarball_url = `${urlOf(context, release)}/tarball`;
    const primeVersion = PRIME_VERSIONS[manifest.layout ?? "prime"];
    return sendJson(context, { "prime-version": primeVersion, ...manifest, ...facts, tarball_url });
  });

  app.get(ROUTES.tarball, async (context) => {
    const wanted = context.req.param();
    const release = await findRelease(wanted);
    const mayKeep = !options.isPrivate && wanted.version !== "latest";
    const cacheControl = mayKeep ? "public, max-age=31536000, immutable" : "private, no-cache";
    return sendTarball(context, { release, path: store.tarballPath(release), cacheControl }, cache);
  });

  app.get(ROUTES.search, async (context) => {
    const { q = "", limit = String(DEFAULT_RESULTS) } = context.req.query();
    if (!/^[1-9]\d*$/.test(limit)) throw new Refusal(400, "usage", "`limit` must be a whole number of 1 or more.");
    const results = searchPacks(await store.latestOfEach(), q);
    return sendJson(context, { results: results.slice(0, Number(limit)), total: results.length });
  });

  for (const path of Object.values(ROUTES)) {
    const allowed = path === ROUTES.publish ? "POST" : "GET, HEAD";
    app.all(path, (context) => {
      context.header("Allow", allowed);
      throw new Refusal(405, "method-not-allowed", `This route takes only ${allowed}.`);
    });
  }

  app.notFound((context) => {
    const hint = `The routes are ${Object.values(ROUTES).join(", ")}.`;
    return context.json({ error: new Refusal(404, "route-not-found", "There is no such route.", hint) }, 404);
  });

  app.onError((error, context) => {
    if (error instanceof Refusal) {
      if (error.status === 401) context.header("WWW-Authenticate", 'Bearer realm="skillpress"');
      return context.json({ error }, error.status);
    }
    options.onFault(error);
    return context.json({ error: { code: "internal-error", message: "The registry failed. Its log says why." } }, 500);
  });
  return app;
}

function noSuchPack(name: string): Refusal {
  const hint = "A name is one URL-encoded segment, such as %40kitchen or %40my%2Fcooking.";
  return new Refusal(404, "pack-not-found", `This registry has no pack named ${name}.`, hint);
}
