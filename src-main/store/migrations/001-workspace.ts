const neverChanged = (table: string): string => `
  CREATE TRIGGER ${table}_no_update BEFORE UPDATE ON ${table} BEGIN SELECT RAISE(ABORT, '${table} cannot be changed'); END;
  CREATE TRIGGER ${table}_no_delete BEFORE DELETE ON ${table} BEGIN SELECT RAISE(ABORT, '${table} cannot be changed'); END;`

/** INSERT OR REPLACE deletes a row without firing its delete trigger. */
const neverReplaced = (table: string, key: string): string => `
  CREATE TRIGGER ${table}_no_replace BEFORE INSERT ON ${table} WHEN EXISTS (SELECT 1 FROM ${table} WHERE ${key} = NEW.${key})
    BEGIN SELECT RAISE(ABORT, '${table} cannot be changed'); END;`

export const workspaceTables = `
  CREATE TABLE site (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    name TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    simulated INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE feeds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    clock TEXT NOT NULL
  ) STRICT;

  CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    imported_at INTEGER NOT NULL,
    feed INTEGER NOT NULL REFERENCES feeds,
    pattern TEXT NOT NULL,
    host TEXT NOT NULL,
    settings TEXT NOT NULL,
    is_cut_off INTEGER NOT NULL,
    simulated INTEGER NOT NULL,
    extent TEXT NOT NULL,
    duplicates BLOB,
    receipt TEXT NOT NULL,
    replaced_by INTEGER REFERENCES imports
  ) STRICT;
  CREATE INDEX imports_by_pattern ON imports (pattern);
  CREATE VIEW imports_in_force AS SELECT * FROM imports WHERE replaced_by IS NULL;

  CREATE TABLE entities (
    id INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (type, name)
  ) STRICT;

  CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES entities,
    relation TEXT NOT NULL,
    target INTEGER NOT NULL REFERENCES entities,
    UNIQUE (source, relation, target)
  ) STRICT;

  CREATE VIEW link_ends AS
    SELECT links.id, s.name AS source, s.type AS sourceType, relation, t.name AS target, t.type AS targetType
    FROM links JOIN entities s ON s.id = links.source JOIN entities t ON t.id = links.target;

  CREATE TABLE buckets (
    import INTEGER NOT NULL REFERENCES imports,
    hour INTEGER NOT NULL,
    packed BLOB NOT NULL,
    PRIMARY KEY (import, hour)
  ) STRICT;

  CREATE TABLE signals (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    unit TEXT NOT NULL
  ) STRICT;

  -- Both blobs are 64-bit floats.
  CREATE TABLE signal_times (
    id INTEGER PRIMARY KEY,
    import INTEGER NOT NULL REFERENCES imports,
    first REAL NOT NULL,
    last REAL NOT NULL,
    rows INTEGER NOT NULL,
    times BLOB NOT NULL
  ) STRICT;

  CREATE TABLE signal_values (
    chunk INTEGER NOT NULL REFERENCES signal_times ON DELETE CASCADE,
    signal INTEGER NOT NULL REFERENCES signals,
    samples BLOB NOT NULL,
    PRIMARY KEY (chunk, signal)
  ) STRICT;
  CREATE INDEX values_by_signal ON signal_values (signal, chunk);

  -- An import holds events, or rows of signals.
  CREATE TABLE import_hours (
    import INTEGER NOT NULL REFERENCES imports,
    hour INTEGER NOT NULL,
    events INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    first_row REAL,
    last_row REAL,
    checked_in INTEGER REFERENCES checks,
    PRIMARY KEY (import, hour)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE networks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    summary TEXT NOT NULL,
    plnet BLOB NOT NULL
  ) STRICT;
  CREATE TRIGGER networks_no_update BEFORE UPDATE ON networks BEGIN SELECT RAISE(ABORT, 'networks cannot be changed'); END;

  CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    file TEXT NOT NULL,
    sha256 TEXT NOT NULL UNIQUE,
    added_at INTEGER NOT NULL,
    receipt TEXT NOT NULL,
    network INTEGER NOT NULL REFERENCES networks,
    added_by TEXT NOT NULL,
    signer TEXT NOT NULL
  ) STRICT;

  CREATE TABLE trusted_keys (
    fingerprint TEXT PRIMARY KEY,
    vendor TEXT NOT NULL,
    trusted_by TEXT NOT NULL,
    trusted_at INTEGER NOT NULL,
    revocation TEXT NOT NULL
  ) STRICT;

  CREATE TABLE match_rules (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    type TEXT NOT NULL,
    ours TEXT NOT NULL,
    theirs TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'rejected')),
    PRIMARY KEY (source, type, ours, theirs)
  ) STRICT, WITHOUT ROWID;
  CREATE UNIQUE INDEX one_counterpart ON match_rules (source, type, ours) WHERE verdict = 'confirmed';

  CREATE TABLE link_approvals (
    link INTEGER PRIMARY KEY REFERENCES links,
    hazard TEXT NOT NULL,
    person TEXT NOT NULL,
    at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    period_from INTEGER NOT NULL,
    period_until INTEGER NOT NULL,
    last_import INTEGER NOT NULL REFERENCES imports,
    details TEXT NOT NULL,
    network INTEGER NOT NULL REFERENCES networks,
    changed_links TEXT NOT NULL,
    rulings TEXT NOT NULL,
    word_on_transfer TEXT NOT NULL,
    request TEXT NOT NULL,
    suspicions TEXT NOT NULL
  ) STRICT;

  CREATE TABLE baselines (
    number INTEGER PRIMARY KEY,
    period_from INTEGER NOT NULL,
    period_until INTEGER NOT NULL,
    last_import INTEGER NOT NULL REFERENCES imports,
    details TEXT NOT NULL,
    network INTEGER NOT NULL REFERENCES networks,
    changed_links TEXT NOT NULL,
    approved_by TEXT NOT NULL,
    approved_at INTEGER NOT NULL
  ) STRICT;
  ${neverChanged('baselines')}
  ${neverReplaced('baselines', 'number')}
  ${neverReplaced('networks', 'id')}
  CREATE TRIGGER networks_of_baselines BEFORE DELETE ON networks WHEN OLD.id IN (SELECT network FROM baselines)
    BEGIN SELECT RAISE(ABORT, 'baselines cannot be changed'); END;

  CREATE TABLE models (
    baseline INTEGER PRIMARY KEY REFERENCES baselines,
    training TEXT NOT NULL,
    model BLOB NOT NULL
  ) STRICT;
  ${neverChanged('models')}
  ${neverReplaced('models', 'baseline')}

  CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE checks (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    baseline INTEGER NOT NULL REFERENCES baselines,
    events INTEGER NOT NULL,
    threshold REAL NOT NULL,
    budget REAL NOT NULL,
    pack TEXT NOT NULL
  ) STRICT;
  ${neverChanged('checks')}

  CREATE TABLE packs (
    sha256 TEXT PRIMARY KEY,
    body TEXT NOT NULL
  ) STRICT;
  ${neverChanged('packs')}

  CREATE TABLE recipes (
    in_check INTEGER PRIMARY KEY REFERENCES checks,
    pack TEXT NOT NULL REFERENCES packs,
    recipe TEXT NOT NULL
  ) STRICT;
  ${neverChanged('recipes')}

  -- Kept inputs that retention has dropped. Any other that is missing is lost.
  CREATE TABLE dropped_inputs (
    sha256 TEXT PRIMARY KEY,
    at INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  -- A check is void from when one of its imports is read again until the next check has redone its work.
  CREATE TABLE checked_imports (
    in_check INTEGER NOT NULL REFERENCES checks,
    import INTEGER NOT NULL REFERENCES imports,
    PRIMARY KEY (in_check, import)
  ) STRICT, WITHOUT ROWID;
  CREATE VIEW void_checks AS
    SELECT DISTINCT in_check FROM checked_imports JOIN imports ON id = import WHERE replaced_by IS NOT NULL;

  CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    baseline INTEGER NOT NULL REFERENCES baselines,
    key TEXT NOT NULL,
    queued INTEGER NOT NULL,
    severity TEXT NOT NULL,
    score REAL NOT NULL,
    first REAL NOT NULL,
    last REAL NOT NULL,
    headline TEXT NOT NULL,
    evidence TEXT NOT NULL
  ) STRICT;
  CREATE INDEX findings_by_key ON findings (key);

  CREATE TABLE sightings (
    id INTEGER PRIMARY KEY,
    finding INTEGER NOT NULL REFERENCES findings,
    in_check INTEGER NOT NULL REFERENCES checks,
    key TEXT NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX sightings_by_finding ON sightings (finding);
  CREATE INDEX sightings_by_check ON sightings (in_check);
  CREATE INDEX sightings_by_key ON sightings (key);

  CREATE TABLE acts (
    sighting INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
    link INTEGER NOT NULL REFERENCES links,
    breach TEXT NOT NULL,
    matters INTEGER NOT NULL,
    first REAL NOT NULL,
    last REAL NOT NULL,
    PRIMARY KEY (sighting, link, breach)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX acts_by_link ON acts (link);
  CREATE VIEW finding_acts AS
    SELECT finding, link, breach, matters, first, last FROM sightings JOIN acts ON sighting = id;

  -- One without a finding is a maintenance window.
  CREATE TABLE mutes (
    id INTEGER PRIMARY KEY,
    finding INTEGER REFERENCES findings,
    entities TEXT NOT NULL,
    relations TEXT NOT NULL,
    period_from REAL NOT NULL,
    period_until REAL NOT NULL,
    person TEXT NOT NULL,
    approver TEXT,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL,
    undone INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE mute_acts (
    mute INTEGER NOT NULL REFERENCES mutes,
    link INTEGER NOT NULL REFERENCES links,
    breach TEXT NOT NULL,
    PRIMARY KEY (mute, link, breach)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE strikes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    summary TEXT NOT NULL,
    person TEXT NOT NULL,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE struck_links (
    strike INTEGER NOT NULL REFERENCES strikes ON DELETE CASCADE,
    link INTEGER NOT NULL REFERENCES links,
    PRIMARY KEY (strike, link)
  ) STRICT, WITHOUT ROWID;

  -- A finding's newest row is in force. One without a verdict reopens it.
  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    finding INTEGER NOT NULL REFERENCES findings,
    verdict TEXT,
    person TEXT NOT NULL,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL,
    follows INTEGER REFERENCES findings,
    mute INTEGER REFERENCES mutes,
    under_baseline INTEGER NOT NULL REFERENCES baselines
  ) STRICT;
  CREATE INDEX decisions_by_finding ON decisions (finding);
  ${neverChanged('decisions')}

  CREATE VIEW decisions_in_force AS
    SELECT * FROM decisions
    WHERE verdict IS NOT NULL AND id = (SELECT max(id) FROM decisions later WHERE later.finding = decisions.finding);

  CREATE TABLE reports (
    id INTEGER PRIMARY KEY,
    folder TEXT NOT NULL,
    pdf TEXT NOT NULL,
    created_by TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    findings INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    manifest BLOB NOT NULL,
    signature BLOB NOT NULL
  ) STRICT;
  ${neverChanged('reports')}

  CREATE TABLE site_keys (
    id INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL UNIQUE,
    private_key TEXT NOT NULL,
    created_by TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) STRICT;
  ${neverChanged('site_keys')}

  CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL CHECK (role IN ('auditor', 'operator', 'approver')),
    disabled INTEGER NOT NULL,
    passphrase TEXT
  ) STRICT;

  CREATE TABLE recovery (id INTEGER PRIMARY KEY CHECK (id = 1), code TEXT NOT NULL) STRICT;

  CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    source TEXT NOT NULL,
    category TEXT NOT NULL,
    type TEXT NOT NULL,
    subject TEXT NOT NULL,
    result TEXT NOT NULL,
    person TEXT NOT NULL,
    detail TEXT NOT NULL,
    hash TEXT NOT NULL
  ) STRICT;
  CREATE INDEX audit_by_subject ON audit (category, subject);
  -- A REPLACE would remove an entry without firing the trigger on deleting.
  CREATE TRIGGER audit_only_grows BEFORE INSERT ON audit WHEN NEW.id <= (SELECT max(id) FROM audit)
    BEGIN SELECT RAISE(ABORT, 'The audit log cannot be changed, only added to.'); END;
  ${neverChanged('audit')}
`
