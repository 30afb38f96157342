// Made-up Windows events, saved in each of the ways that Plumbline reads.
import { crc32 } from 'node:zlib'

export interface Logged {
  provider: string
  id: number
  time: number
  fields: Record<string, string | number | boolean>
  /** As Event Viewer shows it. Sysmon's follows from its fields. */
  message?: string
}

export const COMPUTER = 'HMI-01.plant.example'
export const START = Date.UTC(2026, 2, 3, 8)
const iso = (time: number) => new Date(time).toISOString()

export const sysmon = (id: number, fields: Logged['fields'], time = START): Logged => ({
  provider: 'Microsoft-Windows-Sysmon',
  id,
  time,
  fields: { UtcTime: iso(time).replace('T', ' ').slice(0, -1), ...fields }
})

export const security = (id: number, fields: Logged['fields'], message?: string): Logged => ({
  provider: 'Microsoft-Windows-Security-Auditing',
  id,
  time: START,
  fields,
  message
})

const messageOf = ({ fields, message }: Logged) =>
  message ?? ['Something happened:', ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`)].join('\r\n')
const escaped = (value: unknown) => String(value).replace(/[<>&']/g, (character) => `&#${character.charCodeAt(0)};`)

export const asXml = (log: Logged[]) =>
  log
    .map(({ provider, id, time, fields }, i) => {
      const data = Object.entries(fields).map(([name, value]) => `<Data Name='${name}'>${escaped(value)}</Data>`)
      return (
        `<Event xmlns='urn:event'><System><Provider Name='${provider}'/><EventID>${id}</EventID>` +
        `<TimeCreated SystemTime='${iso(time)}'/><EventRecordID>${i + 1}</EventRecordID><Channel>Log</Channel>` +
        `<Computer>${COMPUTER}</Computer></System><EventData>${data.join('')}</EventData></Event>`
      )
    })
    .join('\r\n')

export function asCsv(log: Logged[], separator = ',', shown = (time: number) => iso(time).slice(0, 19)) {
  const header = ['Ebene', 'Datum und Uhrzeit', 'Quelle', 'Ereignis-ID', 'Aufgabenkategorie']
  const rows = log.map((logged) => {
    const message = `"${messageOf(logged).replaceAll('"', '""')}"`
    return ['Informationen', shown(logged.time), logged.provider, logged.id, 'Keine', message]
  })
  return `\uFEFF${[header, ...rows].map((cells) => cells.join(separator)).join('\r\n')}\r\n`
}

const jsonLines = (convert: (logged: Logged) => object) => (log: Logged[]) =>
  log.map((logged) => `${JSON.stringify(convert(logged))}\n`).join('')

export const asWinlogbeat6 = jsonLines(({ provider, id, time, fields }) => ({
  '@timestamp': iso(time),
  source_name: provider,
  event_id: id,
  computer_name: COMPUTER,
  event_data: fields
}))

export const asWinlogbeat7 = jsonLines(({ provider, id, time, fields }) => ({
  '@timestamp': iso(time),
  winlog: { provider_name: provider, event_id: String(id), computer_name: COMPUTER, event_data: fields }
}))

export const asNxlog = jsonLines((logged) => ({
  ...logged.fields,
  EventTime: iso(logged.time).slice(0, 19).replace('T', ' '),
  EventType: 'INFO',
  EventID: logged.id,
  SourceName: logged.provider,
  Hostname: COMPUTER,
  Message: messageOf(logged)
}))

export const asXmlShapedJson = jsonLines(({ provider, id, time, fields }) => ({
  Event: {
    System: {
      Provider: { '@Name': provider },
      EventID: id,
      TimeCreated: { '@SystemTime': iso(time) },
      Computer: COMPUTER
    },
    EventData: { Data: Object.entries(fields).map(([name, value]) => ({ '@Name': name, '#text': value })) }
  }
}))

export const asAttributedJson = jsonLines(({ provider, id, time, fields }) => ({
  Event: {
    System: {
      Provider: { '#attributes': { Name: provider } },
      EventID: { '#attributes': { Qualifiers: 16384 }, '#text': id },
      TimeCreated: { '#attributes': { SystemTime: iso(time) } },
      Computer: COMPUTER
    },
    EventData: fields
  }
}))

export const CHUNK = 65_536
const fileTime = (time: number) => (BigInt(time) + 11_644_473_600_000n) * 10_000n

type Content = string | number | Element[]
type Element = [name: string, content: Content, attribute?: [name: string, value: string | number]]
type Value = [type: number, write: () => void]

/** Like Windows, it puts the event's data into a template of its own, nested in the one for System. */
class ChunkWriter {
  readonly bytes = Buffer.alloc(2 * CHUNK)
  readonly #names = new Map<string, number>()
  readonly #templates = new Map<string, number>()
  #at = 512
  #end = 512

  #put(size: number, ...numbers: number[]) {
    for (const number of numbers) this.#at = this.bytes.writeUIntLE(number, this.#at, size)
  }

  #long(number: bigint) {
    this.#at = this.bytes.writeBigUInt64LE(number, this.#at)
  }

  #text(text: string) {
    this.#at += this.bytes.write(text, this.#at, 'utf16le')
  }

  #sized(write: () => void) {
    const start = (this.#at += 4)
    write()
    this.bytes.writeUInt32LE(this.#at - start, start - 4)
  }

  /** Points to where a thing was first written, and says whether that is here. */
  #isFirstUse(offsets: Map<string, number>, key: string) {
    const offset = offsets.get(key) ?? this.#at + 4
    offsets.set(key, offset)
    this.#put(4, offset)
    return offset === this.#at
  }

  #name(name: string) {
    if (!this.#isFirstUse(this.#names, name)) return
    this.#put(2, 0, 0, 0, name.length)
    this.#text(`${name}\0`)
  }

  #content(content: Content, values: Value[]) {
    if (typeof content === 'number') this.#put(1, 0x0d, content, 0, values[content][0])
    else if (typeof content === 'string') {
      this.#put(2, 0x0105, content.length)
      this.#text(content)
    } else for (const element of content) this.#element(element, values)
  }

  #element([name, content, attribute]: Element, values: Value[]) {
    if (!name) return this.#content(content, values)
    this.#put(1, attribute ? 0x41 : 1, 0xff, 0xff)
    this.#sized(() => {
      this.#name(name)
      if (attribute) {
        this.#sized(() => {
          this.#put(1, 6)
          this.#name(attribute[0])
          this.#content(attribute[1], values)
        })
      }
      if (content === '') return this.#put(1, 3)
      this.#put(1, 2)
      this.#content(content, values)
      this.#put(1, 4)
    })
  }

  #instance(root: Element, values: Value[]) {
    this.#put(1, 0x0f, 1, 1, 0, 0x0c, 1, 0, 0, 0, 0)
    if (this.#isFirstUse(this.#templates, JSON.stringify([root, values]))) {
      this.#at += 20
      this.#sized(() => {
        this.#put(1, 0x0f, 1, 1, 0)
        this.#element(root, values)
        this.#put(1, 0)
      })
    }
    this.#put(4, values.length)
    const list = this.#at
    this.#at += 4 * values.length
    for (const [slot, [type, write]] of values.entries()) {
      const start = this.#at
      write()
      this.bytes.writeUInt32LE(this.#at - start + type * 65_536, list + 4 * slot)
    }
    this.#put(1, 0)
  }

  #value(value: string | number | boolean): Value {
    if (typeof value === 'string') return [0x01, () => this.#text(value)]
    return [typeof value === 'number' ? 0x08 : 0x0d, () => this.#put(4, Number(value))]
  }

  /** False if the chunk has no room for it. */
  add({ provider, id, time, fields }: Logged, number: number) {
    const start = this.#at
    const data = Object.keys(fields).map((name, slot): Element => ['Data', slot, ['Name', name]])
    const system: Element[] = [
      ['Provider', '', ['Name', 0]],
      ['EventID', 1],
      ['Level', 5],
      ['TimeCreated', '', ['SystemTime', 2]],
      ['EventRecordID', 3],
      ['Channel', 'Log'],
      ['Computer', COMPUTER]
    ]
    const values = Object.values(fields).map((value) => this.#value(value))
    this.#put(4, 0x2a2a, 0, number, 0)
    this.#long(fileTime(time))
    this.#instance(
      [
        'Event',
        [
          ['System', system],
          ['', 4]
        ]
      ],
      [
        this.#value(provider),
        [0x06, () => this.#put(2, id)],
        [0x11, () => this.#long(fileTime(time))],
        [0x0a, () => this.#long(BigInt(number))],
        [0x21, () => this.#instance(['EventData', data], values)],
        [0x04, () => this.#put(1, 4)]
      ]
    )
    this.#put(4, this.#at + 4 - start)
    this.bytes.writeUInt32LE(this.#at - start, start + 4)
    if (this.#at > CHUNK) return false
    for (const at of start === 512 ? [8, 16, 24, 32] : [16, 32]) this.bytes.writeUInt32LE(number, at)
    this.bytes.writeUInt32LE(start, 44)
    this.#end = this.#at
    return true
  }

  finish() {
    const chunk = this.bytes.subarray(0, CHUNK).fill(0, this.#end)
    chunk.write('ElfChnk\0')
    chunk.writeUInt32LE(128, 40)
    chunk.writeUInt32LE(this.#end, 48)
    chunk.writeUInt32LE(crc32(chunk.subarray(512, this.#end)), 52)
    chunk.writeUInt32LE(crc32(chunk.subarray(128, 512), crc32(chunk.subarray(0, 120))), 124)
    return chunk
  }
}

export function asEvtx(log: Logged[]) {
  const chunks: Buffer[] = []
  for (let done = 0; done < log.length;) {
    const writer = new ChunkWriter()
    while (done < log.length && writer.add(log[done], done + 1)) done++
    chunks.push(writer.finish())
  }
  const header = Buffer.alloc(4096)
  header.write('ElfFile\0')
  header.writeUInt32LE(chunks.length - 1, 16)
  header.writeUInt32LE(log.length + 1, 24)
  for (const [i, number] of [128, 0, 1, 3, 4096, chunks.length].entries()) header.writeUInt16LE(number, 32 + 2 * i)
  header.writeUInt32LE(crc32(header.subarray(0, 120)), 124)
  return Buffer.concat([header, ...chunks])
}
