import { createHash } from "node:crypto";
import { unzlibSync, zlibSync } from "fflate";
import { APP_ELEMENT, type Budgets, blockElement, DATA_ELEMENT, type ReportData, SEARCH_ELEMENT } from "./data.ts";
import { gather, type ReportInput } from "./gather.ts";

/** Made by scripts/report-page.js. */
export interface PageAssets {
  script: string;
  style: string;
  licences: string;
}

/** The whole of `report.html`. Apart from the title, corpus text is in it only as base64. */
export function writeReport(input: ReportInput, { script, style, licences }: PageAssets): string {
  const { data, blocks, searchIndex } = gather(input);
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  // The empty icon keeps a browser from asking a server for one.
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeText(data.name)} · Skillpress report</title>
<style>${style}</style>
</head>
<body>
<div id="${APP_ELEMENT}"><p class="empty">Opening the report. It needs JavaScript, which some previews turn off: if this stays, download the file and open it in a browser.</p></div>
<footer><details><summary>Made by Skillpress. Licences of the libraries in this page</summary><pre>${escapeText(licences)}</pre></details></footer>
${embedJson(DATA_ELEMENT, data)}
${embed(SEARCH_ELEMENT, searchIndex)}
${blocks.map((block, index) => embedJson(blockElement(index), block)).join("\n")}
<script>${script}</script>
</body>
</html>
`;
}

/** The same report for a build with another root index, which is all that a layout changes in it. */
export function reviseReport(html: string, { tokens, budget }: { tokens: number; budget: Budgets["index"] }): string {
  return html.replace(new RegExp(`<script [^>]*id="${DATA_ELEMENT}">([^<]*)</script>`), (_, base64: string) => {
    const data: ReportData = JSON.parse(Buffer.from(unzlibSync(Buffer.from(base64, "base64"))).toString());
    return embedJson(DATA_ELEMENT, { ...data, indexTokens: tokens, budgets: { ...data.budgets, index: budget } });
  });
}

function embedJson(id: string, value: unknown): string {
  return embed(id, Buffer.from(JSON.stringify(value)));
}

function embed(id: string, bytes: Uint8Array): string {
  // Not Node's zlib, whose bytes vary with its version and the processor.
  const packed = zlibSync(bytes, { level: 4 });
  return `<script type="application/octet-stream" id="${id}">${Buffer.from(packed).toString("base64")}</script>`;
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
