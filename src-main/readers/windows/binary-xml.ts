// The binary XML of an EVTX chunk (MS-EVEN6, 2.2.12). A template is compiled once a chunk into a table of its fields,
// and a record's values are decoded only when asked for.
import { valueText } from './binary-values.ts'
import { fieldName, type Fields } from './record.ts'

const [END, OPEN, CLOSE_START, CLOSE_EMPTY, CLOSE, VALUE, ATTRIBUTE, CDATA] = [0, 1, 2, 3, 4, 5, 6, 7]
const [CHARACTER, ENTITY, TARGET, INSTRUCTION, TEMPLATE, SLOT, OPTIONAL_SLOT, FRAGMENT] = [8, 9, 10, 11, 12, 13, 14, 15]
const HAS_MORE = 0x40
const NESTED_XML = 0x21
const TEMPLATE_HEADER = 24
const DEEPEST = 64
/** Sound templates do not overlap, so together they are smaller than their chunk. */
const MOST_COMPILED_BYTES = 4 * 65_536
const LONGEST_FIELD = 65_536

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }))

/** Text, or the number of one of the record's values. */
type Part = string | number

interface Template {
  fields: Map<string, Part[]>
  /** The values that stand in an element's content, any of which may be XML itself. */
  contentSlots: number[]
}

/** Buffer's own reads throw a RangeError past the end, so damage of any kind is one. */
const damaged = (): RangeError => new RangeError('Damaged binary XML')

class Compiler {
  readonly template: Template = { fields: new Map(), contentSlots: [] }
  at: number
  readonly #bytes: Buffer
  readonly #end: number
  /** The chunk's names that have been decoded, by their offsets. */
  readonly #names: Map<number, string>

  constructor(bytes: Buffer, names: Map<number, string>, start: number, end: number) {
    this.#names = names
    this.#bytes = bytes
    this.at = start
    this.#end = end
    if (this.#token() === FRAGMENT) this.at += 4
    if (this.#token() !== END) this.#element('', 0)
  }

  #token(): number {
    if (this.at >= this.#end) throw damaged()
    return this.#bytes.readUInt8(this.at) & ~HAS_MORE
  }

  #text(): string {
    const start = this.at + 2
    this.at = start + 2 * this.#bytes.readUInt16LE(this.at)
    return this.#bytes.toString('utf16le', start, this.at)
  }

  /** A name is written out where the chunk first uses it, and pointed to after that. */
  #name(): string {
    const offset = this.#bytes.readUInt32LE(this.at)
    const length = 2 * this.#bytes.readUInt16LE(offset + 6)
    this.at += 4
    if (offset > this.at || length > 1024) throw damaged()
    if (offset === this.at) this.at += length + 10
    let name = this.#names.get(offset)
    if (name === undefined)
      this.#names.set(offset, (name = this.#bytes.toString('utf16le', offset + 8, offset + 8 + length)))
    return name
  }

