// esbuild plugins that make the bundles start sooner, or mend a library.
import { readFileSync } from "node:fs";

export const VOCABULARY_FILE = "o200k_base.bin";

/** Swaps 200,000 string literals, which each thread would have to parse and index, for one file read. */
export const savedVocabulary = {
  name: "saved-vocabulary",
  setup(bundler) {
    bundler.onLoad({ filter: /packed-vocabulary\.ts$/ }, () => ({
      contents: `import { readFileSync } from "node:fs";
        export const packedVocabulary = () => readFileSync(new URL("./${VOCABULARY_FILE}", import.meta.url));`,
    }));
  },
};

/**
 * satteri's forty modules are bundled, since each thread would load them one by one. Its binary is not, so its loader
 * is told where the installed package is. package.json pins the two to one version.
 */
export const installedSatteriBinary = {
  name: "installed-satteri-binary",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules[\\/]satteri[\\/]index\.js$/ }, ({ path }) => ({
      contents: `import { pathToFileURL as toUrl } from "node:url";
        import { createRequire as requireFrom } from "node:module";
        const installedUrl = new URL("../index.js", toUrl(requireFrom(import.meta.url).resolve("satteri"))).href;
        ${readFileSync(path, "utf8").replaceAll("import.meta.url", "installedUrl")}`,
    }));
  },
};

/** zod's messages in sixty other languages are half of its size. */
export const zodInEnglish = {
  name: "zod-in-english",
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

/**
 * Before Node 22.15, fresh-import hears of a module's imports from another thread, and waits one turn of the event loop
 * for them. On a busy machine the last are still in the port by then, and edits to those files would go unnoticed.
 */
export const freshImportHearsAll = {
  name: "fresh-import-hears-all",
  setup(bundler) {
    bundler.onLoad({ filter: /fresh-import[\\/]dist[\\/]index\.js$/ }, ({ path }) => {
      const code = readFileSync(path, "utf8");
      const wait = "await new Promise((resolve) => setImmediate(resolve));";
      if (!code.includes(wait)) throw new Error("fresh-import has changed. See whether it still needs mending.");
      const readAll = 'for (let late; (late = receiveMessageOnPort(port1)); ) port1.emit("message", late.message);';
      return {
        contents: `import { receiveMessageOnPort } from "node:worker_threads";\n${code.replace(wait, readAll)}`,
      };
    });
  },
};

/** Leaves out the code of every command but one. Their definitions stay, for `--help` and for suggestions. */
export function onlyCommand(name) {
  return {
    name: "only-command",
    setup(bundler) {
      bundler.onResolve({ filter: /\.ts$/ }, ({ kind, importer }) => {
        const command = /[\\/]commands[\\/]([^\\/]+)[\\/]/.exec(
          importer.slice(bundler.initialOptions.absWorkingDir.length),
        )?.[1];
        return kind === "dynamic-import" && command && command !== name ? { external: true } : undefined;
      });
    },
  };
}
