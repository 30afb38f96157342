// Checks events against a baseline, and turns those that break it into ranked findings.
import { InputError } from '#shared/errors.ts'
import type { LinkEnds, PlantEvent } from '#shared/events.ts'
import type { Finding } from '#shared/findings.ts'
import { formatCount } from '#shared/format.ts'
import { NetworkBuilder } from '../network/builder.ts'
import { LinkNumbering } from '../network/link-numbering.ts'
import { linkCount, type Network } from '../network/network.ts'
import { Calendar, Sightings, type Break } from './breaks.ts'
import { findingOf } from './finding.ts'
import { groupBreaks } from './grouping.ts'
import { Habits, isHeld, trustIn } from './habits.ts'
import { RecordLog } from './record-log.ts'
import { doubtScore, findingScore, recordScore, scoreBreak, stepsOf, worstFirst } from './scoring.ts'
import { namerFor } from './wording.ts'

/** Each is kept in memory, with its records, until the end. */
export const MOST_BROKEN_LINKS = 500_000

const tooManyBreaks = (file: string): InputError =>
  new InputError({
    file,
    cause: `More than ${formatCount(MOST_BROKEN_LINKS)} different links break the baseline, as in a vast scan or flood.`,
    remedy: 'Check that the baseline is of this site, and then check a shorter period at a time.'
  })

export interface Outcome {
  score: number
  finding: number | null
}

export interface Detection {
  /** Worst first, numbered from 1. */
  findings: Finding[]
  events: number
  /** All of them, where a finding's own list is capped. */
  brokenLinksOf(findingId: number): LinkEnds[]
  /** Needs `keepScores`. Files are numbered from 0. A record with several events goes by the worst. */
  outcomeOf(fileIndex: number, record: number): Outcome
}

export class Detector {
  readonly #baseline: Network
  readonly #builder: NetworkBuilder
  readonly #numbering: LinkNumbering
  readonly #sightings = new Map<number, Sightings>()
  readonly #calendar = new Calendar()
  /** One a file. */
  readonly #logs: RecordLog[] | null
  #file = ''
  #events = 0

  constructor(baseline: Network, { keepScores = false }: { keepScores?: boolean } = {}) {
    this.#baseline = baseline
    this.#builder = NetworkBuilder.from(baseline)
    this.#numbering = new LinkNumbering(this.#builder)
    this.#logs = keepScores ? [] : null
  }

  beginFile(name: string): void {
    this.#file = name
    this.#logs?.push(new RecordLog())
  }

  event(event: PlantEvent): void {
    const link = this.#numbering.numberOf(event)
    this.#events++
    this.#calendar.add(event.time)
    this.#logs?.at(-1)!.add(event.record, link)
    if (link < linkCount(this.#baseline) && !isHeld(this.#baseline, link)) return
    let sightings = this.#sightings.get(link)
    if (!sightings) {
      if (this.#sightings.size === MOST_BROKEN_LINKS) throw tooManyBreaks(this.#file)
      this.#sightings.set(link, (sightings = new Sightings()))
    }
    sightings.add(event, this.#file)
  }

  finish(): Detection {
    const habits = new Habits(this.#baseline)
    const breaks = Array.from(this.#sightings, ([link, seen]) => scoreBreak(this.#breakOf(link, seen), habits))
    const ranked = groupBreaks(breaks, habits)
      .map((group) => ({ group, steps: stepsOf(group, habits) }))
      .sort((a, b) => findingScore(b.steps) - findingScore(a.steps) || worstFirst(a.steps[0].worst, b.steps[0].worst))
    const nameOf = namerFor(this.#baseline)
    const findings = ranked.map(({ group, steps }, place) => findingOf(place + 1, group, steps, nameOf))

    const scoreOfLink = new Float64Array(this.#builder.links.size)
    const findingOfLink = new Int32Array(this.#builder.links.size)
    for (let link = 0; link < linkCount(this.#baseline); link++) {
      scoreOfLink[link] = doubtScore(trustIn(this.#baseline, link))
    }
    findings.forEach((finding, place) => {
      for (const { link, score } of ranked[place].group) {
        scoreOfLink[link] = recordScore(score, finding.score)
        findingOfLink[link] = finding.id
      }
    })

    return {
      findings,
      events: this.#events,
      brokenLinksOf: (id) => ranked[id - 1].group.map(({ ends }) => ends),
      outcomeOf: (fileIndex, record) => {
        if (!this.#logs) throw new Error('outcomeOf needs a Detector made with keepScores.')
        const outcome: Outcome = { score: 0, finding: null }
        for (const link of this.#logs[fileIndex].linksOf(record)) {
          if (scoreOfLink[link] < outcome.score) continue
          outcome.score = scoreOfLink[link]
          outcome.finding = findingOfLink[link] || outcome.finding
        }
        return outcome
      }
    }
  }

  #breakOf(link: number, sightings: Sightings): Break {
    const { a, b, c } = this.#builder.links
    return {
      link,
      actor: a[link],
      relation: b[link],
      target: c[link],
      ends: this.#builder.endsOf(link),
      held: link < linkCount(this.#baseline),
      count: sightings.count,
      records: sightings.records,
      ...sightings.span(this.#calendar)
    }
  }
}
