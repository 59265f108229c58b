// Checks the pinned hash on WebAssembly: node fingerprint.mjs fingerprint_wasm.wasm

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
// WebAssembly hands a 64-bit integer over as a signed one.
const hexadecimal = (hash) => `0x${BigInt.asUintN(64, hash).toString(16).padStart(16, "0")}`;
const computed = hexadecimal(instance.exports.computed_hash());
const pinned = hexadecimal(instance.exports.pinned_hash());

if (computed === pinned) {
  console.log("The hash holds on WebAssembly.");
} else {
  console.error(`The hash on WebAssembly is ${computed}, but PINNED is ${pinned}.`);
  process.exitCode = 1;
}
