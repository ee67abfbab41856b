// The least that a Node server can do: streams one file to every request. Usage: node file-server.js FILE
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";

const [path] = process.argv.slice(2);
const headers = { "Content-Type": "application/gzip", "Content-Length": statSync(path).size };
const server = createServer((_, response) => createReadStream(path).pipe(response.writeHead(200, headers)));
server.listen(0, "127.0.0.1", () => console.log(JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` })));
process.on("SIGTERM", () => server.close());
