import { expect, test } from 'vitest'
import { KINDS } from '../../src-main/readers/capture/protocols/operation.ts'
import { hazardOf } from '../../src-main/tinet/sensitive-links.ts'

test.each(['modbus', 'dnp3', 's7', 'iec104', 'enip', 'bacnet', 'opcua', 'mms', 'goose'])(
  'of %s, all but reads, reports and sessions need an approval of their own',
  (protocol) => {
    const held = KINDS.filter((kind) =>
      hazardOf({ relation: `${protocol}_${kind}`, target: '10.0.0.5', targetType: 'host' })
    )
    expect(held).toEqual(['write', 'control', 'download', 'upload', 'diagnostics'])
  }
)
