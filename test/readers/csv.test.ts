import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { HEADER, lines, problemOf, read, ROWS } from './harness.ts'

const CLEAN = lines(HEADER, ...ROWS)
const eachRow = (change: (cells: string[]) => string[]) =>
  lines(...[HEADER, ...ROWS].map((row) => change(row.split(',')).join(',')))

test('a clean event table gives its events and a receipt', async () => {
  const { events, ...reading } = await read(CLEAN)
  expect(events[1]).toEqual({
    record: 2,
    time: Date.UTC(2026, 2, 14, 0, 30, 59),
    source: 'Müller',
    sourceType: 'user',
    relation: 'logon',
    target: 'hmi-01',
    targetType: 'host'
  })
  expect(reading).toEqual({
    format: 'csv',
    kind: 'events',
    records: 3,
    used: 3,
    skipped: {},
    firstSkipped: {},
    first: '2026-03-02T08:05:09.000Z',
    last: '2026-03-25T23:59:01.000Z',
    assumedZone: null,
    links: []
  })
})

test.each<[string, string | Uint8Array]>([
  ['gzip', gzipSync(CLEAN)],
  ['gzip in two members', Buffer.concat([gzipSync(CLEAN.slice(0, 70)), gzipSync(CLEAN.slice(70))])],
  ['gzip with padding', Buffer.concat([gzipSync(CLEAN), Buffer.alloc(200_000)])],
  ['semicolons', CLEAN.replaceAll(',', ';')],
  ['bars', CLEAN.replaceAll(',', '|')],
  ['a sep= line', `sep=;\n${CLEAN.replaceAll(',', ';')}`],
  ['a byte-order mark', `\uFEFF${CLEAN}`],
  ['UTF-16 LE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
  ['markup that names another encoding', `<meta charset="koi8-r">\n${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['no last line break', CLEAN.trimEnd()],
  ['blank rows', lines('', HEADER, '', ROWS[0], ',,,,,', '  ', ROWS[1], ROWS[2], '')],
  ['titles', `Plant "North, events\nSource,historian\n\n${CLEAN}`],
  ['comments', lines('# columns: time,source,target', HEADER, ROWS[0], '# restarted, twice', ROWS[1], ROWS[2])],
  ['a repeated header', lines(HEADER, ROWS[0], 'Page 1', `\uFEFF${HEADER.toUpperCase()}`, ROWS[1], ROWS[2])],
  ['footers', `${CLEAN}Total,,,,,3\n(3 rows affected)\n\nNorth plant\nExported by,admin,,,,\nEnd of report`],
  ['other spellings of the header', lines(' Timestamp ,SOURCE,Source Type,Relation,Target,targetType', ...ROWS)],
  ['another order', eachRow((cells) => cells.reverse())],
  ['extra columns', eachRow((cells) => ['label', ...cells, 'note'])],
  ['trailing separators', eachRow((cells) => [...cells, '', ''])],
  ['quotes', eachRow((cells) => cells.map((cell) => `"${cell}"`))],
  ['single quotes', eachRow((cells) => cells.map((cell) => `'${cell}'`))],
  ['spaces around quotes', eachRow((cells) => cells.map((cell) => ` "${cell}" `))]
])('%s reads as the clean file does', async (_, content) => {
  expect(await read(content)).toEqual(await read(CLEAN))
})

test('tabs make it TSV', async () => {
  expect(await read(CLEAN.replaceAll(',', '\t'))).toEqual({ ...(await read(CLEAN)), format: 'tsv' })
})

test('a quoted value may hold separators, quotes and line breaks', async () => {
  const { links, firstSkipped } = await read(lines('source,target', '"a\nb","c, ""d"""', 'e,f,g'))
  expect(links).toMatchObject([{ source: 'a\nb', target: 'c, "d"' }])
  expect(firstSkipped).toEqual({ 'too many fields': 'line 4' })
})

describe('a bad row costs only itself', () => {
  test.each([
    ['too few fields', '2026-04-01T00:00:00Z,a,host'],
    ['too many fields', '2026-04-01T00:00:00Z,a,host,talks,b,host,c'],
    ['empty name', '2026-04-01T00:00:00Z, ,host,talks,b,host'],
    ['stray quote', '2026-04-01T00:00:00Z,"a,host,talks,b,host'],
    ['stray quote', '2026-04-01T00:00:00Z,"a"b,host,talks,b,host']
  ])('%s', async (reason, row) => {
    const result = await read(lines(HEADER, ROWS[0], row, ROWS[1], ROWS[2].replace('view.exe', '"view.exe"')))
    expect(result).toMatchObject({ records: 4, used: 3, skipped: { [reason]: 1 }, last: '2026-04-01T00:00:00.000Z' })
    expect(result.firstSkipped).toEqual({ [reason]: 'line 3' })
    expect(result.events.map((event) => event.record)).toEqual([1, 3, 4])
  })

  test('two stray quotes do not swallow the rows between them', async () => {
    const { links } = await read(lines('source,target', 'a,"b', 'c,d', 'e,f"'))
    expect(links.map((link) => link.source)).toEqual(['c', 'e'])
  })

  test('a row like a footer is a record when records follow it, and any other last line is one too', async () => {
    const result = await read(lines(HEADER, ROWS[0], 'Total', ROWS[1], 'not a row'))
    expect(result).toMatchObject({ records: 4, skipped: { 'too few fields': 2 } })
  })
})

describe('a cut-off end', () => {
  const LAST = '2026-04-01T00:00:00Z,"a",host,talks,b,host'

  test.each([8, 23, 30, LAST.length - 4, LAST.length - 2])(
    'after %i characters of a row is counted',
    async (length) => {
      const result = await read(CLEAN + LAST.slice(0, length))
      expect(result).toMatchObject({ records: 4, used: 3, firstSkipped: { truncated: 'line 5' } })
    }
  )

  test('within a time in the last column is counted', async () => {
    const result = await read('source,relation,target,time\na,r,b,2026-03-02 10:00:00\na,r,b,2026-03-03 10:00')
    expect(result).toMatchObject({ used: 1, skipped: { truncated: 1 }, last: '2026-03-02T10:00:00.000Z' })
  })

  test('of gzip gives every whole row before it', async () => {
    const rows = Array.from({ length: 30_000 }, (_, i) => `a${i},b${i}`)
    const stored = gzipSync(lines('source,target', ...rows), { level: 0 })
    const { links, skipped } = await read(stored.subarray(0, stored.indexOf('b25000') + 3))
    expect(links).toHaveLength(25_000)
    expect(skipped).toEqual({ truncated: 1 })
  })
})

describe('encodings', () => {
  const ascii = `source,target\n${'hmi-01,plc-07\n'.repeat(200_000)}`

  test('UTF-8 that first shows after megabytes of ASCII is read', async () => {
    expect((await read(`${ascii}Müller,水泵\n`)).links.at(-1)).toMatchObject({ source: 'Müller', target: '水泵' })
  })

  test('a rare name that is not UTF-8 is skipped', async () => {
    expect((await read(Buffer.from(`${ascii}Müller,b\n`, 'latin1'))).firstSkipped).toEqual({
      'not UTF-8 text': 'line 200002'
    })
  })

  test('Windows-1252 is refused by name', async () => {
    const problem = await problemOf(read(Buffer.from(CLEAN, 'latin1')))
    expect(problem.place).toBe('line 3')
    expect(problem.cause).toContain('Windows-1252')
  })
})
