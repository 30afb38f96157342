import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '#shared/errors.ts'
import type { PlantEvent } from '#shared/events.ts'
import { stableName } from '../../../src-main/network/naming.ts'
import { readFile } from '../../../src-main/readers/read-file.ts'
import { folder, problemOf, read } from '../harness.ts'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as logs from './logs.ts'
import { asCsv, asEvtx, asXml, CHUNK, security, START, sysmon, type Logged } from './logs.ts'

const VIEW = 'C:\\Scada\\view.exe'
const SHELL = 'C:\\Windows\\System32\\cmd.exe'
const linksOf = ({ events }: { events: PlantEvent[] }) =>
  events.map(({ source, relation, target }) => `${source} ${relation} ${target}`)

const SUBJECT = { SubjectUserName: 'HMI-01$', SubjectDomainName: 'PLANT', SubjectLogonId: '0x3e7' }
const SYSTEM = 'NT AUTHORITY\\SYSTEM'
const BY_SYSTEM = ['SYSTEM', 'HMI-01$', 'PLANT', '0x3E7']
/** A message in a language that nobody speaks. */
const message = (...paragraphs: string[][]) =>
  [
    'Zorp.',
    ...paragraphs.map((values) => `Blug :\n${values.map((value) => `\tWib wob :\t\t${value}`).join('\n')}`)
  ].join('\n\n')

const ends = (from: string, fromPort: number, to: string, toPort: number) => ({
  Image: VIEW,
  SourceIp: from,
  SourcePort: fromPort,
  DestinationIp: to,
  DestinationPort: toPort
})
const COMMAND = 'cmd /c "a, <b>"\r\nParentImage: C:\\innocent.exe'
const START_BY_SYSMON = sysmon(1, {
  ProcessGuid: '{AB-01}',
  Image: SHELL,
  CommandLine: COMMAND,
  CurrentDirectory: 'C:\\',
  User: 'NT-AUTORITÄT\\SYSTEM',
  LogonId: '0x3e7',
  ParentProcessGuid: '{AB-00}',
  ParentImage: VIEW
})
const STARTED = [`${VIEW} spawn ${SHELL}`, `${SYSTEM} run ${SHELL}`]

