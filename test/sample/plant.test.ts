import Papa from 'papaparse'
import { describe, expect, it } from 'vitest'
import type { PlantEvent } from '#shared/events.ts'
import { stableName } from '../../src-main/network/naming.ts'
import { hostRoles, simulatedPlant, simulateNextDay, simulateSite } from '../../src-main/sample/plant.ts'

const linkOf = (e: PlantEvent) =>
  `${stableName(e.sourceType, e.source)} ${e.relation} ${stableName(e.targetType, e.target)}`
const linksOf = (events: PlantEvent[]) => new Set(events.map(linkOf))
const hostsIn = (events: PlantEvent[]) =>
  new Set(events.filter((e) => e.sourceType === 'host' && e.targetType === 'host').flatMap((e) => [e.source, e.target]))

const young = simulateSite({ site: 'new', days: 3 })
const month = simulateSite({ site: 'new', days: 30 })
const youngLinks = linksOf(young)
const monthLinks = linksOf(month)

describe('a simulated site', () => {
  it('follows its seed', () => {
    expect(simulateSite({ site: 'new', days: 3 })).toEqual(young)
    expect(simulateSite({ site: 'new', days: 3, seed: 2 })[0].time).not.toBe(young[0].time)
  })

  it('begins a month with its first days, in time order', () => {
    expect(month.slice(0, young.length)).toEqual(young)
    expect(month.every((e, i) => e.record === i + 1 && (i === 0 || month[i - 1].time <= e.time))).toBe(true)
  })

  it('shows only part of itself in three days', () => {
    expect(youngLinks.size / monthLinks.size).toBeGreaterThan(0.55)
    expect(youngLinks.size / monthLinks.size).toBeLessThan(0.7)
    expect(hostsIn(young).size).toBeLessThan(hostsIn(month).size)
  })

  it('logs names that need the naming rules', () => {
    expect(new Set(month.map((e) => `${e.source} ${e.relation} ${e.target}`)).size).toBeGreaterThan(3 * monthLinks.size)
  })

  it('has a role for each of its hosts, and none of the vendor’s addresses', () => {
    const roles = hostRoles('new', 'own')
    expect([...hostsIn(month)].filter((host) => host.startsWith('192.168.')).sort()).toEqual([...roles.keys()].sort())
    expect([...hostRoles('vendor', 'own').keys()].some((address) => roles.has(address))).toBe(false)
  })

  it('changes nothing but addresses under the vendor’s naming', () => {
    const renamedRoles = hostRoles('new', 'vendor')
    const theirs = [...renamedRoles.keys()]
    const renaming = new Map([...hostRoles('new', 'own').keys()].map((address, i) => [address, theirs[i]]))
    const rename = (name: string) => name.replace(/^192\.168\.\d+\.\d+/, (address) => renaming.get(address)!)
    expect(simulateSite({ site: 'new', days: 3, naming: 'vendor' })).toEqual(
      young.map((e) => ({ ...e, source: rename(e.source), target: rename(e.target) }))
    )
    const shared = [...hostRoles('vendor', 'own')].filter(([address]) => renamedRoles.has(address))
    expect(shared.length).toBeGreaterThan(30)
    for (const [address, role] of shared) expect(renamedRoles.get(address)).toBe(role)
  })
})

describe('the next day', () => {
  const day = simulateNextDay(1)
  const ordinary = day.filter(({ attack }) => !attack).map(({ event }) => event)

  it('is the fourth day of the month, apart from the attacks', () => {
    const fourth = simulateSite({ site: 'new', days: 4 }).slice(young.length)
    const unnumbered = (events: PlantEvent[]) => events.map((e) => ({ ...e, record: 0 }))
    expect(unnumbered(ordinary)).toEqual(unnumbered(fourth))
  })

  it('holds ordinary work that three days did not show', () => {
    expect([...linksOf(ordinary)].filter((link) => !youngLinks.has(link)).length).toBeGreaterThan(30)
  })

  it('holds five attacks, each with a link that is never normal', () => {
    const abnormal = day.filter(({ event, attack }) => attack && !monthLinks.has(linkOf(event)))
    expect([...new Set(abnormal.map(({ attack }) => attack))]).toEqual([
      'Removable media and exfiltration',
      'Lateral movement',
      'Botnet beaconing',
      'Sniffer',
      'Rogue write to a PLC'
    ])
  })
})

describe('the files', () => {
  const { site, sourceName, files } = simulatedPlant()

  it('say that they are simulated', () => {
    expect(site.simulated).toBe(true)
    for (const name of [site.name, sourceName, ...Object.values(files).map((file) => file.name)])
      expect(name).toMatch(/simulated/i)
  })

  it('hold the events and no label', () => {
    const [header, ...rows] = Papa.parse<string[]>(files.nextDay.csv, { skipEmptyLines: true }).data
    expect(header).toEqual(['time', 'source', 'source_type', 'relation', 'target', 'target_type'])
    expect(rows).toEqual(
      simulateNextDay().map(({ event: e }) => [
        new Date(e.time).toISOString(),
        e.source,
        e.sourceType,
        e.relation,
        e.target,
        e.targetType
      ])
    )
  })

  it('hold the vendor’s junk, which is no part of its normal behaviour', () => {
    const [laptop] = [...hostRoles('vendor', 'own')].find(([, role]) => role === 'commissioning-laptop')!
    expect(files.vendor.csv.includes(`${laptop},host,s7_download`)).toBe(true)
    expect(files.vendor.csv.includes('portscan.exe')).toBe(true)
    expect(hostsIn(simulateSite({ site: 'vendor', days: 30 })).has(laptop)).toBe(false)
  })
})
