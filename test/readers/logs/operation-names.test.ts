import { expect, test } from 'vitest'
import { operationNamed } from '../../../src-main/readers/logs/operation-names.ts'

test.each([
  ['PROGRAM_UNITY', 'modbus_diagnostics'],
  ['PROGRAM_CONCEPT', 'modbus_diagnostics'],
  ['PROGRAM_584_984', 'modbus_download'],
  ['READ_WRITE_MULTIPLE_REGISTERS', 'modbus_write']
])("Zeek's %s is %s, as its function code alone is in a capture", (name, relation) => {
  expect(operationNamed('modbus', name)).toBe(relation)
})
