import { unescape as unescapeUri } from "node:querystring";
import {
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import { LEVELS } from "@skillpress/model/atom";
import { SkillpressError } from "@skillpress/model/error";
import { INDEX_FILE, SUB_INDEX_FOLDER } from "@skillpress/model/layout";
import type { Library } from "@skillpress/runtime/library/library";
import { indexesOf, PACK_INDEXES } from "./indexes.ts";
import { explain, type LiveBuild } from "./live-build.ts";

const SCHEME = "prime://";
const XML = "application/xml";
const MARKDOWN = "text/markdown";

/** A URI only ever selects among the files that the build names. It is never used as a path. */
export function registerResources(server: McpServer, live: LiveBuild): void {
  const serve = (uri: URL, mimeType: string, textIn: (build: Library) => string | undefined): ReadResourceResult => {
    try {
      const { build } = live.current();
      const text = textIn(build);
      if (text !== undefined) return { contents: [{ uri: uri.href, mimeType, text }] };
    } catch (error) {
      throw new ProtocolError(ProtocolErrorCode.InternalError, explain(error));
    }
    throw new ResourceNotFoundError(uri.href, `The build has no ${uri.href}. Start from ${SCHEME}${INDEX_FILE}.`);
  };
  const serveIndex = (uri: URL, path: string): ReadResourceResult =>
    serve(uri, XML, (build) => indexesOf(build).get(path)?.());

  server.registerResource(
    "index",
    `${SCHEME}${INDEX_FILE}`,
    { description: `What the corpus holds, one line per atom. Read an href as ${SCHEME}<href>.`, mimeType: XML },
    (uri) => serveIndex(uri, INDEX_FILE),
  );
  server.registerResource(
    "sub-index",
    new ResourceTemplate(`${SCHEME}${SUB_INDEX_FOLDER}/{+file}`, {
      list: () => ({ resources: listIndexes(live, SUB_INDEX_FOLDER) }),
    }),
    { description: "The atoms behind an href of the index.", mimeType: XML },
    (uri, { file }) => serveIndex(uri, `${SUB_INDEX_FOLDER}/${decoded(file)}`),
  );
  server.registerResource(
    "pack-index",
    new ResourceTemplate(`${SCHEME}${PACK_INDEXES}/{+file}`, {
      list: () => ({ resources: listIndexes(live, PACK_INDEXES) }),
    }),
    { description: "What an installed pack holds.", mimeType: XML },
    (uri, { file }) => serveIndex(uri, `${PACK_INDEXES}/${decoded(file)}`),
  );
  server.registerResource(
    "projection",
    new ResourceTemplate(`${SCHEME}atom/{level}/{+id}`, { list: undefined }),
    { description: "One atom's text, by its id. The level is summary, core or full.", mimeType: MARKDOWN },
    (uri, variables) =>
      serve(uri, MARKDOWN, (build) => {
        const level = LEVELS.find((known) => known === variables.level);
        const id = decoded(variables.id);
        const path = level && build.manifest.atoms.find((atom) => atom.id === id)?.projection[level];
        return path && build.read(path).toString();
      }),
  );
}

function listIndexes(live: LiveBuild, folder: string): Resource[] {
  try {
    const paths = [...indexesOf(live.current().build).keys()].filter((path) => path.startsWith(`${folder}/`));
    return paths.map((path) => ({ name: path, uri: `${SCHEME}${encodeURI(path)}` }));
  } catch (error) {
    // Hosts list resources as they connect, and some give up on a server whose list fails.
    if (error instanceof SkillpressError) return [];
    throw error;
  }
}

function decoded(variable: unknown): string {
  return unescapeUri(String(variable));
}
