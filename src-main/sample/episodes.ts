// What happens once: junk in the vendor's month, and the attacks on the new site's next day.
import { CMD, EXPLORER, home, installed, SERVICES, system } from './programs.ts'
import {
  all,
  create,
  first,
  load,
  lookUp,
  once,
  outside,
  send,
  start,
  talk,
  hoursFrom,
  logon,
  run,
  type Routine
} from './script.ts'
import { ROLE_NAMES } from './sites.ts'

export const VENDOR_DAYS = 30
export const YOUNG_DAYS = 3
/** Days count from 0, so this is the one after the young days. */
export const NEXT_DAY = YOUNG_DAYS

const SCANNER = home('Downloads\\PortScan\\portscan.exe')
const COMMISSIONER = installed('SimCommission\\Commission.exe')

/** Harmless at the vendor's site, but no part of what is normal anywhere. */
export const JUNK: Routine[] = [
  {
    name: 'One-off scan',
    on: ['engineering'],
    host: 0,
    when: once(11, 15),
    by: 'engineers',
    steps: [
      start(CMD, SCANNER),
      talk(SCANNER, 'ssh', all(...ROLE_NAMES.filter((role) => !role.endsWith('laptop')))),
      talk(SCANNER, 'http', all('plc-s7', 'plc-modbus', 'plc-enip', 'rtu', 'drive'))
    ]
  },
  {
    name: 'One-off commissioning visit',
    on: ['commissioning-laptop'],
    when: once(18, 10, 11, 13),
    by: 'engineers',
    steps: [
      logon,
      start(EXPLORER, COMMISSIONER),
      talk(COMMISSIONER, 's7_read', all('plc-s7')),
      talk(COMMISSIONER, 's7_download', all('plc-s7')),
      talk(COMMISSIONER, 'modbus_read', all('plc-modbus')),
      talk(COMMISSIONER, 'modbus_write', all('plc-modbus')),
      talk(COMMISSIONER, 'opcua_read', all('scada'))
    ]
  }
]

const LURE = 'F:\\Manuals\\PumpManual.pdf.exe'
const PACKER = home('AppData\\Local\\Temp\\{guid}\\pack.exe')
const REMOTE_SHELL = 'C:\\Users\\Public\\rsvc.exe'
const BOT = 'C:\\ProgramData\\Updater\\svchost.exe'
const SNIFFER = 'C:\\Windows\\Temp\\netmon.exe'

export const ATTACKS: Routine[] = [
  {
    name: 'Removable media and exfiltration',
    on: ['engineering'],
    host: 0,
    when: once(NEXT_DAY, 9.5),
    by: 'engineers',
    steps: [
      start(EXPLORER, LURE),
      create(LURE, PACKER),
      start(LURE, PACKER),
      talk(PACKER, 'smb', all('historian')),
      create(PACKER, home('AppData\\Local\\Temp\\logic.7z'), 'F:\\Manuals\\.cache\\logic.7z'),
      lookUp(PACKER, 'drop.files.example'),
      talk(PACKER, 'https', outside('203.0.113.77'))
    ]
  },
  {
    name: 'Lateral movement',
    on: ['jump'],
    when: once(NEXT_DAY, 11.5),
    by: 'engineers',
    steps: [
      logon,
      start(CMD, REMOTE_SHELL),
      load(REMOTE_SHELL, system('samlib.dll')),
      talk(REMOTE_SHELL, 'smb', all('hmi', 'scada')),
      talk(REMOTE_SHELL, 'winrm', all('scada', 'domain-controller'))
    ]
  },
  {
    name: 'Botnet beaconing',
    on: ['hmi'],
    host: 3,
    when: once(NEXT_DAY, ...hoursFrom(13, 23, 0.25)),
    steps: [run(BOT), lookUp(BOT, 'cdn.beacon.example'), talk(BOT, 'https', outside('192.0.2.66'))]
  },
  {
    name: 'Sniffer',
    on: ['scada'],
    host: 1,
    when: once(NEXT_DAY, 18),
    steps: [
      start(SERVICES, SNIFFER),
      load(SNIFFER, 'C:\\Windows\\Temp\\wpcap.dll', 'C:\\Windows\\Temp\\Packet.dll'),
      create(SNIFFER, 'C:\\Windows\\Temp\\cap_{number}.pcap')
    ]
  },
  // Known hosts and a known service: only the link is new.
  {
    name: 'Rogue write to a PLC',
    on: ['historian'],
    when: once(NEXT_DAY, 21.5, 21.6, 21.7),
    steps: [send('modbus_write', first('plc-modbus'))]
  }
]
