import { uniqueBy } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { LOCK_FILE, type LockedPack } from "@skillpress/model/formats/lockfile";
import { sha256 } from "@skillpress/model/hash";
import { listWords } from "@skillpress/model/text";
import { noRemote, toAddress } from "./address.ts";
import type { Network } from "./http.ts";
import { type Release, Remote } from "./remote.ts";

/** What the remotes offer, each question asked once. The first remote that knows a name answers for all its versions. */
export class Catalog {
  readonly #remotes: Remote[];
  readonly #locked: Record<string, LockedPack>;
  readonly #network: Network;
  readonly #listings = new Map<string, { remote?: Remote; versions: string[] }>();
  readonly #releases = new Map<string, Release | undefined>();

  constructor(remotes: Remote[], locked: Record<string, LockedPack>, network: Network) {
    this.#remotes = remotes;
    this.#locked = locked;
    this.#network = network;
  }

  /** Empty if no remote has the pack. */
  async versions(name: string): Promise<string[]> {
    return (await this.#listing(name)).versions;
  }

  /** For a version that is locked, the lockfile's word stands. */
  async describe(name: string, version: string): Promise<LockedPack> {
    if (this.#locked[name]?.version === version) return this.#locked[name];
    const { remote } = await this.#listing(name);
    const release = remote && (await this.#release(remote, name, version));
    if (!release) throw this.#notFound(name, version);
    return { version, sha256: release.sha256, remote: remote.address, dependencies: release.dependencies };
  }

  /** The hash is checked, so any remote that has the version will do. */
  async download(name: string, pack: LockedPack): Promise<Buffer> {
    const lister = this.#listings.get(name)?.remote;
    for (const remote of new Set([...(lister ? [lister] : []), ...this.#remotesFor(name)])) {
      const release = await this.#release(remote, name, pack.version);
      const tarball = release && (await remote.tarball(release));
      if (!tarball) continue;
      const found = sha256(tarball);
      if (found === pack.sha256) return tarball;
      const promiser = pack === this.#locked[name] ? LOCK_FILE : "its manifest";
      const message = `${name} ${pack.version} from ${remote.address} does not have the sha256 that ${promiser} gives.`;
      throw new SkillpressError("hash-mismatch", message, {
        hint: "A published version must never change. Ask whoever runs the registry before you trust it.",
        details: { expected: pack.sha256, found },
      });
    }
    throw this.#notFound(name, pack.version);
  }

  /** The addresses at which a name is looked for, in words. */
  placesOf(name: string): string {
    const addresses = this.#remotesFor(name).map(({ address }) => address);
    return listWords(addresses, "or");
  }

  async #listing(name: string): Promise<{ remote?: Remote; versions: string[] }> {
    const listing = this.#listings.get(name) ?? (await this.#findListing(name));
    this.#listings.set(name, listing);
    return listing;
  }

  async #findListing(name: string): Promise<{ remote?: Remote; versions: string[] }> {
    for (const remote of this.#remotesFor(name)) {
      const versions = await remote.versions(name);
      if (versions) return { remote, versions };
    }
    return { versions: [] };
  }

  async #release(remote: Remote, name: string, version: string): Promise<Release | undefined> {
    const key = remote.packUrl(name, version);
    if (!this.#releases.has(key)) this.#releases.set(key, await remote.release(name, version));
    return this.#releases.get(key);
  }

  /** Last comes the remote that the lockfile names for this pack, which is given no token. */
  #remotesFor(name: string): Remote[] {
    const address = this.#locked[name]?.remote;
    const locked = address ? [new Remote(toAddress(address, `${name}'s remote in ${LOCK_FILE}`), this.#network)] : [];
    const remotes = uniqueBy([...this.#remotes, ...locked], (remote) => remote.address);
    if (remotes.length === 0) throw noRemote(`install ${name} from`);
    return remotes;
  }

  #notFound(name: string, version: string): SkillpressError {
    return new SkillpressError("version-not-found", `${name} ${version} is not at ${this.placesOf(name)}.`, {
      hint: `Add a --remote that has it, or choose a version again with \`skillpress install ${name}\`.`,
    });
  }
}
