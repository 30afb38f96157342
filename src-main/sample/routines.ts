// The ordinary work of a water-treatment plant. Continuous polling is logged as one event every hour or few.
import {
  ALARMS,
  ANTIVIRUS,
  ANTIVIRUS_TOOL,
  ARCHIVER,
  BACKUP,
  BACKUP_AGENT,
  BROWSER,
  CALIBRATOR,
  COLLECTOR,
  data,
  DRIVE_TOOL,
  EXPLORER,
  home,
  installed,
  INSTALLER,
  INVENTORY,
  LSASS,
  PANEL,
  PATCHER,
  POWERSHELL,
  REMOTE_DESKTOP,
  REPORTER,
  SCADA,
  SERVICES,
  SPOOLER,
  SSH,
  STUDIO,
  suite,
  SVCHOST,
  system,
  TELEMETRY,
  TRENDS
} from './programs.ts'
import {
  aboutEvery,
  all,
  any,
  create,
  daily,
  everyHours,
  first,
  FRIDAY,
  load,
  logon,
  lookUp,
  MONDAY,
  nearby,
  outside,
  run,
  SATURDAY,
  send,
  start,
  SUNDAY,
  talk,
  THURSDAY,
  TUESDAY,
  WEDNESDAY,
  weekly,
  weeklyInTurn,
  type Routine
} from './script.ts'
import type { Role } from './sites.ts'

const PLCS: Role[] = ['plc-s7', 'plc-modbus', 'plc-enip']
const DESKS: Role[] = ['hmi', 'engineering', 'laboratory', 'jump']
const SERVERS: Role[] = ['scada', 'historian', 'backup', 'patch']
const WINDOWS: Role[] = [...DESKS, ...SERVERS]
const DC = all('domain-controller')

const CONTINUOUS: Routine[] = [
  {
    name: 'Poll the process',
    on: ['scada'],
    when: everyHours(2),
    steps: [
      talk(SCADA, 's7_read', all('plc-s7')),
      talk(SCADA, 'modbus_read', all('plc-modbus', 'analyser', 'ozone-generator')),
      talk(SCADA, 'enip_read', all('plc-enip')),
      talk(SCADA, 'opcua_read', all('uv-reactor'))
    ]
  },
  {
    name: 'Poll the pumping stations',
    on: ['scada'],
    host: 0,
    when: everyHours(2),
    steps: [run(TELEMETRY), talk(TELEMETRY, 'dnp3_read', all('rtu'))]
  },
  {
    name: 'Keep the standby server in step',
    on: ['scada'],
    when: everyHours(3),
    steps: [
      run(SCADA),
      talk(SCADA, 'opcua_read', all('scada')),
      run(ALARMS),
      talk(ALARMS, 'sql', all('historian')),
      create(ALARMS, data('Alarms\\Journal_{date}.log'))
    ]
  },
  {
    name: 'Refresh the panels',
    on: ['hmi'],
    when: everyHours(2),
    steps: [
      run(PANEL),
      talk(PANEL, 'opcua_read', all('scada')),
      talk(PANEL, 's7_read', nearby('plc-s7')),
      talk(PANEL, 'modbus_read', nearby('plc-modbus')),
      talk(PANEL, 'enip_read', nearby('plc-enip'))
    ]
  },
  {
    name: 'Collect history',
    on: ['historian'],
    when: everyHours(1),
    steps: [
      run(COLLECTOR),
      talk(COLLECTOR, 'opcua_read', all('scada')),
      create(COLLECTOR, data('History\\Block_{guid}.hst'))
    ]
  },
  {
    name: 'Run the pumps',
    on: ['plc-modbus'],
    when: everyHours(2),
    steps: [send('modbus_read', nearby('drive')), send('modbus_write', nearby('drive'))]
  },
  {
    name: 'Dose by water quality',
    on: ['plc-s7'],
    when: everyHours(2),
    steps: [send('modbus_read', nearby('analyser')), send('s7_read', first('plc-s7'))]
  },
  {
    name: 'Pace the disinfection',
    on: ['plc-enip'],
    when: everyHours(3),
    steps: [send('enip_write', nearby('ozone-generator', 'uv-reactor'))]
  },
  {
    name: 'Set the clocks',
    on: [...PLCS, 'domain-controller', 'uv-reactor'],
    when: everyHours(8),
    steps: [send('ntp', all('time'))]
  },
  {
    name: 'Stay in the domain',
    on: WINDOWS,
    when: everyHours(6),
    steps: [
      run(SVCHOST),
      talk(SVCHOST, 'dns', DC),
      talk(SVCHOST, 'ntp', DC),
      run(LSASS),
      talk(LSASS, 'kerberos', DC),
      lookUp(LSASS, 'DC1.{domain}')
    ]
  }
]

