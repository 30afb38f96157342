import type { Finding } from '#shared/findings.ts'
import { describe, expect, test } from 'vitest'
import { seededRandom, shuffle } from '../../src-main/compute/random.ts'
import { Detector, MOST_BROKEN_LINKS } from '../../src-main/detect/detector.ts'
import { MOST_LINKS, MOST_RECORDS } from '../../src-main/detect/finding.ts'
import { DAY, HOUR, MINUTE } from '../../src-main/network/buckets.ts'
import { detect, event, LATER, learn, SITE, steady, times, withTransferred } from './scene.ts'

const SECOND = 1000
const story = (start: number, ...lines: string[]) => lines.map((line, i) => event(start + i * 10 * SECOND, line))
const only = (line: string, baseline = SITE) => detect(baseline, [event(LATER, line)]).findings[0]

const intrusion = (start: number, name = 'drop') =>
  story(
    start,
    `process:/bin/init spawn process:/tmp/${name}`,
    `process:/tmp/${name} create file:/opt/${name}2`,
    `process:/opt/${name}2 connect socket:${name}.example:443`
  )

const withoutGaps = ({ findings }: { findings: Finding[] }) => findings.filter(({ kind }) => kind !== 'gap')

describe('scoring', () => {
  test('what the baseline holds gives no finding, under any spelling of its names', () => {
    const detection = detect(SITE, story(LATER, 'hmi1 modbus_read plc1', 'HMI1 Modbus_Read PLC1'))
    expect(detection).toMatchObject({ findings: [], events: 2 })
    expect(detection.outcomeOf(0, 2)).toEqual({ score: 0, finding: null })
  })

  test('a new link is graver for a steady program than for one that always does new things', () => {
    const restless = only('process:/bin/editor create file:/notes/new')
    expect(restless.severity).toBe('low')
    expect(only('process:/bin/logger create file:/notes/new').score).toBeGreaterThan(restless.score + 2)
  })

  test("a reader's first write is graver than a writer's write to a sister controller", () => {
    const sister = only('hmi2 modbus_write plc2')
    const first = only('historian modbus_write plc2')
    expect(sister).toMatchObject({ queued: false, kind: 'new-link' })
    expect(sister.evidence.links[0].reason).toContain('similar host')
    expect(first.severity).not.toBe('low')
    expect(first.summary).toBe(
      'A write from a host that only read: historian wrote Modbus values to plc2, which is not in the baseline.'
    )
  })

  test('a device that only answered is a finding once it calls its sister on a new port', () => {
    const baseline = learn(
      steady('10.0.0.1 modbus_read 10.0.0.2', '10.0.0.1 modbus_read 10.0.0.3', '10.0.0.2 arp 10.0.0.1')
    )
    const { queued, evidence } = only('10.0.0.2 connect socket:10.0.0.3:4444', baseline)
    expect(queued).toBe(true)
    expect(evidence.links[0].reason).toMatch(/only answers others.*new port/)
  })

  test('a transferred link is normal in proportion to its confidence', () => {
    const sure = withTransferred(SITE, ['process:/bin/sh spawn process:/bin/a'], { confidence: 0.9 })
    const baseline = withTransferred(sure, ['process:/bin/bash spawn process:/bin/b'], { confidence: 0.2 })
    const { findings } = detect(
      baseline,
      story(LATER, 'process:/bin/sh spawn process:/bin/a', 'process:/bin/bash spawn process:/bin/b')
    )
    expect(findings.map(({ entities, evidence }) => [entities[0], evidence.links[0].breach])).toEqual([
      ['/bin/bash', 'doubtful'],
      ['/bin/sh', 'doubtful']
    ])
    expect(findings[0].score).toBeGreaterThan(5 * findings[1].score)
    expect(findings[1].queued).toBe(false)
  })

  test('a held link is a finding, however routine it looks', () => {
    const line = 'process:/bin/editor create file:/notes/3b'
    const finding = only(line, withTransferred(SITE, [line], { held: 1 }))
    expect(finding).toMatchObject({ queued: true, severity: 'medium' })
    expect(finding.summary).toContain('nobody has approved')
    expect(finding.evidence.links[0].reason).toMatch(/source has this link.*nobody has approved/)
  })

  test("SLiCE's judgement raises an unexpected link and lowers an expected one", () => {
    const scoreWith = (answer?: number) => {
      const detector = new Detector(SITE)
      detector.event(event(LATER, 'office http plc1'))
      expect(detector.questions()).toMatchObject([{ source: 'office', target: 'plc1' }])
      return detector.finish(answer === undefined ? undefined : Float32Array.of(answer)).findings[0].score
    }
    expect(scoreWith(0.02)).toBeGreaterThan(scoreWith() + 1)
    expect(scoreWith(0.98)).toBeLessThan(scoreWith() - 1)
  })

  test('held links are no evidence of what is normal', () => {
    const lines = ['historian modbus_write plc1', 'laptop modbus_write plc2']
    for (const line of ['historian modbus_write plc2', 'laptop modbus_write plc1']) {
      expect(only(line, withTransferred(SITE, lines, { held: 1 }))).toEqual(only(line))
      expect(only(line, withTransferred(SITE, lines, { held: 0 })).score).not.toBe(only(line).score)
    }
  })

  test('an empty baseline gives findings with finite scores', () => {
    const finding = only('a talks b', learn([]))
    expect(finding.kind).toBe('new-entity')
    expect(Number.isFinite(finding.score)).toBe(true)
  })
})

