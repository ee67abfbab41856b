import type { HonoRequest } from "hono";

const HOST = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?$/i;
const PREFIX = /^(?:\/[\w.~%@-]+)+\/?$/;

/** The address that the client used, without a final slash, as any reverse proxy in between reports it. */
export function baseUrlOf(request: HonoRequest): string {
  // Each proxy appends to these lists, so the first entry is the client's own view.
  const first = (header: string): string => request.header(header)?.split(",", 1)[0]?.trim() ?? "";
  const forwarded = (key: string): string =>
    new RegExp(`(?:^|;) *${key}="?([^";]*)`, "i").exec(first("forwarded"))?.[1] ?? first(`x-forwarded-${key}`);

  const protocol = forwarded("proto").toLowerCase() === "https" ? "https" : "http";
  const host = HOST.exec(forwarded("host"))?.[0] ?? new URL(request.url).host;
  const prefix = PREFIX.exec(first("x-forwarded-prefix"))?.[0] ?? "";
  return `${protocol}://${host}${prefix.replace(/\/$/, "")}`;
}
