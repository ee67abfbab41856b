import { createHash } from "node:crypto";
import type { Artifact } from "./artifact.ts";

const scratch = Buffer.allocUnsafeSlow(1 << 18);
/** Not worth copying. */
const LARGE_PART_BYTES = 1 << 16;

/** A large file of many small parts. It is hashed and written without ever being whole, since new memory is slow. */
export class JoinedFile implements Artifact {
  sha256 = "";
  #parts: readonly Uint8Array[] = [];
  readonly #hash = createHash("sha256");

  get parts(): readonly Uint8Array[] {
    return this.#parts;
  }

  get content(): Uint8Array {
    return Buffer.concat(this.#parts);
  }

  append(parts: readonly Uint8Array[]): this {
    this.#parts = this.#parts.concat(parts);
    // Small parts are gathered, to spare calls.
    let end = 0;
    for (const part of parts) {
      const isLarge = part.length > LARGE_PART_BYTES;
      if (isLarge || end + part.length > scratch.length) {
        this.#hash.update(scratch.subarray(0, end));
        end = 0;
      }
      if (isLarge) this.#hash.update(part);
      else {
        scratch.set(part, end);
        end += part.length;
      }
    }
    this.sha256 = this.#hash.update(scratch.subarray(0, end)).copy().digest("hex");
    return this;
  }
}
