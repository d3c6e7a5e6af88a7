// @ts-check
const tokens = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(tokens[0]);
console.log(String(n));
