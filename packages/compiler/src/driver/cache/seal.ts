import { createCipheriv, createHash } from "node:crypto";

export const SEAL_BYTES = 16;

/**
 * A checksum of some content and of its `writer`. It is GMAC, which processors work out several times faster than
 * SHA-256, and it guards against damage, not forgery.
 */
export class Seal {
  readonly #cipher;

  constructor(writer: string) {
    this.#cipher = createCipheriv("aes-256-gcm", createHash("sha256").update(writer).digest(), Buffer.alloc(12));
  }

  add(content: Uint8Array): this {
    this.#cipher.setAAD(content);
    return this;
  }

  close(): Buffer {
    this.#cipher.final();
    return this.#cipher.getAuthTag();
  }
}
