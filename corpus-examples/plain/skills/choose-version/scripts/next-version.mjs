#!/usr/bin/env node
// Prints the version that NUL-separated Conventional Commits messages on stdin call for.
import { text } from "node:stream/consumers";

const current = /^v?(\d+)\.(\d+)\.(\d+)$/.exec(process.argv[2] ?? "");
if (!current) {
  console.error("Usage: git log -z --format=%B v1.4.2..HEAD | node next-version.mjs 1.4.2");
  process.exit(2);
}

const [major, minor, patch] = current.slice(1).map(Number);
const messages = (await text(process.stdin)).split("\0");
const found = (pattern) => messages.some((message) => pattern.test(message));

const breaking = found(/^\w+(\([^)]*\))?!: /) || found(/^BREAKING[ -]CHANGE: /m);
const feature = found(/^feat(\([^)]*\))?: /i);

// Before 1.0.0 each bump moves one place to the right, as caret ranges expect.
if (breaking) console.log(major > 0 ? `${major + 1}.0.0` : `0.${minor + 1}.0`);
else if (feature && major > 0) console.log(`${major}.${minor + 1}.0`);
else console.log(`${major}.${minor}.${patch + 1}`);
