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
import { INDEX_FILE, SOURCES_FOLDER, SUB_INDEX_FOLDER } from "@skillpress/model/layout";
import { hrefPrefix, PACK_INDEXES, readHref } from "@skillpress/runtime/hrefs";
import type { Library } from "@skillpress/runtime/library/library";
import { explain, type LiveBuild } from "./live-build.ts";
import { Snapshot } from "./snapshot.ts";

const SCHEME = "prime://";
const XML = "application/xml";
const MARKDOWN = "text/markdown";

/** A URI only ever selects among the files that the build names. It is never used as a path. */
export function registerResources(server: McpServer, live: LiveBuild): void {
  const serve = (uri: URL, mimeType: string, textIn: (build: Library) => string | undefined): ReadResourceResult => {
    try {
      const text = live.answer(({ build }) => textIn(build));
      if (text !== undefined) return { contents: [{ uri: uri.href, mimeType, text }] };
    } catch (error) {
      if (error instanceof SkillpressError && error.code === "unknown-anchor") {
        throw new ResourceNotFoundError(uri.href, explain(error));
      }
      throw new ProtocolError(ProtocolErrorCode.InternalError, explain(error));
    }
    throw new ResourceNotFoundError(uri.href, `The build has no ${uri.href}. Start from ${SCHEME}${INDEX_FILE}.`);
  };
  const serveHref = (uri: URL, href: string): ReadResourceResult =>
    // An href is not escaped, but a URI is, so a `%` may be either.
    serve(uri, mimeTypeOf(href), (build) => (readHref(build, decoded(href)) ?? readHref(build, href))?.text);

  server.registerResource(
    "index",
    `${SCHEME}${INDEX_FILE}`,
    {
      description: `What the corpus holds, one line per atom. Read an href as ${SCHEME}<href>, with any #lines.`,
      mimeType: XML,
    },
    (uri) => serveHref(uri, INDEX_FILE),
  );
  server.registerResource(
    "sub-index",
    new ResourceTemplate(`${SCHEME}${SUB_INDEX_FOLDER}/{+file}`, {
      list: () => ({ resources: indexesIn(live, SUB_INDEX_FOLDER) }),
    }),
    { description: "The atoms behind an href of the index.", mimeType: XML },
    (uri, { file }) => serveHref(uri, `${SUB_INDEX_FOLDER}/${file}`),
  );
  server.registerResource(
    "source",
    new ResourceTemplate(`${SCHEME}${SOURCES_FOLDER}/{+file}`, { list: undefined }),
    { description: "A source file, or with #L10-L40 those lines of it." },
    (uri, { file }) => serveHref(uri, `${SOURCES_FOLDER}/${file}`),
  );
  server.registerResource(
    "pack-index",
    new ResourceTemplate(`${SCHEME}${PACK_INDEXES}/{+file}`, {
      list: () => ({ resources: indexesIn(live, PACK_INDEXES) }),
    }),
    { description: "What an installed pack holds.", mimeType: XML },
    (uri, { file }) => serveHref(uri, `${PACK_INDEXES}/${file}`),
  );
  server.registerResource(
    "projection",
    new ResourceTemplate(`${SCHEME}atom/{level}/{+id}`, { list: undefined }),
    { description: "One atom's text, by its id. The level is summary, core or full.", mimeType: MARKDOWN },
    (uri, variables) =>
      serve(uri, MARKDOWN, (build) => {
        const level = LEVELS.find((known) => known === variables.level);
        const id = decoded(variables.id);
        const path = level && build.atoms.atom(id)?.projection[level];
        return path && build.read(path).toString();
      }),
  );
}

function indexesIn(live: LiveBuild, folder: string): Resource[] {
  try {
    const paths = live.answer(({ build }) => listIndexes(build)).filter((path) => path.startsWith(`${folder}/`));
    return paths.map((path) => ({ name: path, uri: `${SCHEME}${encodeURI(path)}` }));
  } catch (error) {
    // Hosts list resources as they connect, and some give up on a server whose list fails.
    if (error instanceof SkillpressError) return [];
    throw error;
  }
}

/** The paths in a URI of the indexes that a client is told of. */
function listIndexes({ parts }: Library): string[] {
  return parts.flatMap((part) =>
    part.build instanceof Snapshot ? part.build.indexes.map((path) => hrefPrefix(part) + path) : [],
  );
}

function mimeTypeOf(href: string): string {
  const [, ending] = /\.(xml|md)(?:#[^#/]*)?$/i.exec(href) ?? [];
  return { xml: XML, md: MARKDOWN }[ending?.toLowerCase() ?? ""] ?? "text/plain";
}

function decoded(variable: unknown): string {
  return unescapeUri(String(variable));
}