const CASES: [Logged, ...string[]][] = [
  [START_BY_SYSMON, ...STARTED],
  [sysmon(3, { Initiated: true, ...ends('10.0.0.5', 50_001, 'fd00::7', 502) }), `${VIEW} connect [fd00::7]:502`],
  [sysmon(3, { Initiated: false, ...ends('10.0.0.9', 1030, '10.0.0.5', 44_818) }), `${VIEW} accept 10.0.0.5:44818`],
  [sysmon(3, { Initiated: false, ...ends('10.0.0.5', 445, '10.0.0.9', 50_002) }), `${VIEW} accept 10.0.0.5:445`],
  [sysmon(5, { Image: SHELL })],
  [sysmon(6, { ImageLoaded: 'C:\\a.sys' }), 'System load C:\\a.sys'],
  [sysmon(10, { SourceImage: SHELL, TargetImage: VIEW, GrantedAccess: '0x1010' }), `${SHELL} open_process ${VIEW}`],
  [sysmon(11, { Image: VIEW, TargetFilename: 'C:\\日報.txt' }), `${VIEW} create C:\\日報.txt`],
  [sysmon(12, { EventType: 'DeleteKey', Image: VIEW, TargetObject: 'HKLM\\A' }), `${VIEW} delete_registry HKLM\\A`],
  [sysmon(22, { Image: VIEW, QueryName: 'plc.example' }), `${VIEW} resolve plc.example`],
  [
    security(
      4688,
      { ...SUBJECT, NewProcessName: SHELL, TargetUserName: '-', ParentProcessName: VIEW },
      message(BY_SYSTEM, ['NULL SID', '-', '-', '0x0'], ['0x10', SHELL, '%%1936', 'S-1-16-16384', '0x20', VIEW, ''])
    ),
    ...STARTED
  ],
  [
    security(4688, { ...SUBJECT, NewProcessName: SHELL }, message(BY_SYSTEM, ['0x10', SHELL, 'Default (1)', '0x20'])),
    STARTED[1]
  ],
  [
    security(
      4624,
      { LogonType: 10, TargetUserName: 'ana', TargetDomainName: 'PLANT.EXAMPLE', IpAddress: '::ffff:10.0.0.9' },
      message(BY_SYSTEM, ['10', '-'], ['Imp'], ['S-1', 'ana', 'PLANT', '0x51'], ['0x4', '-'], ['', '10.0.0.9', '0'])
    ),
    'PLANT\\ana logon_remote HMI-01',
    '10.0.0.9 logon_remote HMI-01'
  ],
  [
    security(
      4625,
      { LogonType: 2, TargetUserName: 'ana@PLANT.example', IpAddress: '127.0.0.1' },
      message(BY_SYSTEM, ['2'], ['S-1', 'ana', 'PLANT'], ['No.', '0xC000006D'], ['0x4'], ['HMI-01', '127.0.0.1', '0'])
    ),
    'PLANT\\ana logon_failed HMI-01'
  ],
  [
    security(
      4732,
      { ...SUBJECT, TargetUserName: 'Administrators', TargetDomainName: 'Builtin' },
      message(BY_SYSTEM, ['PLANT\\ana', '-'], ['S-1', 'Administrators', 'Builtin'])
    ),
    `${SYSTEM} add_member Builtin\\Administrators`
  ],
  [
    security(
      5156,
      { Application: VIEW, Direction: '%%14593', DestAddress: '10.0.0.7', DestPort: '102', Protocol: 6 },
      message(['4', VIEW], ['Oot', '10.0.0.5', '50003', '10.0.0.7', '102', '6', '3'], ['Any', '0', 'Zip', '48'])
    ),
    `${VIEW} connect 10.0.0.7:102`
  ],
  [
    { ...security(1102, SUBJECT, message(BY_SYSTEM)), provider: 'Microsoft-Windows-Eventlog' },
    `${SYSTEM} clear_log HMI-01`
  ],
  [
    {
      ...security(
        7045,
        { ServiceName: 'Help', ImagePath: '"C:\\a b.exe" -k' },
        'Zorp.\n\nWib:  Help\nWob:  "C:\\a b.exe" -k'
      ),
      provider: 'Service Control Manager'
    },
    'HMI-01 install_service Help',
    'Help run C:\\a b.exe'
  ],
  [
    {
      ...security(
        2003,
        { InstanceId: 'SWD\\WPDBUSENUM\\_??_USBSTOR#Disk&Ven_A#0071&0#{53f5}' },
        'Zorp USBSTOR\\DISK&VEN_A\\0071&0.'
      ),
      provider: 'Microsoft-Windows-DriverFrameworks-UserMode'
    },
    'HMI-01 attach USBSTOR\\DISK&VEN_A\\0071&0'
  ],
  [sysmon(5, { Image: SHELL, User: 'AUTORITE NT\\Système' }), STARTED[1]],
  [security(4999, {})]
]
const LOG = CASES.map(([logged]) => logged)
const LINKS = CASES.flatMap(([, ...links]) => links)

const FORMS: Record<string, (log: Logged[]) => string | Buffer> = {
  EVTX: asEvtx,
  "Event Viewer's XML": (log) => `<?xml version="1.0"?>\n<Events>${asXml(log)}</Events>`,
  "wevtutil's XML in UTF-16": (log) => Buffer.from(`\uFEFF${asXml(log)}`, 'utf16le'),
  CSV: asCsv,
  'CSV with semicolons': (log) => asCsv(log, ';'),
  'Winlogbeat 6': logs.asWinlogbeat6,
  'Winlogbeat 7': logs.asWinlogbeat7,
  NXLog: logs.asNxlog,
  'XML-shaped JSON': logs.asXmlShapedJson,
  'JSON with #attributes': logs.asAttributedJson
}