const DAILY: Routine[] = [
  {
    name: 'Change shift',
    on: ['hmi'],
    when: daily(6, 14, 22),
    by: 'operators',
    steps: [
      logon,
      start(system('userinit.exe'), EXPLORER),
      start(EXPLORER, PANEL),
      load(
        PANEL,
        suite('Graphics.dll'),
        suite('OpcClient.dll'),
        suite('Faceplates.dll'),
        system('GDI32.dll'),
        system('ws2_32.dll')
      ),
      create(PANEL, home('AppData\\Local\\SimWater\\Session-{guid}.json'), home('AppData\\Local\\Temp\\{temp}.tmp'))
    ]
  },
  {
    name: 'Change set points',
    on: ['hmi'],
    when: daily(7, 15),
    steps: [
      talk(PANEL, 'opcua_write', first('scada')),
      talk(PANEL, 's7_write', nearby('plc-s7')),
      talk(PANEL, 'modbus_write', nearby('plc-modbus'))
    ]
  },
  {
    name: 'Backwash the filters and fill the reservoirs',
    on: ['scada'],
    host: 0,
    when: daily(1, 23),
    steps: [
      talk(SCADA, 'enip_write', all('plc-enip')),
      talk(TELEMETRY, 'dnp3_control', all('rtu')),
      create(SCADA, data('Batches\\Backwash_{date}.csv'))
    ]
  },
  {
    name: 'Apply group policy',
    on: WINDOWS,
    when: daily(4),
    steps: [
      talk(SVCHOST, 'ldap', DC),
      talk(SVCHOST, 'smb', DC),
      start(SVCHOST, system('taskhostw.exe')),
      load(SVCHOST, system('gpsvc.dll')),
      create(SVCHOST, system('GroupPolicy\\DataStore\\{guid}\\Registry.pol'))
    ]
  },
  {
    name: 'Fetch virus definitions',
    on: WINDOWS,
    when: daily(5),
    steps: [
      run(ANTIVIRUS),
      talk(ANTIVIRUS, 'https', all('patch')),
      lookUp(ANTIVIRUS, 'patch.{domain}'),
      create(ANTIVIRUS, 'C:\\ProgramData\\Microsoft\\Windows Defender\\Definition Updates\\{guid}\\mpavdlta.vdm')
    ]
  },
  {
    name: 'Back up the servers',
    on: ['scada', 'historian', 'domain-controller'],
    when: daily(2),
    steps: [
      start(SERVICES, BACKUP_AGENT),
      load(BACKUP_AGENT, system('vssapi.dll')),
      talk(BACKUP_AGENT, 'smb', all('backup'))
    ]
  },
  {
    name: 'Catalogue the backups',
    on: ['backup'],
    when: daily(3),
    steps: [run(BACKUP), create(BACKUP, 'E:\\Backups\\{date}\\Catalogue.db', 'E:\\Backups\\{date}\\{guid}.bak')]
  },
  {
    name: 'Print the production report',
    on: ['historian'],
    when: daily(6.5),
    steps: [
      start(SVCHOST, REPORTER),
      load(REPORTER, suite('Charts.dll'), suite('HistoryClient.dll')),
      create(REPORTER, data('Reports\\Production {date}.pdf')),
      run(SPOOLER),
      talk(SPOOLER, 'ipp', all('printer'))
    ]
  },
  {
    name: 'Look over the plant',
    on: ['engineering'],
    when: daily(8),
    by: 'engineers',
    steps: [
      logon,
      start(EXPLORER, TRENDS),
      load(TRENDS, suite('Charts.dll'), suite('HistoryClient.dll')),
      talk(TRENDS, 'sql', all('historian'))
    ]
  },
  {
    name: 'Record laboratory samples',
    on: ['laboratory'],
    when: daily(9, 13),
    by: 'operators',
    steps: [
      logon,
      start(EXPLORER, installed('SimLab\\Samples.exe')),
      talk(installed('SimLab\\Samples.exe'), 'sql', all('historian')),
      talk(installed('SimLab\\Samples.exe'), 'modbus_read', all('analyser')),
      create(installed('SimLab\\Samples.exe'), data('Lab\\Sample-{number}.xml'))
    ]
  },
  {
    name: 'Keep the shift log',
    on: ['hmi'],
    only: 'new',
    when: daily(13, 21),
    steps: [
      start(EXPLORER, installed('SimShift\\ShiftLog.exe')),
      talk(installed('SimShift\\ShiftLog.exe'), 'smb', all('historian')),
      create(installed('SimShift\\ShiftLog.exe'), home('Documents\\Handover {date}.txt'))
    ]
  },
  {
    name: 'Report to the support desk',
    on: ['scada', 'historian'],
    only: 'vendor',
    when: daily(12),
    steps: [
      start(SERVICES, installed('SimSupport\\Agent.exe')),
      talk(installed('SimSupport\\Agent.exe'), 'https', outside('198.51.100.20')),
      lookUp(installed('SimSupport\\Agent.exe'), 'support.vendor.example')
    ]
  }
]

