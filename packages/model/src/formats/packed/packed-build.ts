import { type Atom, LEVELS, type Level } from "../../atom.ts";
import { once } from "../../collections.ts";
import { decodeText } from "../../decode.ts";
import { MANIFEST_FILE, projectionPaths, SUBJECTS_FILE, shardPath, sourcePath } from "../../layout.ts";
import { skillFinder } from "../../skills.ts";
import { compareText, sortByText } from "../../text.ts";
import { damagedBuild, MANIFEST_FORMAT, type Manifest, readManifest } from "../manifest.ts";
import { writeSubjects } from "../subjects.ts";
import { type PackedHead, readPackedHead, type ShardEntry } from "./head.ts";
import { type ReadRange, rangesOf, Shard, type ShardFile } from "./shard.ts";
import { unpackText } from "./text.ts";

/** A build's files, by their paths in it. Each call throws if there is no such file. */
export interface BuildFiles {
  read(path: string): Uint8Array;
  /** Without it, a shard is read whole. */
  seek?(path: string, entry: ShardEntry): ReadRange;
}

/** A build in the packed layout. It reads only what it is asked for. */
export class PackedBuild {
  readonly shard: (number: number) => Shard;

  constructor(
    readonly head: PackedHead,
    private readonly store: BuildFiles,
  ) {
    this.shard = once((number) => {
      const [path, entry] = [shardPath(number), head.shards[number] as ShardEntry];
      const shard = new Shard(path, store.seek?.(path, entry) ?? rangesOf(store.read(path)));
      if (shard.size !== entry.atoms) throw damagedBuild(`${path} is not the file that ${MANIFEST_FILE} lists`);
      return shard;
    });
  }

  shards(): Shard[] {
    return this.head.shards.map((_, number) => this.shard(number));
  }

  /** Which shard holds an id, and where. */
  find(id: string): { number: number; place: number } | undefined {
    for (const [number, { first, last }] of this.head.shards.entries()) {
      const place = compareText(first, id) <= 0 && compareText(id, last) <= 0 ? this.shard(number).find(id) : undefined;
      if (place !== undefined) return { number, place };
    }
    return undefined;
  }

  /** What the other layout has in the atom's `chunks/`. */
  text(id: string, level: Level): string | undefined {
    const found = this.find(id);
    if (!found) return undefined;
    const shard = this.shard(found.number);
    const { description, source } = shard.atom(found.place);
    const readSource = (): string => decodeText(this.store.read(sourcePath(source.path))).text;
    return unpackText(shard.text(found.place), level, description, readSource);
  }

  /** A projection or the subject map, by the path that the other layout keeps it at. */
  unpacked(path: string): string | undefined {
    if (path === SUBJECTS_FILE) {
      const skillOf = skillFinder(this.manifest().atoms);
      return writeSubjects(this.files().map(({ atom, path, subject }) => ({ skill: skillOf(atom), path, subject })));
    }
    const id = path.split("/", 2).join("/");
    const level = LEVELS.find((each) => projectionPaths(id)[each] === path);
    return level && this.text(id, level);
  }

  files(): ShardFile[] {
    return sortByText(
      this.shards().flatMap((shard) => shard.files()),
      ({ path }) => path,
    );
  }

  /** What the other layout has in `manifest.json`. */
  manifest(): Manifest {
    const { name, version, tokenizer } = this.head;
    const atoms: Atom[] = [];
    for (const shard of this.shards()) for (let place = 0; place < shard.size; place++) atoms.push(shard.atom(place));
    const files = this.files().map(({ subject: _, ...file }) => file);
    return { format: MANIFEST_FORMAT, name, version, tokenizer, atoms: sortByText(atoms, ({ id }) => id), files };
  }
}

/** Of a build in either layout. */
export function loadManifest(store: BuildFiles): Manifest {
  const { text } = decodeText(store.read(MANIFEST_FILE));
  const head = readPackedHead(text);
  return head ? new PackedBuild(head, store).manifest() : readManifest(text);
}