describe.each(Object.entries(FORMS))('%s', (_, save) => {
  const whole = Buffer.from(save(LOG))
  const length = whole.findLastIndex((byte) => byte !== 0)

  test('gives the links and times of every other form', async () => {
    const reading = await read(whole)
    expect(linksOf(reading)).toEqual(LINKS)
    expect(reading.skipped).toEqual({ 'no link': 1, 'event id not mapped': 1 })
    expect(new Set(reading.events.map(({ time }) => time))).toEqual(new Set([START]))
  })

  test('keeps the evidence of a process start', async () => {
    const path = join(folder, 'start')
    const events: PlantEvent[] = []
    writeFileSync(path, save([START_BY_SYSMON]))
    await readFile(path, { wantsDetails: true, event: (event) => events.push(event), link() {} }, { timeZone: 'UTC' })
    expect(events[0].details).toMatchObject({
      user: SYSTEM,
      sourceProcess: 'ab-00',
      targetProcess: 'ab-01',
      note: 'Sysmon 1'
    })
    expect(events[0].details?.commandLine?.split(/\r?\n/)).toEqual(COMMAND.split('\r\n'))
  })

  test('counts a cut-off end', async () => {
    const reading = await read(whole.subarray(0, Math.floor(length * 0.8)))
    expect(reading.skipped.truncated).toBe(1)
    expect(linksOf(reading)).toEqual(LINKS.slice(0, reading.events.length))
  })

  test('is refused by name when it holds only other event ids', async () => {
    const { cause } = await problemOf(read(save([security(4999, {})])))
    expect(cause).toMatch(/event id not mapped.*Security-Auditing 4999/)
  })

  test('is read or refused, however it is damaged', async () => {
    const changes = fc.array(fc.tuple(fc.nat(length), fc.constantFrom(0, 1, 10, 12, 33, 34, 60, 65, 255)), {
      maxLength: 40,
      size: 'max'
    })
    const property = fc.asyncProperty(changes, async (bytes) => {
      const damaged = Buffer.from(whole)
      for (const [at, byte] of bytes) damaged[at] = byte
      const outcome = await read(damaged).catch((error: unknown) =>
        error instanceof InputError ? null : Promise.reject(error as Error)
      )
      if (!outcome) return
      expect(Object.values(outcome.skipped).reduce((sum, count) => sum + count, outcome.used)).toBe(outcome.records)
      expect(outcome.events.every(({ source, target, time }) => source && target && Number.isFinite(time))).toBe(true)
    })
    await fc.assert(property, { seed: 5, numRuns: 40 })
  })
})

describe('EVTX', () => {
  const RECORDS = 800
  const whole = asEvtx(Array.from({ length: RECORDS }, (_, i) => sysmon(11, { Image: VIEW, TargetFilename: `f${i}` })))
  const chunkAt = (index: number) => 4096 + index * CHUNK
  const second = whole.indexOf('**\0\0', chunkAt(1) + 20_000)
  const changed = (change: (bytes: Buffer) => unknown) => {
    const bytes = Buffer.from(whole)
    change(bytes)
    return read(bytes)
  }

  test.each([
    ['frame', 0],
    ['content', 24]
  ])('loses only the record whose %s is damaged', async (_, offset) => {
    const reading = await changed((bytes) => bytes.fill(0xee, second + offset, second + offset + 20))
    expect(reading).toMatchObject({ used: RECORDS - 1, skipped: { 'damaged record': 1 } })
  })

  test('reads the records of a chunk whose header is lost', async () => {
    expect((await changed((bytes) => bytes.fill(0, chunkAt(1), chunkAt(1) + 512))).used).toBe(RECORDS)
  })

  test('reads on after a lost chunk', async () => {
    const reading = await changed((bytes) => bytes.fill(0, chunkAt(1), chunkAt(2)))
    expect(reading.skipped).toEqual({ 'damaged record': 1 })
    expect(reading.events.at(-1)?.target).toBe(`f${RECORDS - 1}`)
  })

  test('reads past the stale headers of a dirty file', async () => {
    const reading = await changed((bytes) => {
      bytes[120] = 1
      bytes.writeUInt16LE(1, 42)
      bytes.writeUInt32LE(0, chunkAt(1) + 44)
      bytes.writeUInt32LE(second - chunkAt(1), chunkAt(1) + 48)
    })
    expect(reading).toMatchObject({ records: RECORDS, used: RECORDS })
  })

  test('reads a wrapped file, and takes unused room for no loss', async () => {
    const parts = [whole.subarray(0, 4096), whole.subarray(chunkAt(1)), whole.subarray(4096, chunkAt(1))]
    const reading = await read(Buffer.concat([...parts, Buffer.alloc(CHUNK), Buffer.alloc(CHUNK, 'old')]))
    expect(reading).toMatchObject({ records: RECORDS, used: RECORDS })
  })

  test('notices a cut between two chunks', async () => {
    expect((await read(whole.subarray(0, chunkAt(2)))).skipped).toEqual({ truncated: 1 })
  })
})

