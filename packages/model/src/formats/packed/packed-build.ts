import { LEVELS, type Level } from "../../atom.ts";
import { once } from "../../collections.ts";
import { decodeText } from "../../decode.ts";
import { MANIFEST_FILE, projectionPaths, SUBJECTS_FILE, shardPath, sourcePath } from "../../layout.ts";
import { skillFinder } from "../../skills.ts";
import { sortByText } from "../../text.ts";
import { damagedBuild, MANIFEST_FORMAT, type Manifest, readManifest } from "../manifest.ts";
import { writeSubjects } from "../subjects.ts";
import { type PackedHead, readPackedHead, type ShardEntry } from "./head.ts";
import { PackedAtoms, type Position } from "./packed-atoms.ts";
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
  readonly atoms: PackedAtoms;
  /** Several atoms of one file are often read in a row. */
  #lastSource: { path: string; text: string } | undefined;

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
    this.atoms = new PackedAtoms(head.shards, this.shard);
  }

  shards(): Shard[] {
    return this.head.shards.map((_, number) => this.shard(number));
  }

  find(id: string): Position | undefined {
    return this.atoms.find(id);
  }

  /** What the other layout has in the atom's `chunks/`. */
  text(id: string, level: Level): string | undefined {
    const found = this.find(id);
    if (!found) return undefined;
    const { description, source } = this.atoms.at(found.number, found.place);
    const packed = this.shard(found.number).text(found.place);
    return unpackText(packed, level, description, () => this.#source(source.path));
  }

  /** A projection or the subject map, by the path that the other layout keeps it at. */
  unpacked(path: string): string | undefined {
    if (path === SUBJECTS_FILE) {
      const skillOf = skillFinder(this.atoms.all());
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
    const files = this.files().map(({ subject: _, ...file }) => file);
    return { format: MANIFEST_FORMAT, name, version, tokenizer, atoms: this.atoms.all(), files };
  }

  #source(path: string): string {
    if (this.#lastSource?.path !== path) {
      this.#lastSource = { path, text: decodeText(this.store.read(sourcePath(path))).text };
    }
    return this.#lastSource.text;
  }
}

/** Of a build in either layout. */
export function loadManifest(store: BuildFiles): Manifest {
  const { text } = decodeText(store.read(MANIFEST_FILE));
  const head = readPackedHead(text);
  return head ? new PackedBuild(head, store).manifest() : readManifest(text);
}
