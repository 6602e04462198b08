// Command-line driver for the JavaScript peers:  node node_peer.js fast-json-patch|jsondiffpatch OLD NEW
const fs = require("fs");

const [peer, ...files] = process.argv.slice(2);
const [before, after] = files.map((file) => {
  const text = fs.readFileSync(file, "utf8");
  return file.endsWith(".yaml") ? require("js-yaml").load(text) : JSON.parse(text);
});
const library = require(peer);
const patch = peer === "fast-json-patch" ? library.compare(before, after) : library.diff(before, after);
process.stdout.write(JSON.stringify(patch));
