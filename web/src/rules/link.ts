// Rules in a link, as in `#/rules/1/CODE`. The code is JSON, compressed with zlib and written in
// base64url. It stands after the `#`, so no server sees it. Links of every version must still open.

import { strFromU8, strToU8, Unzlib, zlibSync } from "fflate";
import { fullAddress } from "../shell/router";
import { isTableRules, type TableRules } from "./current";

const VERSION = 1;
const LARGEST_UNPACKED_BYTES = 1_000_000;
const CHUNK_BYTES = 1024;

/** `newer`: a later version of the app made the link. */
export type LinkProblem = "damaged" | "newer";

/** The whole address that opens these rules. */
export function linkTo({ title, choice }: TableRules): string {
  const json = JSON.stringify([title, choice.names, choice.options, choice.texts]);
  const packed = strFromU8(zlibSync(strToU8(json), { level: 9 }), true);
  const code = btoa(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return fullAddress("rules", String(VERSION), code);
}

/** The rules in the parts of an address after `rules`. */
export function rulesInLink([version = "", code = ""]: readonly string[]):
  | TableRules
  | LinkProblem {
  if (Number(version) > VERSION) return "newer";
  if (Number(version) !== VERSION) return "damaged";
  try {
    const packed = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
    const [title, names, options, texts] = JSON.parse(unpacked(packed));
    const rules = { title, choice: { names, options, texts } };
    return isTableRules(rules) ? rules : "damaged";
  } catch {
    return "damaged";
  }
}

/** A little at a time, since a short code can unpack to gigabytes. */
function unpacked(packed: Uint8Array): string {
  const bytes: number[] = [];
  const stream = new Unzlib((chunk) => {
    if (bytes.length + chunk.length > LARGEST_UNPACKED_BYTES) throw new Error("Too large.");
    for (const byte of chunk) bytes.push(byte);
  });
  for (let start = 0; start < packed.length; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    stream.push(packed.subarray(start, end), end >= packed.length);
  }
  const whole = Uint8Array.from(bytes);
  if (checksum(whole) !== new DataView(packed.buffer).getUint32(packed.length - 4))
    throw new Error("The checksum is wrong.");
  return strFromU8(whole);
}

/** Adler-32, with which zlib ends. fflate writes it but does not check it. */
function checksum(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}
