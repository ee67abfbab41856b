import { toAddress } from "@skillpress/registry/client/address";
import type { Network } from "@skillpress/registry/client/http";
import { printMessage } from "../../print/message.ts";
import type { RemoteOptions } from "./options.ts";

export function addressesFrom({ remote }: RemoteOptions): string[] {
  if (remote) return [...new Set(remote.map((given) => toAddress(given, "--remote")))];
  const address = addressFromEnvironment();
  return address ? [address] : [];
}

export function addressFromEnvironment(): string | undefined {
  const given = process.env.PRIME_REGISTRY?.trim();
  return given ? toAddress(given, "PRIME_REGISTRY") : undefined;
}

export function tokenFromEnvironment(): string | undefined {
  return process.env.SKILLPRESS_TOKEN?.trim() || undefined;
}

export function networkFrom({ timeout }: RemoteOptions): Network {
  return {
    timeoutMs: Math.round(timeout * 1000),
    onRetry: (message) => printMessage("note", message),
  };
}
