import { sha256 } from "@skillpress/model/hash";

const digests = new WeakMap<Uint8Array, string>();

/** The SHA-256 of a file's bytes, worked out once however many stages ask. */
export function digestOf(bytes: string | Uint8Array): string {
  if (typeof bytes === "string") return sha256(bytes);
  let digest = digests.get(bytes);
  if (digest === undefined) {
    digest = sha256(bytes);
    digests.set(bytes, digest);
  }
  return digest;
}
