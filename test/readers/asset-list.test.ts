import { expect, test } from 'vitest'
import { readAssetList } from '../../src-main/readers/asset-list.ts'
import { temporaryFolder } from '../app/fixtures.ts'

const read = (text: string) => readAssetList(temporaryFolder().write('assets.csv', text))

test.each([
  'source,target\n10.0.0.5,plc-1\n',
  'Asset list\r\n\r\nSite name;Vendor IP;Notes\r\n plc-1 ;10.0.0.5\r\n',
  'source,target,verdict\n10.0.0.5,plc-1,proposed\n10.0.0.6,,unmatched\n'
])('an asset list is read: %j', async (text) => {
  expect(await read(text)).toMatchObject({
    rows: [{ theirs: '10.0.0.5', ours: 'plc-1', verdict: 'confirmed' }],
    incomplete: 0
  })
})

test.each([
  ['source,target,verdict\na,b,maybe\n', /line 2.*"maybe" is unknown/],
  ['vendor name,vendor ip,target\na,b,c\n', /could mean the same/],
  ['source,target\na,b\u001b[0m\n', /line 2.*control character/],
  ['source,target\na,\n', /No row below the header has both names/]
])('a doubtful one is refused: %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message)
})
