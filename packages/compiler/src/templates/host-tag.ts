import { HOSTS } from "@skillpress/model/hosts/table";
import {
  type Context,
  type Emitter,
  type Liquid,
  type Parser,
  Tag,
  type TagToken,
  type Template,
  type TopLevelToken,
} from "liquidjs";
import { TemplateFault, unknownName } from "./fault.ts";

/** `{% host codex, gemini %}…{% else %}…{% endhost %}`. Unlike `if host == "…"`, it notices a misspelt name. */
export function hostTag(host: string): Liquid["tags"][string] {
  return class extends Tag {
    readonly #chosen: Template[];

    constructor(token: TagToken, rest: TopLevelToken[], liquid: Liquid, parser: Parser) {
      super(token, rest, liquid);
      const names = token.args.match(/[^\s,"']+/g) ?? [""];
      const unknown = names.find((name) => !Object.hasOwn(HOSTS, name));
      if (unknown !== undefined) throw unknownName("host", unknown, Object.keys(HOSTS));
      const [own, others]: [Template[], Template[]] = [[], []];
      let branch = own;
      const stream = parser.parseStream(rest);
      stream
        .on("template", (template: Template) => branch.push(template))
        .on("tag:else", () => {
          branch = others;
        })
        .on("tag:endhost", () => stream.stop())
        .on("end", () => {
          throw new TemplateFault("This block is never closed.", "End it with {% endhost %}.");
        })
        .start();
      this.#chosen = names.includes(host) ? own : others;
    }

    *render(context: Context, emitter: Emitter): Generator<unknown, void, unknown> {
      yield this.liquid.renderer.renderTemplates(this.#chosen, context, emitter);
    }
  };
}
