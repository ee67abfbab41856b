import { isRecord } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { parseJson } from "@skillpress/model/formats/manifest";
import { isPackVersion, toPackManifest } from "@skillpress/model/formats/pack-yaml";
import { oneLine } from "@skillpress/model/text";
import { toHttpUrl } from "./address.ts";
import { type Answer, type Network, type Request, send } from "./http.ts";

const MAX_JSON_BYTES = 8 << 20;
const MAX_TARBALL_BYTES = 256 << 20;
const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const STATUS_CODES: Record<number, string> = {
  401: "unauthorized",
  403: "forbidden",
  409: "version-exists",
  413: "upload-too-large",
};

/** One version of a pack, as a registry describes it. */
export interface Release {
  name: string;
  version: string;
  sha256: string;
  dependencies: Record<string, string>;
  tarballUrl: URL;
}

/** One registry. Its token is sent only to addresses under its own. A read gives undefined for a 404. */
export class Remote {
  readonly address: string;
  readonly #network: Network;
  readonly #token: string | undefined;
  /** Reads go without the token until the registry asks for one. */
  #asksForToken = false;

  constructor(address: string, network: Network, token?: string) {
    if (token && !/^[!-~]+$/.test(token)) {
      throw new SkillpressError("invalid-token", "SKILLPRESS_TOKEN has a space or a character that no token has.", {
        hint: "Set it to just what `skillpress registry token` printed.",
        exitCode: 2,
      });
    }
    this.address = address;
    this.#network = network;
    this.#token = token;
  }

  async versions(name: string): Promise<string[] | undefined> {
    const listing = await this.#getJson(this.packUrl(name), `list ${name}`);
    if (!listing) return undefined;
    if (!Array.isArray(listing.versions)) throw this.unexpected(`its answer for ${name} lists no versions`);
    const versions = listing.versions.map((each) => (isRecord(each) ? each.version : each));
    return versions.filter((version) => typeof version === "string" && isPackVersion(version));
  }

  async release(name: string, version: string): Promise<Release | undefined> {
    const url = this.packUrl(name, version);
    const data = await this.#getJson(url, `describe ${name} ${version}`);
    if (!data) return undefined;
    const { sha256, dependencies, ...found } = toPackManifest(data, () => url);
    if (found.name !== name || found.version !== version) {
      throw this.unexpected(`asked for ${name} ${version}, it described another pack or version`);
    }
    if (!sha256) throw this.unexpected(`it gives no sha256 for ${name} ${version}`);
    const tarballUrl = this.#nextUrl(typeof data.tarball_url === "string" ? data.tarball_url : `${url}/tarball`, url);
    return { name, version, sha256, dependencies, tarballUrl };
  }

  tarball({ name, version, tarballUrl }: Release): Promise<Buffer | undefined> {
    return this.#get(tarballUrl, MAX_TARBALL_BYTES, `send ${name} ${version}`);
  }

  upload(body: Request["body"]): Promise<Answer> {
    const url = new URL(`${this.address}/publish`);
    return send({ url, body, token: this.#token, maxBytes: MAX_JSON_BYTES }, this.#network);
  }

  packUrl(...segments: string[]): string {
    return [this.address, "pack", ...segments.map(encodeURIComponent)].join("/");
  }

  /** Says that the registry did not do `action`, in its own words if it gave any. */
  refusal({ status, body }: Answer, action: string, hint?: string): SkillpressError {
    const data = parseJson(body.toString());
    const said = isRecord(data) ? (data.error ?? data) : undefined;
    const fields = isRecord(said) ? said : { message: said };
    const reason = this.#quote(fields.message);
    const message = `${this.address} did not ${action} (status ${status})${reason ? `: ${reason}` : "."}`;
    return new SkillpressError(STATUS_CODES[status] ?? "remote-refused", message, {
      hint: hint ?? (this.#quote(fields.hint) || "Check the address, and ask whoever runs the registry."),
      details: { status },
    });
  }

  unexpected(cause: string): SkillpressError {
    return new SkillpressError("invalid-answer", `${this.address} does not answer as a registry does: ${cause}.`, {
      hint: "Check the address, and that no sign-in page stands in front of it.",
    });
  }

  /** A server's text may repeat the request's headers. */
  #quote(text: unknown): string {
    if (typeof text !== "string") return "";
    return oneLine((this.#token ? text.replaceAll(this.#token, "[token]") : text).slice(0, 500));
  }

  async #getJson(url: string, action: string): Promise<Record<string, unknown> | undefined> {
    const body = await this.#get(new URL(url), MAX_JSON_BYTES, action);
    const data = body && parseJson(body.toString());
    if (body === undefined || isRecord(data)) return data as Record<string, unknown> | undefined;
    throw this.unexpected(`asked to ${action}, it sent no JSON object`);
  }

  async #get(first: URL, maxBytes: number, action: string): Promise<Buffer | undefined> {
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const token = redirects === 0 && url.href.startsWith(`${this.address}/`) ? this.#token : undefined;
      let answer = await send({ url, maxBytes, token: this.#asksForToken ? token : undefined }, this.#network);
      const isDenied = (): boolean => answer.status === 401 || answer.status === 403;
      if (isDenied() && token && !this.#asksForToken) {
        this.#asksForToken = true;
        answer = await send({ url, maxBytes, token }, this.#network);
      }
      if (answer.status === 200) return answer.body;
      if (answer.status === 404) return undefined;
      if (!REDIRECTS.has(answer.status) || !answer.headers.location) {
        throw this.refusal(answer, action, isDenied() && !token ? this.#withoutTokenHint(url) : undefined);
      }
      url = this.#nextUrl(answer.headers.location, url.href);
    }
    throw this.unexpected(`it redirects more than ${MAX_REDIRECTS} times`);
  }

  #withoutTokenHint({ origin }: URL): string {
    return this.#token
      ? `It points on to ${origin}, and a token does not follow. Give the registry's final address.`
      : `No token was sent. Set SKILLPRESS_TOKEN, and say which remote it is for with PRIME_REGISTRY=${this.address}.`;
  }

  #nextUrl(target: string, from: string): URL {
    const url = toHttpUrl(target, from);
    if (!url) throw this.unexpected("it points to something other than an HTTP address");
    if (from.startsWith("https:") && url.protocol === "http:") throw this.unexpected("it points from HTTPS to HTTP");
    return url;
  }
}
