// Preloaded into the binary. As on a busy machine, what is sent over a MessageChannel waits unread in its port.
const { EventEmitter } = require("node:events");
const threads = require("node:worker_threads");

threads.MessageChannel = function Channel() {
  const channel = new MessageChannel();
  const listeners = new EventEmitter();
  for (const method of ["on", "off", "emit"]) channel.port1[method] = listeners[method].bind(listeners);
  return channel;
};
require("node:module").syncBuiltinESMExports();
