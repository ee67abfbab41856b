import type { Corpus, Settings } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import type { Position } from "@skillpress/model/diagnostic";
import { parse, TomlError } from "smol-toml";

export const AGENTSKILL_CONFIG = "agentskill.toml";

export type SignatureMode = "auto" | "on" | "off";

export interface Signing {
  /** Undefined when the file that would decide cannot be read. */
  wanted: boolean | undefined;
  /** What decided, in words. */
  source: string;
  fault?: Position & { cause: string };
}

/** Whether managed files are signed: by the flag, else our configuration, else Agentskill's. */
export function readSigning(corpus: Corpus, { agentsMd }: Settings, mode: SignatureMode = "auto"): Signing {
  if (mode !== "auto") return { wanted: mode === "on", source: `--signature ${mode}` };
  if (agentsMd?.signature !== undefined) return { wanted: agentsMd.signature, source: "skillpress.yaml" };
  const bytes = corpus.read(AGENTSKILL_CONFIG);
  if (!bytes) return { wanted: true, source: "the default" };

  const source = AGENTSKILL_CONFIG;
  const { text } = decodeText(bytes);
  try {
    const { signature = true } = parse(text);
    if (typeof signature === "boolean") return { wanted: signature, source };
    const line = Math.max(1, text.split("\n").findIndex((row) => row.includes("signature")) + 1);
    return { wanted: undefined, source, fault: { line, column: 1, cause: "signature is neither true nor false" } };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const { line, column } = error;
    return { wanted: undefined, source, fault: { line, column, cause: "it is not valid TOML" } };
  }
}
