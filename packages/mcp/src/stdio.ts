import { pipeline, Transform } from "node:stream";
import { deserializeMessage, ProtocolErrorCode, type RequestId } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { isRecord } from "@skillpress/model/collections";

const MAX_MESSAGE_MIB = 10;
/** How much is kept of each end of a message that is too long, to find its id in. */
const END_BYTES = 1024;

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
const TEXT_FIELD = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:\s*${TEXT_FIELD}\s*,)*\s*${ID}\s*,`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${TEXT_FIELD})*\s*\}\s*$`);

interface Refusal {
  id?: RequestId | undefined;
  code: number;
  message: string;
  /** A notification or a response is never answered. */
  isUnanswered?: boolean;
}

/** The SDK's transport, which by itself drops a malformed request unanswered and closes on a long one. */
export class AnsweringTransport extends StdioServerTransport {
  constructor() {
    const input = soundMessages(({ id, isUnanswered, ...error }) => {
      this.onerror?.(new Error(error.message));
      if (!isUnanswered) this.send({ jsonrpc: "2.0", id, error }).catch((failure) => this.onerror?.(failure));
    });
    super(input, process.stdout, { maxBufferSize: Infinity });
    // A failure of stdin reaches the transport as an error of `input`.
    pipeline(process.stdin, input, () => {});
  }

  override async close(): Promise<void> {
    await super.close();
    process.stdin.unpipe().pause();
  }
}

/** Passes on the lines that are messages, and refuses the others. */
function soundMessages(refuse: (refusal: Refusal) => void): Transform {
  let pieces: Buffer[] = [];
  let size = 0;
  const isTooLong = (): boolean => size > MAX_MESSAGE_MIB * 2 ** 20;
  const keep = (piece: Buffer): void => {
    pieces.push(piece);
    size += piece.length;
    if (!isTooLong()) return;
    const kept = Buffer.concat(pieces);
    pieces = [kept.subarray(0, END_BYTES), kept.subarray(-END_BYTES)];
  };
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let start = 0;
      for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", start)) {
        keep(chunk.subarray(start, end));
        const line = Buffer.concat(pieces).toString().trim();
        const refusal = isTooLong() ? tooLong(line) : line && faultOf(line);
        if (refusal) refuse(refusal);
        else if (line) this.push(`${line}\n`);
        [pieces, size, start] = [[], 0, end + 1];
      }
      keep(chunk.subarray(start));
      done();
    },
  });
}

function tooLong(ends: string): Refusal {
  const id = (ID_AT_START.exec(ends) ?? ID_AT_END.exec(ends))?.[1];
  return {
    id: id && (id.startsWith('"') ? id.slice(1, -1) : Number(id)),
    code: ProtocolErrorCode.InvalidRequest,
    message: `The message is over ${MAX_MESSAGE_MIB} MiB, so it was not read. Send a shorter one.`,
  };
}

function faultOf(line: string): Refusal | undefined {
  try {
    deserializeMessage(line);
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError)
      return { code: ProtocolErrorCode.ParseError, message: "The line is not JSON. Send one message on each line." };
  }
  const value: unknown = JSON.parse(line);
  const fields = isRecord(value) ? value : {};
  const { id, method, params = {} } = fields;
  return {
    id: typeof id === "string" || typeof id === "number" ? id : undefined,
    code: ProtocolErrorCode.InvalidRequest,
    message: isRecord(params)
      ? 'The message is no JSON-RPC request. Send one object with "jsonrpc": "2.0", "id", "method" and any "params".'
      : 'The message\'s "params" must be an object.',
    isUnanswered: method === undefined ? "result" in fields || "error" in fields : id === undefined,
  };
}
