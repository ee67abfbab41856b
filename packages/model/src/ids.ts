import { sha256 } from "./hash.ts";

/** In UTF-8 bytes. These leave room for a checkout's own path under the 260 characters that Windows allows. */
const MAX_SCOPE_BYTES = 64;
const MAX_NAME_BYTES = 100;

const BEYOND_ASCII = /[^ -~]/;
const PLAIN_SLUG = /^(?!-|.*--|.*-$)[a-z\d-]+$/;
export const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?:\.|$)/i;
const SEGMENT = /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}._-]*[\p{L}\p{M}\p{N}_-])?$/u;

/** Lower-case words of any script, joined by single hyphens. Empty if the text has no letter or digit. */
export function slugify(text: string): string {
  if (PLAIN_SLUG.test(text)) return text;
  // Patterns with Unicode properties are slow to compile and to run.
  if (!/[^ -&(-~]/.test(text)) return (text.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-");
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/['’\p{Variation_Selector}\p{Me}]/gu, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^[-\p{M}]+|-+$/gu, "");
}

/** Cuts a slug to a size, keeping it distinct with a hash of the whole. */
function shorten(slug: string, maxBytes: number): string {
  if (3 * slug.length <= maxBytes || Buffer.byteLength(slug) <= maxBytes) return slug;
  const suffix = `-${sha256(slug).slice(0, 8)}`;
  let kept = "";
  for (const character of slug) {
    if (Buffer.byteLength(kept + character) > maxBytes - suffix.length) break;
    kept += character;
  }
  return kept.replace(/-+$/, "") + suffix;
}

/** Makes a slug usable as a file or folder name on Linux, macOS and Windows. */
export function safeName(slug: string): string {
  return shorten(WINDOWS_DEVICE.test(slug) ? `_${slug}` : slug, MAX_NAME_BYTES);
}

/** The scope for a pack, plugin or npm package name: `@org/pkg` gives `@org-pkg`. */
export function toScope(name: string): string {
  return `@${shorten(slugify(name), MAX_SCOPE_BYTES) || "pack"}`;
}

export function scopeOf(id: string): string {
  return id.slice(0, id.indexOf("/"));
}

export function nameOf(id: string): string {
  return id.slice(id.indexOf("/") + 1);
}

/** Equal for two names that would share a file on a system that ignores case and Unicode form. */
export function foldCase(name: string): string {
  return BEYOND_ASCII.test(name) ? name.normalize("NFC").toUpperCase().toLowerCase() : name.toLowerCase();
}

/** Says why an id that an author wrote cannot be used, if it cannot. */
export function idProblem(id: string): string | undefined {
  const [, scope, name] = /^@([^/]+)\/([^/]+)$/.exec(id) ?? [];
  if (!scope || !name) return "it is not of the form @scope/name";
  if (!SEGMENT.test(scope) || !SEGMENT.test(name)) return "it may hold only letters, digits, `-`, `_` and inner dots";
  if (WINDOWS_DEVICE.test(name)) return `Windows reserves the name "${name}"`;
  if (Buffer.byteLength(scope) > MAX_SCOPE_BYTES) return `its scope is over ${MAX_SCOPE_BYTES} bytes`;
  if (Buffer.byteLength(name) > MAX_NAME_BYTES) return `its name is over ${MAX_NAME_BYTES} bytes`;
  return undefined;
}
