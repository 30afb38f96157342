// Small hand-made sites. An entity is written `type:name`, or just `name` for a host.
import type { PlantEvent } from '#shared/events.ts'
import { Detector } from '../../src-main/detect/detector.ts'
import { DAY, HOUR } from '../../src-main/network/buckets.ts'
import { NetworkBuilder } from '../../src-main/network/builder.ts'
import { Learner } from '../../src-main/network/learner.ts'
import { TRANSFERRED, type LinkFacts, type Network } from '../../src-main/network/network.ts'

const START = Date.UTC(2026, 2, 2)
/** When the baseline's two days are over. */
export const LATER = START + 2 * DAY

export function event(time: number, line: string): PlantEvent {
  const [from, relation, to] = line.split(' ')
  const [[sourceType, source], [targetType, target]] = [from, to].map(
    (end) => /^([a-z]+):(.+)/.exec(end)?.slice(1) ?? ['host', end]
  )
  return { record: 0, time, source, sourceType, relation, target, targetType }
}

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index))

export const hourly = (line: (hour: number) => string) => times(48, (hour) => event(START + hour * HOUR, line(hour)))

export function learn(events: PlantEvent[]) {
  const learner = new Learner()
  for (const each of events) learner.event(each)
  return learner.finish()
}

export const steady = (...lines: string[]) => lines.flatMap((line) => hourly(() => line))

export function withTransferred(network: Network, lines: string[], facts: Partial<LinkFacts>) {
  const builder = NetworkBuilder.from(network)
  for (const line of lines) builder.set(builder.linkByEnds(event(0, line)), { origin: TRANSFERRED, ...facts })
  return builder.build(network.exposure)
}

/** Records are numbered by their place, unless they have a number. */
export function detect(baseline: Network, ...files: PlantEvent[][]) {
  const detector = new Detector(baseline, { keepScores: true })
  files.forEach((events, file) => {
    detector.beginFile(`file-${file}`)
    events.forEach((each, place) => detector.event({ ...each, record: each.record || place + 1 }))
  })
  return detector.finish()
}

/** Two consoles that work two controllers, a historian that only reads, and a program that is always making files. */
export const SITE = learn([
  ...['hmi1', 'hmi2', 'historian'].flatMap((host) => steady(`${host} modbus_read plc1`, `${host} modbus_read plc2`)),
  ...steady('hmi1 modbus_write plc1', 'hmi1 modbus_write plc2', 'hmi2 modbus_write plc1', 'office smb historian'),
  ...steady('process:/bin/init spawn process:/bin/logger', 'process:/bin/logger create file:/log/main'),
  ...steady('process:/bin/init spawn process:/bin/editor', 'process:/bin/logger connect socket:historian:514'),
  ...hourly((hour) => `process:/bin/editor create file:/notes/${hour}`)
])
