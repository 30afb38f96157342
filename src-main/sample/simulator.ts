// Plays routines on a site's hosts, a day at a time.
import type { PlantEvent } from '#shared/events.ts'
import { randomBelow, seededRandom, type Random } from '../compute/random.ts'
import { DAY, HOUR, MINUTE } from '../network/buckets.ts'
import { PORTS, type Days, type Peers, type Routine, type Step } from './script.ts'
import { hostsOf, SITES, type Host, type Naming, type SiteId } from './sites.ts'

/** A routine starts up to this late, and takes up to this long over each event. */
const LATEST_START = 5 * MINUTE
const LONGEST_PAUSE = 4000

/** An event whose record is not numbered yet, and the routine that gave it. */
export interface Played {
  event: PlantEvent
  routine: Routine
}

const hex = (random: Random, length: number): string =>
  Array.from({ length }, () => randomBelow(random, 16).toString(16))
    .join('')
    .toUpperCase()

/** One day draws from its own random numbers, so a longer run begins with the shorter one. */
class SimulatedDay {
  readonly played: Played[] = []
  readonly #site: SiteId
  readonly #hosts: Host[]
  readonly #day: number
  readonly #random: Random

  constructor(site: SiteId, hosts: Host[], day: number, random: Random) {
    this.#site = site
    this.#hosts = hosts
    this.#day = day
    this.#random = random
  }

  play(routine: Routine): void {
    const { on, host: index, only = this.#site, when } = routine
    if (only !== this.#site) return
    const steps = routine.steps.flat()
    for (const host of this.#hosts) {
      if (!on.includes(host.role) || (index ?? host.index) !== host.index || !this.#isDue(when.days, host)) continue
      for (const hour of when.hours) this.#playOnce(routine, steps, host, hour)
    }
  }

  #isDue(days: Days, host: Host): boolean {
    switch (days.kind) {
      case 'every':
        return true
      case 'weekly':
        return this.#day % 7 === (days.weekday + SITES[this.#site].weekShift + (days.inTurn ? host.index : 0)) % 7
      case 'chance':
        return this.#random() < days.chance
      case 'once':
        return this.#day === days.day
    }
  }

  #playOnce(routine: Routine, steps: Step[], host: Host, hour: number): void {
    const { start, domain, accounts } = SITES[this.#site]
    let time = start + this.#day * DAY + Math.round(hour * HOUR) + randomBelow(this.#random, LATEST_START)
    const user = this.#oneOf(accounts[routine.by ?? 'operators'])
    const fill = this.#filler(user, time)
    const emit = (source: string, sourceType: string, relation: string, target: string, targetType: string): void => {
      time += 1 + randomBelow(this.#random, LONGEST_PAUSE)
      const event = { record: 0, time, source: fill(source), sourceType, relation, target: fill(target), targetType }
      this.played.push({ event, routine })
    }

    for (const step of steps) {
      switch (step.kind) {
        case 'logon':
          emit(`${user}@${domain}`, 'user', 'logon', host.address, 'host')
          break
        case 'run':
          emit(host.address, 'host', 'run', step.process, 'process')
          break
        case 'act':
          for (const target of step.targets) emit(step.process, 'process', step.relation, target, step.targetType)
          break
        case 'talk':
          for (const address of this.#addressesOf(step.peers, host)) {
            if (step.process) emit(step.process, 'process', 'connect', `${address}:${PORTS[step.service]}`, 'socket')
            emit(host.address, 'host', step.service, address, 'host')
          }
      }
    }
  }

  /** A mark keeps its value through one playing, so that a file is started under the name that it was created with. */
  #filler(user: string, time: number): (name: string) => string {
    const random = this.#random
    const { version, domain } = SITES[this.#site]
    const values: Record<string, string> = { user, version, domain }
    const draw: Record<string, () => string> = {
      guid: () => `{${[8, 4, 4, 4, 12].map((length) => hex(random, length)).join('-')}}`,
      number: () => String(10_000 + randomBelow(random, 90_000)),
      temp: () => `~DF${hex(random, 6)}`,
      date: () => new Date(time).toISOString().slice(0, 10)
    }
    return (name) =>
      name.includes('{') ? name.replace(/\{(\w+)\}/g, (_, mark: string) => (values[mark] ??= draw[mark]())) : name
  }

  #addressesOf(peers: Peers, host: Host): string[] {
    if ('address' in peers) return [peers.address]
    const addresses = this.#hosts
      .filter(
        (peer) =>
          peer !== host &&
          peers.roles.includes(peer.role) &&
          (peers.pick !== 'area' || peer.area === host.area) &&
          (peers.pick !== 'first' || peer.index === 0)
      )
      .map((peer) => peer.address)
    return peers.pick === 'any' ? [this.#oneOf(addresses)] : addresses
  }

  #oneOf(list: string[]): string {
    return list[randomBelow(this.#random, list.length)]
  }
}

export interface Run {
  site: SiteId
  naming: Naming
  seed: number
  /** Counted from 0, up to but not including `untilDay`. */
  fromDay: number
  untilDay: number
  /** A routine's events depend on no later routine in this list. */
  routines: Routine[]
}

/** In time order, with records numbered from 1. */
export function simulate({ site, naming, seed, fromDay, untilDay, routines }: Run): Played[] {
  const hosts = hostsOf(site, naming)
  const seeds = seededRandom(2 * seed + (site === 'new' ? 1 : 0))
  const played: Played[] = []
  for (let day = 0; day < untilDay; day++) {
    const random = seededRandom(randomBelow(seeds, 2 ** 32))
    if (day < fromDay) continue
    const simulated = new SimulatedDay(site, hosts, day, random)
    for (const routine of routines) simulated.play(routine)
    for (const entry of simulated.played.sort((a, b) => a.event.time - b.event.time))
      entry.event.record = played.push(entry)
  }
  return played
}
