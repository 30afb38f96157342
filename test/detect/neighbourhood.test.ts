import { expect, test } from 'vitest'
import { MOST_ENTITIES, neighbourhoodOf } from '../../src-main/detect/neighbourhood.ts'
import type { Network } from '../../src-main/network/network.ts'
import { detect, event, LATER, SITE, times, withTransferred } from './scene.ts'

function drawing(baseline: Network, ...lines: string[]) {
  const { findings } = detect(
    baseline,
    lines.map((line, i) => event(LATER + i, line))
  )
  const { entities, links, omitted } = neighbourhoodOf(findings[0], baseline)
  const names = new Map(entities.map(({ id, name }) => [id, name]))
  const drawn = links.map(
    (link) => `${names.get(link.source)} ${link.relation} ${names.get(link.target)}: ${link.origin}`
  )
  return { entities, drawn, omitted }
}

test('a broken link is drawn among the ordinary links of its ends, each once', () => {
  const baseline = withTransferred(SITE, ['historian ntp clock'], { confidence: 0.8 })
  const { entities, drawn, omitted } = drawing(baseline, 'historian modbus_write plc2')
  expect(drawn.toSorted()).toEqual([
    'historian modbus_read plc1: observed',
    'historian modbus_read plc2: observed',
    'historian modbus_write plc2: broken',
    'historian ntp clock: transferred',
    'hmi1 modbus_read plc2: observed',
    'hmi1 modbus_write plc2: observed',
    'hmi2 modbus_read plc2: observed',
    'office smb historian: observed'
  ])
  expect(entities.filter(({ inFinding }) => inFinding).map(({ name }) => name)).toEqual(['historian', 'plc2'])
  expect(omitted).toBe(0)
})

test('held links are not drawn as part of the baseline', () => {
  const baseline = withTransferred(SITE, ['laptop s7_download plc1', 'laptop s7_download plc2'], { held: 1 })
  const { entities, drawn } = drawing(baseline, 'laptop s7_download plc1')
  expect(drawn.filter((link) => link.includes('laptop'))).toEqual(['laptop s7_download plc1: broken'])
  expect(entities.filter(({ inBaseline }) => !inBaseline).map(({ name }) => name)).toEqual(['laptop'])
})

test('a large finding is cut to a readable size, keeps each of its steps, and counts what is left out', () => {
  const { entities, drawn, omitted } = drawing(SITE, ...times(100, (i) => `office ssh box${i}`), 'office smb plc1')
  expect(entities.length).toBeLessThanOrEqual(MOST_ENTITIES)
  expect(drawn).toContain('office smb plc1: broken')
  // The boxes, office and plc1, and their three neighbours.
  expect(entities.length + omitted).toBe(105)
})
