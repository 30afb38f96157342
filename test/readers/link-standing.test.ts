import { expect, test } from 'vitest'
import { lines, problemOf, read } from './harness.ts'

const readRow = (standing: string) => read(lines('source,target,origin,confidence,held', `a,b,${standing}`))

test("a link table's origin, confidence and hold are kept", async () => {
  expect((await readRow('Transferred,85%,TRUE')).links).toMatchObject([
    { standing: { origin: 'transferred', confidence: 0.85, held: true } }
  ])
})

test.each([
  ['observed,1,1', /both held and observed/],
  ['copied,1,0', /origin "copied" is unknown/],
  ['transferred,85,0', /not a share/],
  ['transferred,1,perhaps', /"held" has "perhaps"/]
])('%s is refused, not guessed', async (standing, cause) => {
  expect((await problemOf(readRow(standing))).cause).toMatch(cause)
})
