// The SLiCE authors' splits: a folder a set, with train, valid and test tables.
import { join } from 'node:path'
import { areaUnderCurve } from '../../src-main/compute/auc.ts'
import { networkOf } from '../network/networks.ts'
import { readRows } from './host-logs.ts'

const rowsOf = (folder, name) =>
  readRows(join(folder, `${name}.csv.gz`)).map((row) => ({ ...row, sourceType: 'entity', targetType: 'entity' }))

export function linkSet(folder, negatives) {
  const [valid, test] = ['valid', 'test'].map((part) => rowsOf(folder, negatives === 'hard' ? `${part}-hard` : part))
  return { network: networkOf(rowsOf(folder, 'train')), valid, test }
}

const split = (rows, scores) => ['1', '0'].map((label) => scores.filter((_, i) => rows[i].label === label))

export const aucOn = (rows, scores) => areaUnderCurve(...split(rows, scores))

function f1At(threshold, [real, madeUp]) {
  const [hits, misses] = [real, madeUp].map((scores) => scores.filter((score) => score >= threshold).length)
  return (2 * hits) / (real.length + hits + misses)
}

/** On the test pairs, at the threshold that is best on the validation pairs. */
export function f1On({ valid, test }, validScores, testScores) {
  const sides = split(valid, validScores)
  const sorted = validScores.toSorted()
  const thresholds = Array.from({ length: 400 }, (_, i) => sorted[Math.floor((i * sorted.length) / 400)])
  const values = thresholds.map((threshold) => f1At(threshold, sides))
  return f1At(thresholds[values.indexOf(Math.max(...values))], split(test, testScores))
}
