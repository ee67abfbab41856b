import { baseName } from "./paths.ts";

const SECRET_NAME = /^(?:\.env.*|\.netrc|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|.+\.(?:p12|pfx|ppk|jks|keystore))$/i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n|[\w-]+: .*\n)*[A-Za-z0-9+/]{40}/;

export function hasSecretName(path: string): boolean {
  return SECRET_NAME.test(baseName(path));
}

/** True only with key material after the header, so that a scanner's list of patterns is not taken for a key. */
export function holdsPrivateKey(content: Uint8Array): boolean {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  return bytes.includes("PRIVATE KEY") && PRIVATE_KEY.test(bytes.toString("latin1"));
}
