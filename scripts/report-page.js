import { build } from "esbuild";
import { licenceNotices } from "./licence-notices.js";
import { ROOT } from "./project.js";

const PAGE = "packages/report/src/page";

/** The browser's half of `report.html`, which `build --report` copies into each report. */
export async function bundleReportPage() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [`${PAGE}/main.tsx`, `${PAGE}/styles/main.css`],
    outdir: "page",
    bundle: true,
    minify: true,
    // The page shares modules with the runtime. What they import from Node must go unused, and so be dropped.
    external: ["node:*"],
    define: { "process.platform": '"browser"' },
    format: "iife",
    target: "es2023",
    write: false,
    metafile: true,
    legalComments: "none",
    logLevel: "warning",
  });
  const [script, style] = [".js", ".css"].map((ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text);
  const unmet = /\b(?:process|Buffer)\.\w+|(?<=")node:\w+/.exec(script);
  if (unmet) throw new Error(`The report's script needs ${unmet[0]}, which a browser lacks.`);
  if (/<!--|<\/script/i.test(script)) throw new Error("The report's script cannot be put inside a script element.");
  return { metafile, assets: { script, style, licences: licenceNotices(metafile) } };
}