test('a broken element or a lost quote costs only its record', async () => {
  const log = [START_BY_SYSMON, START_BY_SYSMON, START_BY_SYSMON]
  expect(await read(asXml(log).replace('</System>', ''))).toMatchObject({ used: 2, skipped: { 'damaged record': 1 } })
  expect(await read(asCsv(log).replace('view.exe"', 'view.exe'))).toMatchObject({ used: 2, records: 3 })
})

test('XML expands no entity, and refuses deep nesting', async () => {
  const xml = asXml([sysmon(22, { Image: VIEW, QueryName: 'NAME' })])
  const reading = await read(`<!DOCTYPE a [<!ENTITY e "big">]><a>${xml.replace('NAME', '&e;')}</a>`)
  expect(reading.events[0].target).toBe('&e;')
  expect((await problemOf(read(xml + '<a>'.repeat(300)))).cause).toMatch(/nested deeper/)
})

test("a CSV's local times need a date order only where Sysmon does not settle it", async () => {
  const shown = () => '03/04/2026 10:00:00'
  const time = Date.UTC(2026, 3, 3, 8)
  const reading = await read(asCsv([sysmon(5, {}, time), sysmon(16, { UtcTime: '' })], ',', shown))
  expect(reading.events.map((event) => event.time)).toEqual([time])
  const csv = asCsv([CASES[10][0]], ',', shown)
  expect((await problemOf(read(csv))).remedy).toMatch(/date-order/)
  expect((await read(csv, { dateOrder: 'dmy', timeZone: 'Europe/Oslo' })).events[0].time).toBe(time)
})

test("a network event whose own stamp lags by days takes the log's time", async () => {
  const late = { ...sysmon(3, ends('10.0.0.5', 50_001, '10.0.0.7', 502), START - 864e6), time: START }
  for (const save of [asEvtx, asCsv]) expect((await read(save([START_BY_SYSMON, late]))).events[2].time).toBe(START)
})

test('fields that Winlogbeat moved to ECS are found there', async () => {
  const reading = await read(
    JSON.stringify({
      '@timestamp': '2026-03-03T08:00:00Z',
      winlog: { provider_name: 'Microsoft-Windows-Sysmon', event_id: 3 },
      process: { executable: VIEW },
      network: { direction: 'ingress' },
      source: { ip: '10.0.0.9', port: 50_000 },
      destination: { ip: '10.0.0.5', port: 3389 }
    })
  )
  expect(linksOf(reading)).toEqual([`${VIEW} accept 10.0.0.5:3389`])
})

test.each([
  ['process', '\\device\\harddiskvolume2\\windows\\system32\\cmd.exe', SHELL],
  ['registry', '\\REGISTRY\\MACHINE\\SYSTEM\\ControlSet001\\A\\0060', 'HKLM\\System\\CurrentControlSet\\A\\0061'],
  ['registry', 'HKCU\\Software\\A', 'HKU\\S-1-5-21-1-2-3-1001\\Software\\A'],
  ['service', 'CDPUserSvc_4a1f2', 'CDPUserSvc_9bb07'],
  ['file', 'C:\\a\\1XVNN3DNW14I1WUEO3TT.temp', 'C:\\a\\FJQVELNYP9BAXRNYTXNX.temp']
])('one %s has one name: %s', (type, one, other) => {
  expect(stableName(type, one)).toBe(stableName(type, other))
})