  #parts(parts: Part[]): Part[] {
    for (;;) {
      const token = this.#token()
      if (token < VALUE || token === ATTRIBUTE) return parts
      this.at += token === VALUE ? 2 : 1
      if (token === VALUE || token === CDATA) parts.push(this.#text())
      else if (token === ENTITY) parts.push(ENTITIES.get(this.#name()) ?? '')
      else if (token === TARGET) this.#name()
      else if (token === INSTRUCTION) this.#text()
      else if (token === CHARACTER) {
        parts.push(String.fromCharCode(this.#bytes.readUInt16LE(this.at)))
        this.at += 2
      } else if (token === SLOT || token === OPTIONAL_SLOT) {
        parts.push(this.#bytes.readUInt16LE(this.at))
        this.at += 3
      } else throw damaged()
    }
  }

  #element(parentSection: string, depth: number): void {
    if (this.#token() !== OPEN || depth > DEEPEST) throw damaged()
    const hasAttributes = this.#bytes[this.at++] & HAS_MORE
    // Outside templates the two bytes of a dependency may be left out. Read as if there, they make the size absurd.
    const size = this.#bytes.readUInt32LE(this.at + 2)
    this.at += size < this.#bytes.length ? 6 : 4
    const name = this.#name()
    const section = parentSection || (name === 'Event' ? '' : name)
    const fields = section === 'RenderingInfo' ? undefined : this.template.fields
    let key = fieldName(section, name)
    if (hasAttributes) this.at += 4
    while (this.#token() === ATTRIBUTE) {
      this.at++
      const attribute = this.#name()
      const parts = this.#parts([])
      if (name === 'Data' && attribute === 'Name') key = parts.join('')
      else fields?.set(fieldName(section, name, attribute), parts)
    }
    const closing = this.#token()
    this.at++
    if (closing === CLOSE_EMPTY) return
    if (closing !== CLOSE_START) throw damaged()
    const content = this.#parts([])
    while (this.#token() !== CLOSE) {
      this.#element(section, depth + 1)
      this.#parts(content)
    }
    this.at++
    if (content.length > 0) fields?.set(key, content)
    if (section !== 'System')
      for (const part of content) if (typeof part === 'number') this.template.contentSlots.push(part)
  }
}

/** A template with one record's values. */
class Instance {
  readonly nested: Instance[] = []
  readonly #bytes: Buffer
  readonly #template: Template
  /** Where the values' sizes and types are listed. */
  readonly #list: number
  /** Where each value starts, and where the last ends. */
  readonly starts: number[]

  constructor(bytes: Buffer, template: Template, list: number, count: number) {
    this.#bytes = bytes
    this.#template = template
    this.#list = list
    const starts = (this.starts = new Array<number>(count + 1))
    let start = (starts[0] = list + 4 * count)
    for (let slot = 1, at = list; slot <= count; slot++, at += 4)
      starts[slot] = start += bytes[at] | (bytes[at + 1] << 8)
  }

  typeOf(slot: number): number {
    return slot + 1 < this.starts.length && this.starts[slot + 1] > this.starts[slot]
      ? this.#bytes[this.#list + 4 * slot + 2]
      : 0
  }

  field(name: string): string {
    const parts = this.#template.fields.get(name)
    if (!parts) return this.nested.length === 1 ? this.nested[0].field(name) : this.#nestedField(name)
    if (parts.length === 1) return this.#textOf(parts[0])
    return parts.reduce<string>((text, part) => (text.length > LONGEST_FIELD ? text : text + this.#textOf(part)), '')
  }

  #nestedField(name: string): string {
    return this.nested.reduce((text, inner) => text || inner.field(name), '')
  }

  #textOf(part: Part): string {
    if (typeof part === 'string') return part
    return valueText(this.#bytes, this.typeOf(part), this.starts[part], this.starts[part + 1])
  }
}

export class ChunkXml {
  readonly #bytes: Buffer
  readonly #templates = new Map<number, Template>()
  readonly #names = new Map<number, string>()
  #compiledBytes = 0

  constructor(chunk: Buffer) {
    this.#bytes = chunk
  }

  /** The fields of the record whose XML lies between the two offsets, or nothing if it is damaged. */
  fieldsAt(start: number, end: number): Fields | undefined {
    try {
      const instance = this.#instance(start, end, 0)
      return (name) => instance.field(name)
    } catch (error) {
      if (error instanceof RangeError) return undefined
      throw error
    }
  }

  #instance(start: number, end: number, depth: number): Instance {
    const bytes = this.#bytes
    let at = bytes[start] === FRAGMENT ? start + 4 : start
    if (bytes[at] !== TEMPLATE) return new Instance(bytes, new Compiler(bytes, this.#names, at, end).template, 0, 0)
    const offset = bytes.readUInt32LE(at + 6)
    const templateEnd = offset + TEMPLATE_HEADER + bytes.readUInt32LE(offset + 20)
    at += 10
    if (offset === at) at = templateEnd
    const count = bytes.readUInt32LE(at)
    if (depth > DEEPEST || at + 4 + 4 * count > end) throw damaged()
    const template = this.#templateAt(offset, templateEnd)
    const instance = new Instance(bytes, template, at + 4, count)
    const { starts } = instance
    if (starts[count] > end) throw damaged()
    for (const slot of template.contentSlots) {
      if (instance.typeOf(slot) !== NESTED_XML) continue
      instance.nested.push(this.#instance(starts[slot], starts[slot + 1], depth + 1))
    }
    return instance
  }

  #templateAt(offset: number, end: number): Template {
    let template = this.#templates.get(offset)
    if (template) return template
    if (end > this.#bytes.length || this.#compiledBytes > MOST_COMPILED_BYTES) throw damaged()
    // A damaged template is tried once: after that its records find no fields in it.
    this.#templates.set(offset, { fields: new Map(), contentSlots: [] })
    this.#compiledBytes += end - offset
    template = new Compiler(this.#bytes, this.#names, offset + TEMPLATE_HEADER, end).template
    template.contentSlots = [...new Set(template.contentSlots)]
    this.#templates.set(offset, template)
    return template
  }
}
