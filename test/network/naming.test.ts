import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stableName } from '../../src-main/network/naming.ts'

const GUID = '1B9EC236-8c44-41fe-9fce-238295e6ae39'
const CASES = [
  ['process', 'C:\\Windows\\System32\\SVCHOST.exe', 'c:\\windows\\system32\\svchost.exe'],
  ['process', '\\??\\C:/Tools/Poll.exe', 'c:\\tools\\poll.exe'],
  ['process', 'C:\\Users\\Shift-A\\App\\25.1.324.3\\sync.exe', 'c:\\users\\<user>\\app\\<version>\\sync.exe'],
  ['process', 'C:\\Users\\Public\\run.exe', 'c:\\users\\public\\run.exe'],
  ['process', `C:\\Temp\\{${GUID}}\\a1b2c3d4e5.exe`, 'c:\\temp\\<guid>\\a1b2c3d4e5.exe'],
  ['process', '\\\\10.0.0.5\\share\\run.exe', '\\\\10.0.0.5\\share\\run.exe'],
  ['process', '/home/op/bin/Poll', '/home/<user>/bin/Poll'],
  ['file', 'C:\\Windows\\Temp\\WER61C5.tmp', 'c:\\windows\\temp\\<temp>.tmp'],
  ['file', 'C:\\Logs\\shift_20260302_1400.log', 'c:\\logs\\shift_<date>.log'],
  ['file', 'C:\\Windows\\Prefetch\\CMD.EXE-4AE18004.pf', 'c:\\windows\\prefetch\\cmd.exe-<id>.pf'],
  ['file', '/tmp/tmp.X3kq9LmZ0a', '/tmp/tmp.<random>'],
  ['file', '/tmp/backup-monthly', '/tmp/backup-monthly'],
  ['unix_socket', '/var/run/db.sock', '/run/db.sock'],
  ['pipe', '\\Worker.7448.5784.af0', '\\worker.<id>.<id>.<id>'],
  ['socket', '10.0.0.5:50937', '10.0.0.5:<ephemeral>'],
  ['socket', '10.0.0.5:44818', '10.0.0.5:44818'],
  ['socket', '[FF02:0:0:0:0:0:1:3]:5355', '[ff02::1:3]:5355'],
  ['host', '::ffff:10.0.0.5', '10.0.0.5'],
  ['domain', 'Updates.Example.', 'updates.example'],
  ['user', 'Window Manager\\DWM-2', 'window manager\\dwm-<id>'],
  ['user', 'Root', 'Root'],
  ['pump', ' P-10045 ', 'P-10045']
]

test.each(CASES)('%s %s', (type, logged, stable) => {
  expect(stableName(type, logged)).toBe(stable)
})

test('a stable name stays as it is, so that an export reads back the same', () => {
  const parts = [
    'C:',
    '\\',
    '/',
    'Users',
    'home',
    'tmp',
    'Temp',
    '.tmp',
    '.exe',
    GUID,
    '1.2.3',
    '20260302',
    'a1b2c3d4',
    '7',
    '[1]',
    '-',
    '_',
    '.',
    ':',
    'x'
  ]
  const name = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 8 }).map((list) => list.join(''))
  const type = fc.constantFrom(...new Set(CASES.map(([type]) => type)))
  fc.assert(
    fc.property(type, name, (type, logged) => {
      const stable = stableName(type, logged)
      expect(stableName(type, stable)).toBe(stable)
    }),
    { seed: 1, numRuns: 5000 }
  )
})
