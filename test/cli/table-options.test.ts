import { Command } from 'commander'
import { expect, test } from 'vitest'
import { withReadingOptions } from '../../src-main/cli/table-options.ts'

const optionsOf = (...words: string[]) =>
  withReadingOptions(new Command().exitOverride().configureOutput({ writeErr() {} }), 'UTC')
    .parse(words, { from: 'user' })
    .opts()

test('--map and --fill make one mapping', () => {
  expect(optionsOf('--map', 'source=a=b', '--fill', 'source_type=host', '--map', 'time=')).toEqual({
    mapping: { columns: { source: 'a=b', time: '' }, values: { sourceType: 'host' } }
  })
})

test.each([
  ['--map sorce=a', 'Begin with one of'],
  ['--fill source=a', 'Begin with one of'],
  ['--map source=a --map source=b', 'only once'],
  ['--encoding ansi', 'windows-1252']
])('%s is refused', (line, remedy) => {
  expect(() => optionsOf(...line.split(' '))).toThrow(remedy)
})
