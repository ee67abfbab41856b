import crypto from "node:crypto";

export function sha256(content: string | Uint8Array): string {
  // The one-shot form is much the faster on small inputs, but came only in Node 20.12.
  return crypto.hash?.("sha256", content) ?? crypto.createHash("sha256").update(content).digest("hex");
}

export function isSha256(value: unknown): value is string {
  return typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
}