describe('grouping', () => {
  test('cause and effect make one finding, through a file that is then run', () => {
    const { findings } = detect(SITE, intrusion(LATER))
    expect(findings.map(({ summary }) => summary)).toEqual([
      'init started drop (new), then drop2 (new) connected to drop.example:443 (new), which is not in the baseline, with 1 more link.'
    ])
    expect(findings[0].evidence.story.map(({ text }) => text)).toEqual([
      'init started drop (new).',
      'drop created drop2 (new).',
      'drop2 connected to drop.example:443 (new).'
    ])
    expect(findings[0].entities.slice(0, 2)).toEqual(['/bin/init', '/tmp/drop'])
    expect(findings[0]).toMatchObject({ first: LATER, last: LATER + 20 * SECOND })
  })

  test('two intrusions hours apart stay apart, though one program started both', () => {
    const findings = withoutGaps(detect(SITE, [...intrusion(LATER, 'one'), ...intrusion(LATER + 3 * HOUR, 'two')]))
    expect(findings.map(({ evidence }) => evidence.linkCount)).toEqual([3, 3])
  })

  test.each([
    ['all at once', SECOND],
    ['in a trickle', 4 * MINUTE]
  ])('a hub that starts many chains %s does not glue them together', (_, gap) => {
    const baseline = learn(steady(...times(8, (i) => `process:/bin/init spawn process:/bin/job${i}`)))
    const { findings } = detect(baseline, times(30, (i) => intrusion(LATER + i * gap, `job${i}-`)).flat())
    expect(findings.map(({ evidence }) => evidence.linkCount)).toEqual(times(30, () => 3))
  })

  test('routine novelty of one actor folds into one low finding, over days', () => {
    const notes = times(200, (i) => event(LATER + i * HOUR, `process:/bin/editor create file:/notes/n${i}`))
    const findings = withoutGaps(detect(SITE, [...notes, ...intrusion(LATER + 5 * HOUR)]))
    expect(findings.map(({ evidence }) => evidence.linkCount)).toEqual([3, 200])
    expect(findings[1].severity).toBe('low')
  })

  test('many actors that do just the same are one finding', () => {
    const hosts = ['hmi1', 'hmi2', 'historian', 'office']
    const { findings } = detect(SITE, story(LATER, ...hosts.map((host) => `${host} http updates`)))
    expect(findings).toMatchObject([{ evidence: { linkCount: 4 } }])
  })

  test('a scan of 100,000 addresses is one finding, whose counts tell that its lists are capped', () => {
    const address = (i: number) => `10.${i >> 16}.${(i >> 8) & 255}.${i & 255}`
    const detection = detect(
      SITE,
      times(100_000, (i) => event(LATER + i * 100, `office http ${address(i)}`))
    )
    expect(detection.findings).toHaveLength(1)
    const [{ id, evidence, severity, summary }] = detection.findings
    expect(severity).not.toBe('low')
    expect(summary).toContain('99,999 other hosts')
    expect(evidence).toMatchObject({ linkCount: 100_000, recordCount: 100_000 })
    expect([evidence.links.length, evidence.records.length]).toEqual([MOST_LINKS, MOST_RECORDS])
    expect(detection.brokenLinksOf(id)).toHaveLength(100_000)
  }, 60_000)

  test('repeats fold in, and the earliest records are kept as logged', () => {
    const beacons = times(500, (i) => event(LATER + i * HOUR, 'HMI1 https beacon.example')).reverse()
    const findings = withoutGaps(detect(SITE, beacons))
    expect(findings).toHaveLength(1)
    expect(findings[0]).toMatchObject({ first: LATER, last: LATER + 499 * HOUR, evidence: { recordCount: 500 } })
    expect(findings[0].evidence.records[0]).toMatchObject({ source: 'HMI1', time: LATER, record: 500, file: 'file-0' })
  })
})

