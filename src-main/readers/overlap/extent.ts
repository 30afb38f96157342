// Where a file's events lie, by which most files are seen at a glance to share none.
import { HOUR } from '../../network/buckets.ts'
import { joined, type Stretch, type Timeline } from '../timeline.ts'

export interface Extent {
  /** In time order. Links without a time lie at 0. */
  stretches: Stretch[]
  /** The computers that its records name, with '' for none. Null if there are too many to list. */
  hosts: string[] | null
}

export const extentOf = (timeline: Timeline, hosts: Extent['hosts']): Extent => ({
  stretches: joined(timeline.minutes(), HOUR),
  hosts
})

export function mayShareEvents(a: Extent, b: Extent): boolean {
  for (let i = 0, j = 0; i < a.stretches.length && j < b.stretches.length;) {
    if (a.stretches[i].last < b.stretches[j].first) i++
    else if (b.stretches[j].last < a.stretches[i].first) j++
    else return !a.hosts || !b.hosts || !new Set(a.hosts).isDisjointFrom(new Set(b.hosts))
  }
  return false
}
