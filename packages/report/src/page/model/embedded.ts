import { blockElement, type Projections, type ReportAtom, type TextBlock } from "../../html/data.ts";

export async function readEmbedded<Value>(id: string): Promise<Value> {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const blocks = new Map<number, Promise<Map<string, Projections>>>();

export async function projectionsOf({ id, block }: ReportAtom): Promise<Projections> {
  const texts = blocks.get(block) ?? readEmbedded<TextBlock>(blockElement(block)).then((rows) => new Map(rows));
  blocks.set(block, texts);
  const found = (await texts).get(id);
  if (!found) throw new Error(`The report holds no text for ${id}.`);
  return found;
}
