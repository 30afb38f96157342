// What has become of a baseline's transferred links, now that the site has been watched for longer.
import { indicesWhere } from '../compute/arrays.ts'
import { linkCount, TRANSFERRED, type Network } from '../network/network.ts'
import { pairUp } from './pair.ts'

/** Numbers of the baseline's links. */
export interface Review {
  /** The site has shown them since. */
  confirmed: Int32Array
  /** They should have been seen by now, and come up for retirement. */
  overdue: Int32Array
  waiting: Int32Array
}

/** `observed` is learned from all that the site has shown so far, the baseline's own period included. */
export function reviewTransferred(baseline: Network, observed: Network): Review {
  const { linkInTarget } = pairUp(baseline, observed)
  const { origin, due, held } = baseline.links
  const { minutes } = observed.exposure
  const stateOf = (link: number): keyof Review => {
    // Using a held link proves nothing: that may be the intruder.
    if (linkInTarget[link] >= 0) return held[link] ? 'waiting' : 'confirmed'
    // The transfer already allowed for the silence up to then.
    return due[link] && minutes >= baseline.exposure.minutes + due[link] / 2 && minutes >= due[link]
      ? 'overdue'
      : 'waiting'
  }
  const those = (state: keyof Review): Int32Array =>
    indicesWhere(linkCount(baseline), (link) => origin[link] === TRANSFERRED && stateOf(link) === state)
  return { confirmed: those('confirmed'), overdue: those('overdue'), waiting: those('waiting') }
}
