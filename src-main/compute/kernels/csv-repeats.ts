// Finds the cells of plain CSV rows in their bytes, and gives one number to all rows whose chosen cells are the same.
import { intAt, put } from './lib/arrays'

/** The file's bytes, with a line feed after them. */
export let bytes: usize = 0
/** For each column: 0 ignored, SAME or VARYING. */
export let uses: usize = 0
/** For each line found: where the next begins, its key's number or -1, and where two varying cells end in `texts`. */
export let lines: usize = 0
export let texts: usize = 0
/** For each line, its milliseconds within the minute if its text is the line before's but for those of an ISO time, or -1. */
export let instants: usize = 0
/** The cells that make each key, each ended by a line feed, and padded with zeros to 16 bytes. */
export let keys: usize = 0
/** For each key, its start in `keys` and its length. The one after the last has only a start. */
export let spans: usize = 0
/** A hash table of a hash and a key's number plus 1. */
export let slots: usize = 0
export let slotMask: i32 = 0
export let width: i32 = 0
export let separator: i32 = 0
export let quote: i32 = 0
export let longestRow: i32 = 0

const SAME: u8 = 1
const VARYING: u8 = 2
const FEED = 10
const RETURN = 13
const HASH_MARK = 35
const POINT = 46
/** Keys made to collide cost no more than this, and then take the careful path. */
const MOST_PROBES = 64

let keyCount = 0
let textEnd = 0

export function knownKeys(): i32 {
  return keyCount
}

export function forget(): void {
  keyCount = 0
  memory.fill(slots, 0, usize(slotMask + 1) << 3)
}

function byteAt(at: i32): i32 {
  return load<u8>(bytes + at)
}

/** The next line break, or either byte. */
function next(from: i32, one: i32, other: i32): i32 {
  let at = from
  while (true) {
    const block = v128.load(bytes + at)
    const breaks = v128.or(i8x16.eq(block, i8x16.splat(i8(FEED))), i8x16.eq(block, i8x16.splat(i8(RETURN))))
    const marks = v128.or(i8x16.eq(block, i8x16.splat(i8(one))), i8x16.eq(block, i8x16.splat(i8(other))))
    const found = i8x16.bitmask(v128.or(breaks, marks))
    if (found) return at + ctz(found)
    at += 16
  }
}

/** May write 15 bytes too many. */
function copy(into: usize, start: i32, length: i32): void {
  for (let at = 0; at < length; at += 16) v128.store(into + at, v128.load(bytes + start + at))
}

function isEqual(one: usize, other: usize, length: i32): bool {
  for (let at = 0; at < length; at += 16) {
    if (v128.any_true(v128.xor(v128.load(one + at), v128.load(other + at)))) return false
  }
  return true
}

/** The number of the key that lies after the last known one. */
function numberOf(start: i32, length: i32): i32 {
  const key = keys + start
  v128.store(key + length, i8x16.splat(0))
  let mixed = u64(length)
  for (let at = 0; at < length; at += 16) {
    const later = rotl<u64>(load<u64>(key + at, 8) * 0xc2b2ae3d27d4eb4f, 31)
    mixed = rotl<u64>((mixed ^ load<u64>(key + at)) * 0x9e3779b97f4a7c15, 29) + later
  }
  const hash = i32(((mixed ^ (mixed >> 32)) * 0x9e3779b97f4a7c15) >> 32)
  for (let probe = 0; probe < MOST_PROBES; probe++) {
    const slot = ((hash + probe) & slotMask) << 1
    const known = intAt(slots, slot + 1) - 1
    if (known < 0) {
      put<i32>(slots, slot, hash)
      put<i32>(slots, slot + 1, keyCount + 1)
      put<i32>(spans, 2 * keyCount + 1, length)
      put<i32>(spans, 2 * keyCount + 2, start + ((length + 15) & ~15))
      return keyCount++
    }
    if (intAt(slots, slot) !== hash || intAt(spans, 2 * known + 1) !== length) continue
    if (isEqual(keys + intAt(spans, 2 * known), key, length)) return known
  }
  return -1
}

let lineEnd = 0

/** -1 unless the row is whole, no comment, and has a cell for each column, with quotes only around whole cells. */
function readRow(start: i32, end: i32, line: i32): i32 {
  const keyStart = intAt(spans, 2 * keyCount)
  let keyEnd = keyStart
  let varying = 0
  let at = start
  lineEnd = start
  for (let column = 0; column < width; column++) {
    const isQuoted = byteAt(at) === quote
    const from = at + i32(isQuoted)
    if (column === 0 && byteAt(from) === HASH_MARK) return -1
    const until = next(from, quote, isQuoted ? quote : separator)
    if (isQuoted && byteAt(until) !== quote) return -1
    lineEnd = until + i32(isQuoted)
    const mark = byteAt(lineEnd)
    if (column < width - 1 ? mark !== separator : mark !== FEED && mark !== RETURN) return -1
    if (lineEnd - start > longestRow) return -1
    const use = load<u8>(uses + column)
    if (use === SAME) {
      copy(keys + keyEnd, from, until - from)
      keyEnd += until - from
      store<u8>(keys + keyEnd++, FEED)
    } else if (use === VARYING) {
      copy(texts + textEnd, from, until - from)
      textEnd += until - from
      put<i32>(lines, 4 * line + 2 + varying++, textEnd)
    }
    at = lineEnd + 1
  }
  return lineEnd < end ? numberOf(keyStart, keyEnd - keyStart) : -1
}

function digitAt(address: usize): u32 {
  return u32(load<u8>(address)) - 48
}

/** Of a text like 2026-03-02T08:05:09.120Z, given that the one before it, of the same length, is such a time. */
function instantOf(text: usize, length: i32): i32 {
  const before = text - length
  if (length < 19 || !isEqual(text, before, 16) || load<u8>(text + 16) !== load<u8>(before + 16)) return -1
  if (digitAt(text + 17) > 5 || digitAt(text + 18) > 9) return -1
  let instant = digitAt(text + 17) * 10000 + digitAt(text + 18) * 1000
  let at = 19
  if (length > 22 && load<u8>(text + at) === POINT && load<u8>(before + at) === POINT) {
    for (at++; at < length && digitAt(before + at) <= 9; at++) if (digitAt(text + at) > 9) return -1
    instant += digitAt(text + 20) * 100 + digitAt(text + 21) * 10 + digitAt(text + 22)
  }
  for (; at < length; at++) if (load<u8>(text + at) !== load<u8>(before + at)) return -1
  return instant
}

/** Gives how many whole lines it found. */
export function scan(start: i32, end: i32, mostLines: i32): i32 {
  let at = start
  let lengthBefore = 0
  textEnd = 0
  for (let line = 0; line < mostLines; line++) {
    const textStart = textEnd
    const key = readRow(at, end, line)
    if (key < 0) {
      lineEnd = next(lineEnd, FEED, FEED)
      textEnd = textStart
    }
    const isReturn = byteAt(lineEnd) === RETURN
    // A line feed may yet follow a return at the end.
    if (lineEnd + i32(isReturn) >= end) return line
    at = lineEnd + 1 + i32(isReturn && byteAt(lineEnd + 1) === FEED)
    put<i32>(lines, 4 * line, at)
    put<i32>(lines, 4 * line + 1, key)
    put<i32>(lines, 4 * line + 3, textEnd)
    const length = textEnd - textStart
    put<i32>(instants, line, length === lengthBefore ? instantOf(texts + textStart, length) : -1)
    lengthBefore = length
  }
  return mostLines
}
