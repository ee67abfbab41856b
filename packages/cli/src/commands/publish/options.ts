import { InvalidArgumentError, Option } from "commander";

const MAX_TIMEOUT_SECONDS = 86_400;

export interface RemoteOptions {
  remote?: string[];
  timeout: number;
}

/** The value is checked later, since a refusal here would print it, and it may hold a password. */
export function remoteOption(description: string): Option {
  return new Option("--remote <url>", `${description} (default: PRIME_REGISTRY)`).argParser(
    (value, earlier: string[] = []) => [...earlier, value],
  );
}

export function timeoutOption(): Option {
  return new Option("--timeout <seconds>", "how long a registry may be silent").default(15).argParser((value) => {
    if (Number(value) >= 0.001 && Number(value) <= MAX_TIMEOUT_SECONDS) return Number(value);
    throw new InvalidArgumentError(`Expected a number of seconds above 0, up to ${MAX_TIMEOUT_SECONDS}.`);
  });
}
