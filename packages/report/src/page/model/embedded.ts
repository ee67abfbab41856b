import { blockElement, type Projections, type ReportAtom, type TextBlock } from "../../html/data.ts";

function inflate(id: string): Response {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

export function readEmbedded<Value>(id: string): Promise<Value> {
  return inflate(id).json();
}

export async function readEmbeddedBytes(id: string): Promise<Uint8Array> {
  return new Uint8Array(await inflate(id).arrayBuffer());
}

const blocks = new Map<number, Promise<Map<string, Projections>>>();

export async function projectionsOf({ id, block }: ReportAtom): Promise<Projections> {
  const texts = blocks.get(block) ?? readEmbedded<TextBlock>(blockElement(block)).then((rows) => new Map(rows));
  blocks.set(block, texts);
  const found = (await texts).get(id);
  if (!found) throw new Error(`The report holds no text for ${id}.`);
  return found;
}
