import { readFileSync } from "node:fs";
import type { Extension } from "@skillpress/compiler/compile";
import { REPORT_FILE } from "@skillpress/model/layout";
import { type PageAssets, writeReport } from "@skillpress/report/html/write-report";
import { SPEC } from "@skillpress/rules/hosts/spec";

export const reportArtifacts: Extension["moreArtifacts"] = ({ settings, ...built }) => {
  const { ceilings, indexBudget: index, sectionTokens: section } = settings;
  const budgets = { ...ceilings, index, section, skill: SPEC.advisedBody.tokens };
  // The bundler writes it beside this module's chunk.
  const assets: PageAssets = JSON.parse(readFileSync(new URL("./report-page.json", import.meta.url), "utf8"));
  return new Map([[REPORT_FILE, { content: writeReport({ ...built, budgets }, assets) }]]);
};
