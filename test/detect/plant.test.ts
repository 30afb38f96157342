import { describe, expect, test } from 'vitest'
import { ATTACKS, VENDOR_DAYS, YOUNG_DAYS } from '../../src-main/sample/episodes.ts'
import { simulateNextDay, simulateSite } from '../../src-main/sample/plant.ts'
import { transfer } from '../../src-main/tinet/transfer.ts'
import { detect, learn } from './scene.ts'

describe.each([1, 2])('the simulated plant (seed %i)', (seed) => {
  const vendor = learn(simulateSite({ site: 'vendor', days: VENDOR_DAYS, seed }))
  const young = learn(simulateSite({ site: 'new', days: YOUNG_DAYS, seed }))
  const { network } = transfer({ sources: [{ name: 'vendor', network: vendor }], target: young })
  const played = simulateNextDay(seed)
  const detection = detect(
    network,
    played.map(({ event }) => ({ ...event, record: 0 }))
  )
  const outcomes = played.map(({ attack }, place) => ({ attack, ...detection.outcomeOf(0, place + 1) }))

  test.each(ATTACKS.map(({ name }) => name))('%s is one grave finding near the top, and holds little else', (name) => {
    const own = outcomes.filter(({ attack, finding }) => attack === name && finding)
    const ids = new Set(own.map(({ finding }) => finding))
    expect(ids.size).toBe(1)
    const finding = detection.findings.find(({ id }) => ids.has(id))!
    expect(['critical', 'high']).toContain(finding.severity)
    expect(finding.id).toBeLessThanOrEqual(2 * ATTACKS.length)
    expect(own.length / finding.evidence.recordCount).toBeGreaterThan(0.75)
  })
})