const WEEKLY: Routine[] = [
  {
    name: 'Survey the firmware',
    on: ['patch'],
    when: weekly(SATURDAY, 11),
    steps: [start(SVCHOST, INVENTORY), talk(INVENTORY, 'snmp', all(...PLCS, 'rtu', 'drive', 'switch', 'printer'))]
  },
  {
    name: 'Test the alarm horns',
    on: ['scada'],
    host: 0,
    when: weekly(TUESDAY, 11),
    steps: [talk(ALARMS, 's7_write', first('plc-s7'))]
  },
  {
    name: 'Take the inventory',
    on: ['patch'],
    when: weekly(FRIDAY, 10),
    steps: [
      start(SVCHOST, INVENTORY),
      talk(INVENTORY, 'winrm', all(...WINDOWS)),
      create(INVENTORY, data('Inventory\\{date}.xml'))
    ]
  },
  {
    name: 'Synchronise patches',
    on: ['patch'],
    when: weekly(MONDAY, 19),
    steps: [
      run(PATCHER),
      lookUp(PATCHER, 'updates.vendor.example'),
      talk(PATCHER, 'https', outside('198.51.100.10')),
      create(PATCHER, data('Patches\\{guid}.cab'))
    ]
  },
  {
    name: 'Check the servers',
    on: ['jump'],
    when: weekly(WEDNESDAY, 9),
    by: 'administrators',
    steps: [
      logon,
      start(EXPLORER, REMOTE_DESKTOP),
      load(REMOTE_DESKTOP, system('mstscax.dll')),
      talk(REMOTE_DESKTOP, 'rdp', all(...SERVERS, 'domain-controller'))
    ]
  },
  {
    name: 'Read the event logs',
    on: [...SERVERS, 'domain-controller'],
    when: weekly(WEDNESDAY, 9.5),
    by: 'administrators',
    steps: [logon, start(EXPLORER, system('mmc.exe'))]
  },
  {
    name: 'Scan for viruses',
    on: WINDOWS,
    when: weekly(THURSDAY, 0.5),
    steps: [
      start(ANTIVIRUS, ANTIVIRUS_TOOL),
      load(ANTIVIRUS_TOOL, system('wintrust.dll'), system('crypt32.dll')),
      create(ANTIVIRUS_TOOL, 'C:\\Windows\\Temp\\MpCmdRun.log')
    ]
  },
  {
    name: 'Write the water-quality report',
    on: ['historian'],
    when: weekly(THURSDAY, 7.5),
    steps: [
      start(REPORTER, suite('QualityExport.exe')),
      load(suite('QualityExport.exe'), suite('HistoryClient.dll'), suite('Spreadsheet.dll')),
      talk(suite('QualityExport.exe'), 'modbus_read', all('analyser')),
      create(suite('QualityExport.exe'), data('Reports\\Quality {date}.xlsx'))
    ]
  },
  {
    name: 'Archive the controller programs',
    on: ['engineering'],
    host: 0,
    when: weekly(THURSDAY, 16),
    steps: [
      start(SVCHOST, ARCHIVER),
      load(ARCHIVER, suite('S7Driver.dll'), suite('ModbusDriver.dll'), suite('EnipDriver.dll')),
      talk(ARCHIVER, 's7_upload', all('plc-s7')),
      talk(ARCHIVER, 'modbus_read', all('plc-modbus')),
      talk(ARCHIVER, 'enip_read', all('plc-enip')),
      create(ARCHIVER, data('Logic\\Archive_{date}.zip')),
      talk(ARCHIVER, 'smb', all('backup'))
    ]
  },
  {
    name: 'Test the power supply',
    on: ['backup'],
    when: weekly(THURSDAY, 12),
    steps: [
      start(SVCHOST, installed('SimPower\\SelfTest.exe')),
      talk(installed('SimPower\\SelfTest.exe'), 'snmp', all('ups')),
      create(installed('SimPower\\SelfTest.exe'), data('Power\\Test_{date}.log'))
    ]
  },
  {
    name: 'Make the maintenance round',
    on: ['maintenance-laptop'],
    when: weekly(FRIDAY, 9),
    by: 'engineers',
    steps: [
      logon,
      start(EXPLORER, CALIBRATOR),
      load(CALIBRATOR, installed('SimField\\Probes.dll')),
      talk(CALIBRATOR, 'modbus_read', all('analyser')),
      talk(CALIBRATOR, 'modbus_write', all('analyser')),
      create(CALIBRATOR, home('Documents\\Calibration\\{date}.cal')),
      start(EXPLORER, DRIVE_TOOL),
      talk(DRIVE_TOOL, 'modbus_read', all('drive')),
      talk(DRIVE_TOOL, 'http', all('drive'))
    ]
  },
  {
    name: 'Save the switch settings',
    on: ['backup'],
    when: weekly(SATURDAY, 3.5),
    steps: [
      start(BACKUP, POWERSHELL),
      start(POWERSHELL, SSH),
      talk(SSH, 'ssh', all('switch', 'time')),
      create(POWERSHELL, 'E:\\Backups\\{date}\\Switches.cfg')
    ]
  },
  {
    name: 'Back up the desks',
    on: DESKS,
    when: weeklyInTurn(THURSDAY, 2.5),
    steps: [start(SERVICES, BACKUP_AGENT), talk(BACKUP_AGENT, 'smb', all('backup'))]
  },
  {
    name: 'Tidy the disks',
    on: WINDOWS,
    when: weekly(SUNDAY, 3),
    steps: [start(SVCHOST, system('Defrag.exe')), load(system('Defrag.exe'), system('defragproxy.dll'))]
  },
  {
    name: 'Set the clocks of the pumping stations',
    on: ['scada'],
    host: 0,
    when: weekly(SUNDAY, 4),
    steps: [talk(TELEMETRY, 'dnp3_time', all('rtu'))]
  },
  {
    name: 'Exercise the standby link',
    on: ['scada'],
    host: 1,
    when: weekly(SATURDAY, 10),
    steps: [start(SCADA, TELEMETRY), talk(TELEMETRY, 'dnp3_read', all('rtu'))]
  }
]