describe('any input', () => {
  const actors = ['hmi1', 'hmi2', 'office', 'guest', 'process:/bin/editor', 'process:/bin/init', 'process:/tmp/x']
  const targets = [...actors, 'plc1', 'plc2', 'file:/tmp/x', ...times(20, (i) => `file:/notes/${3 * i}`)]
  const relations = ['create', 'spawn', 'modbus_read', 'modbus_write']

  function randomEvents(seed: number) {
    const random = seededRandom(seed)
    const oneOf = (list: string[]) => list[Math.floor(random() * list.length)]
    // Whole minutes, so that times tie.
    const time = () => LATER + Math.floor(random() * 200 * seed) * MINUTE
    return times(300, (i) => ({ ...event(time(), [actors, relations, targets].map(oneOf).join(' ')), record: i + 1 }))
  }

  const withoutPlaces = (findings: Finding[]): unknown =>
    JSON.parse(JSON.stringify(findings, (key, value: unknown) => (key === 'file' || key === 'record' ? 0 : value)))

  test.each([1, 2, 5, 20])('order and files make no difference (seed %i)', (seed) => {
    const events = randomEvents(seed).sort((a, b) => a.time - b.time)
    const mixed = shuffle([...events], seededRandom(seed))
    const sorted = detect(SITE, events).findings
    expect(sorted.length).toBeGreaterThan(1)
    expect(withoutPlaces(detect(SITE, mixed.slice(0, 100), mixed.slice(100)).findings)).toEqual(withoutPlaces(sorted))
  })

  test.each([1, 2, 5, 20])('each breaking record is in one finding, and scores above the rest (seed %i)', (seed) => {
    const normal = steady('hmi1 modbus_read plc1')
    const events = randomEvents(seed).map((each) => ({ ...each, relation: `new_${each.relation}` }))
    const detection = detect(SITE, normal, events)
    const outcomes = events.map(({ record }) => detection.outcomeOf(1, record))
    expect(outcomes.every(({ score }) => score > detection.outcomeOf(0, 1).score)).toBe(true)
    expect(detection.findings.reduce((total, { evidence }) => total + evidence.recordCount, 0)).toBe(events.length)
    for (const { id, queued, evidence } of detection.findings)
      expect(outcomes.filter(({ finding }) => finding === id)).toHaveLength(queued ? evidence.recordCount : 0)
    const scores = detection.findings.filter(({ queued }) => queued).map(({ score }) => score)
    expect(scores).toEqual(scores.toSorted((a, b) => b - a))
  })

  test.each([0, LATER + 9000 * DAY])('one wild time (%i) moves nothing', (wild) => {
    const events = [...intrusion(LATER), event(LATER + 5 * SECOND, 'process:/bin/init spawn process:/tmp/drop')]
    const outline = ({ findings }: { findings: Finding[] }) =>
      findings.map(({ first, last, score, evidence }) => [first, last, score, evidence.recordCount])
    // The only event of the link in the middle of the chain, and then a repeat.
    for (const place of [1, 3]) {
      const spoiled = events.with(place, { ...events[place], time: wild })
      expect(outline(detect(SITE, spoiled))).toEqual(outline(detect(SITE, events)))
    }
  })

  test('a record with several events goes by the worst, and one without any scores 0', () => {
    const events = story(LATER, 'hmi1 modbus_read plc1', 'office rdp plc1', 'hmi2 modbus_read plc1')
    const detection = detect(
      SITE,
      events.map((each) => ({ ...each, record: 2 }))
    )
    expect(detection.outcomeOf(0, 2).finding).toBe(1)
    for (const record of [1, 1000]) expect(detection.outcomeOf(0, record)).toEqual({ score: 0, finding: null })
  })

  test('scores that were not kept cannot be asked for', () => {
    expect(() => new Detector(SITE).finish().outcomeOf(0, 1)).toThrow('keepScores')
  })
})

describe('sentences', () => {
  test('an unknown relation is quoted', () => {
    expect(only('hmi1 constructor plc1').summary).toBe(
      'hmi1 had “constructor” activity with plc1, which is not in the baseline.'
    )
  })

  test('a program that borrows a known name is shown with its folder', () => {
    expect(only('process:/bin/init spawn process:/tmp/logger').summary).toContain('init started /tmp/logger (new)')
  })

  test('a long name is shortened in the sentence and whole in the evidence', () => {
    const name = 'x'.repeat(5000)
    const { summary, evidence } = only(`hmi1 resolve domain:${name}`)
    expect(summary.length).toBeLessThan(150)
    expect(evidence.links[0].target).toBe(name)
  })
})

test('two runs of one program are followed apart where the log gives their processes', () => {
  const by = (sourceProcess: string, targetProcess: string, at: number, line: string) => ({
    ...event(LATER + at, line),
    details: { host: 'ws1', sourceProcess, targetProcess }
  })
  const { findings } = detect(SITE, [
    by('1', '10', 0, 'process:/bin/logger spawn process:/bin/editor'),
    by('10', '', SECOND, 'process:/bin/editor create file:/notes/stolen'),
    by('20', '', SECOND, 'process:/bin/editor create file:/notes/honest')
  ])
  expect(findings.map(({ evidence }) => evidence.links.map(({ target }) => target))).toEqual([
    ['/bin/editor', '/notes/stolen'],
    ['/notes/honest']
  ])
})

test('past the limit of broken links, the input is refused by name', () => {
  const detector = new Detector(SITE)
  detector.beginFile('flood.csv')
  const probe = event(LATER, 'a ssh b')
  const send = (i: number) => detector.event({ ...probe, source: `a${i % 1000}`, target: `b${Math.floor(i / 1000)}` })
  for (let i = 0; i < MOST_BROKEN_LINKS; i++) send(i)
  expect(() => send(0)).not.toThrow()
  expect(() => send(MOST_BROKEN_LINKS)).toThrow(/^flood\.csv: More than 500,000/)
}, 60_000)
