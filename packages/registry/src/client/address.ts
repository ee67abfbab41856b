import { SkillpressError } from "@skillpress/model/error";

/** A registry's address in one spelling, without a final slash. The refusal never repeats it, as it may hold a secret. */
export function toAddress(given: string, source: string): string {
  const url = toHttpUrl(given.trim());
  if (url && !url.search && !url.hash) return url.origin + url.pathname.replace(/(?<!\/)\/+$/, "");
  throw new SkillpressError("invalid-remote", `${source} is not the address of a registry.`, {
    hint: "Write it like https://registry.example.com, with no password or query. A token goes in SKILLPRESS_TOKEN.",
    exitCode: 2,
  });
}

export function toHttpUrl(text: string, base?: string): URL | undefined {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

export function noRemote(purpose: string): SkillpressError {
  return new SkillpressError("no-remote", `There is no registry to ${purpose}.`, {
    hint: "Pass --remote URL, or set PRIME_REGISTRY. Skillpress has no default.",
    exitCode: 2,
  });
}
