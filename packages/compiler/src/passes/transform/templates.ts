import type { BuiltInPass } from "../built-in-pass.ts";

/** Renders the files that the configuration names as templates. */
export const templates: BuiltInPass = {
  name: "templates",
  async transformAll(sources) {
    const { corpus, paths } = sources;
    if (corpus.templates.size === 0) return;
    const { Templates } = await import("../../templates/templates.ts");
    const renderer = new Templates(sources);
    for (const path of paths) {
      if (renderer.isForOtherHosts(path)) {
        corpus.leaveOut(path, `not for ${renderer.host}`);
        continue;
      }
      const rendered = renderer.renderSource(path);
      if (!rendered) continue;
      corpus.rendered.set(path, rendered);
      if (rendered.edits.length > 0) corpus.replaceText(path, rendered.text);
    }
  },
  *validate({ corpus, symbols }) {
    for (const [path, { faults }] of corpus.rendered) {
      // A script that could not be rendered spoils its skill.
      const file = symbols.byPath.get(path) ?? symbols.byPath.get(corpus.place(path).skill ?? "");
      for (const diagnostic of faults) yield { diagnostic, ids: file?.nodes.map(({ id }) => id) };
    }
  },
};
