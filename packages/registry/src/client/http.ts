import { request as httpRequest, type IncomingHttpHeaders } from "node:http";
import { request as httpsRequest } from "node:https";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, errorMessage, SkillpressError } from "@skillpress/model/error";
import { formatNumber, oneLine } from "@skillpress/model/text";
import { HttpsProxyAgent } from "https-proxy-agent";
import { proxyFor } from "./proxy.ts";

const MAX_TRIES = 3;
const FIRST_PAUSE_MS = 400;
const MAX_PAUSE_MS = 10_000;
/** A transfer that never quite stalls is given up after this many time-outs. */
const DEADLINE_IN_TIMEOUTS = 40;
const UPLOAD_PIECE_BYTES = 1 << 16;
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const PASSING_ERRORS = /^(?:ECONN|ETIMEDOUT|EPIPE|EAI_AGAIN|E(?:HOST|NET)UNREACH)/;
const UNKNOWN_AUTHORITY = /SELF_SIGNED|^UNABLE_TO_(?:GET_ISSUER|VERIFY_LEAF)/;

export interface Network {
  /** How long a connection may be silent. */
  timeoutMs: number;
  onRetry?: (message: string) => void;
}

export interface Request {
  url: URL;
  token?: string;
  /** Makes it a POST. */
  body?: { type: string; bytes: Buffer };
  /** Of the answer. */
  maxBytes: number;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** An earlier try failed in a way that leaves open whether the server acted on it. */
  mayBeRepeat: boolean;
}

/** Sends a request, and again after a failure that may pass. It follows no redirect. */
export async function send(request: Request, network: Network): Promise<Answer> {
  const proxy = proxyFor(request.url);
  const route = request.url.origin + (proxy ? ` through the proxy ${proxy.origin}` : "");
  let mayBeRepeat = false;
  for (let tries = 1; ; tries++) {
    let pause = FIRST_PAUSE_MS * 2 ** (tries - 1) * (1 + Math.random() / 2);
    let fault: string;
    try {
      const answer = await sendOnce(request, proxy, network.timeoutMs);
      if (!PASSING_STATUSES.has(answer.status) || tries === MAX_TRIES) return { ...answer, mayBeRepeat };
      fault = `status ${answer.status}`;
      mayBeRepeat ||= answer.status >= 500;
      pause = Math.max(pause, Number(answer.headers["retry-after"]) * 1000 || 0);
    } catch (error) {
      if (error instanceof SkillpressError) throw error;
      const code = errorCode(error) ?? "";
      fault = code === "ECONNRESET" ? "the connection was cut" : oneLine(errorMessage(error)) || code;
      mayBeRepeat ||= code !== "ECONNREFUSED";
      if (!PASSING_ERRORS.test(code) || tries === MAX_TRIES) {
        throw new SkillpressError("remote-unreachable", `The request to ${route} failed: ${fault}.`, {
          hint: failureHint(code, proxy),
        });
      }
    }
    network.onRetry?.(`The request to ${route} failed (${fault}). Trying again, ${tries + 1} of ${MAX_TRIES}.`);
    await sleep(Math.min(pause, MAX_PAUSE_MS));
  }
}

function failureHint(code: string, proxy: URL | undefined): string {
  if (UNKNOWN_AUTHORITY.test(code))
    return "If you trust the authority that signed the certificate, name its PEM file in NODE_EXTRA_CA_CERTS.";
  const suspects = proxy
    ? "the address, HTTPS_PROXY with any user and password, and NO_PROXY"
    : "the address and the network";
  return `Check ${suspects}${code === "ETIMEDOUT" ? ", or raise --timeout" : ""}.`;
}

/** Not `fetch`, which cannot tell a slow upload from a stalled one, and would undo a tarball's gzip on some hosts. */
function sendOnce(
  { url, token, body, maxBytes }: Request,
  proxy: URL | undefined,
  timeoutMs: number,
): Promise<Omit<Answer, "mayBeRepeat">> {
  return new Promise((resolve, reject) => {
    const outgoing = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
      method: body ? "POST" : "GET",
      timeout: timeoutMs,
      agent: proxy && new HttpsProxyAgent(proxy, { timeout: timeoutMs }),
      headers: {
        "User-Agent": "skillpress",
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": body.type, "Content-Length": body.bytes.length }),
      },
    });
    const fail = (error: Error): void => {
      reject(error);
      outgoing.destroy();
    };
    const timeOut = (cause: string): void => fail(Object.assign(new Error(cause), { code: "ETIMEDOUT" }));
    const deadlineMs = Math.min(timeoutMs * DEADLINE_IN_TIMEOUTS, 2 ** 31 - 1);
    const deadline = setTimeout(timeOut, deadlineMs, `timed out, unfinished after ${deadlineMs / 1000} s`);
    outgoing.on("close", () => clearTimeout(deadline));
    outgoing.on("timeout", () => timeOut(`timed out after ${timeoutMs / 1000} s of silence`));
    outgoing.on("error", fail);
    // The agent would pass off the proxy's refusal as the registry's answer.
    outgoing.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
      const code = PASSING_STATUSES.has(statusCode) ? "ECONNREFUSED" : undefined;
      if (statusCode !== 200) fail(Object.assign(new Error(`the proxy answered with status ${statusCode}`), { code }));
    });
    outgoing.on("response", (incoming) => {
      const pieces: Buffer[] = [];
      let size = 0;
      if (Number(incoming.headers["content-length"]) > maxBytes) fail(tooLarge(url, maxBytes));
      incoming.on("error", fail);
      incoming.on("data", (piece: Buffer) => {
        size += piece.length;
        if (size > maxBytes) fail(tooLarge(url, maxBytes));
        else pieces.push(piece);
      });
      incoming.on("end", () => {
        resolve({ status: incoming.statusCode ?? 0, headers: incoming.headers, body: Buffer.concat(pieces) });
        // A refusal may come before the upload is over.
        if (!outgoing.writableFinished) outgoing.destroy();
      });
    });
    if (body) Readable.from(inPieces(body.bytes)).pipe(outgoing);
    else outgoing.end();
  });
}

function* inPieces(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += UPLOAD_PIECE_BYTES) yield bytes.subarray(at, at + UPLOAD_PIECE_BYTES);
}

function tooLarge({ origin }: URL, maxBytes: number): SkillpressError {
  return new SkillpressError("answer-too-large", `${origin} sent over ${formatNumber(maxBytes)} bytes.`, {
    hint: "That is more than Skillpress downloads at once. Check that the address is a registry's.",
  });
}
