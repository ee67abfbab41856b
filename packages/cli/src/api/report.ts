import { readFileSync } from "node:fs";
import { type BuiltInPass, rootIndexTokens } from "@skillpress/compiler/pass";
import { HOSTS } from "@skillpress/model/hosts/table";
import { REPORT_FILE } from "@skillpress/model/layout";
import { type PageAssets, writeReport } from "@skillpress/report/html/write-report";

export const reportPass: BuiltInPass = {
  name: "report",
  readsArtifacts: true,
  emit({ settings, graph, manifest, diagnostics, artifacts, read }) {
    const { ceilings, indexBudget: index, sectionTokens: section } = settings;
    const budgets = { ...ceilings, index, section, skill: HOSTS.spec.advisedBody.tokens };
    // The bundler writes it beside this module's chunk.
    const assets: PageAssets = JSON.parse(readFileSync(new URL("./report-page.json", import.meta.url), "utf8"));
    // Findings have the author's line numbers. Only sources are quoted: any other file may be private.
    const { corpus, files } = graph;
    const quotable = new Set([...files.map(({ unit }) => unit.path), ...corpus.templates.values()]);
    const readSource = (path: string) => (quotable.has(path) ? corpus.readAsWritten(path) : undefined);
    const built = { manifest, diagnostics, read, readSource, indexTokens: rootIndexTokens(artifacts), budgets };
    return [[REPORT_FILE, { content: writeReport(built, assets) }]];
  },
};