const RARE: Routine[] = [
  {
    name: 'Study a trend',
    on: ['hmi'],
    when: aboutEvery(3, 10),
    steps: [
      start(PANEL, TRENDS),
      talk(TRENDS, 'sql', all('historian')),
      create(TRENDS, home('Documents\\Trend {date}.png'))
    ]
  },
  {
    name: 'Print an alarm list',
    on: ['hmi'],
    when: aboutEvery(8, 17),
    steps: [
      run(SPOOLER),
      talk(SPOOLER, 'ipp', all('printer')),
      create(SPOOLER, system('spool\\PRINTERS\\{number}.SPL'))
    ]
  },
  {
    name: 'Watch a controller',
    on: ['engineering'],
    when: aboutEvery(3, 13),
    by: 'engineers',
    steps: [
      start(EXPLORER, STUDIO),
      load(STUDIO, suite('S7Driver.dll'), suite('Editors.dll')),
      talk(STUDIO, 's7_read', any('plc-s7')),
      create(STUDIO, home('AppData\\Local\\Temp\\{temp}.tmp'))
    ]
  },
  {
    name: 'Change a controller program',
    on: ['engineering'],
    when: aboutEvery(12, 14),
    by: 'engineers',
    steps: [
      start(EXPLORER, STUDIO),
      start(STUDIO, suite('LogicCompiler.exe')),
      create(suite('LogicCompiler.exe'), data('Logic\\Build\\{guid}.bin')),
      talk(STUDIO, 's7_download', any('plc-s7'))
    ]
  },
  {
    name: 'Open the status page of a device',
    on: ['engineering'],
    when: aboutEvery(5, 11),
    by: 'engineers',
    steps: [
      start(EXPLORER, BROWSER),
      talk(BROWSER, 'https', any('rtu', 'switch', 'ups')),
      create(BROWSER, home('AppData\\Local\\Microsoft\\Edge\\User Data\\{guid}.tmp'))
    ]
  },
  {
    name: 'Install a patch',
    on: WINDOWS,
    when: aboutEvery(25, 20),
    steps: [
      talk(SVCHOST, 'http', all('patch')),
      start(SERVICES, INSTALLER),
      load(INSTALLER, system('msi.dll')),
      create(INSTALLER, 'C:\\Windows\\Installer\\{temp}.tmp')
    ]
  }
]

export const ROUTINES: Routine[] = [...CONTINUOUS, ...DAILY, ...WEEKLY, ...RARE]
