import { SkillpressError } from "@skillpress/model/error";
import { getProxyForUrl } from "proxy-from-env";

/** The proxy that the environment gives an HTTPS address. Plain HTTP has none, since a proxy could read its token. */
export function proxyFor(url: URL): URL | undefined {
  // The library applies NO_PROXY. Its own answer would take `host:port` for an HTTPS proxy, unlike curl and git.
  const given = (process.env.https_proxy || process.env.HTTPS_PROXY)?.trim();
  if (!given || url.protocol !== "https:" || !getProxyForUrl(url.href)) return undefined;
  const address = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // The value is not repeated, as it may hold a password.
  throw new SkillpressError("invalid-remote", "HTTPS_PROXY is not the address of an HTTP or HTTPS proxy.", {
    hint: `Write it like http://proxy.example.com:3128, or add ${url.hostname} to NO_PROXY.`,
    exitCode: 2,
  });
}
