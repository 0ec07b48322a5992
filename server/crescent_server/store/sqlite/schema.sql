-- The SQLite store. Formats differ in what the logs hold, and not in these tables.
-- `swept` and `counted` belong to the journal's sweep: where it is, and the newest row when it last ran.
CREATE TABLE IF NOT EXISTS clock (
    service INTEGER NOT NULL, wall INTEGER NOT NULL, epoch INTEGER NOT NULL, swept INTEGER NOT NULL, counted INTEGER NOT NULL
);
INSERT INTO clock SELECT 0, 0, 0, 0, 0 WHERE NOT EXISTS (SELECT * FROM clock);
CREATE TABLE IF NOT EXISTS nodes (node TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS due (log TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS due_by_time ON due (at);
CREATE TABLE IF NOT EXISTS docs (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS scores (name TEXT, member TEXT, score REAL, PRIMARY KEY (name, member)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS scores_in_order ON scores (name, score, member);

-- All logs share one journal in the order of writing, so a commit touches a few pages and not one for each room.
-- A log is the chain of rows from its head's `last` back to `first`. Rows on no chain are dead.
CREATE TABLE IF NOT EXISTS journal (
    id INTEGER PRIMARY KEY, previous INTEGER, log TEXT, version INTEGER, at INTEGER, lane TEXT, body TEXT
);
CREATE TABLE IF NOT EXISTS heads (log TEXT PRIMARY KEY, version INTEGER, first INTEGER, last INTEGER) WITHOUT ROWID;
CREATE VIEW IF NOT EXISTS entries AS
    SELECT log, journal.version, at, lane, body FROM journal JOIN heads USING (log) WHERE id >= first ORDER BY id;
CREATE TRIGGER IF NOT EXISTS append INSTEAD OF INSERT ON entries BEGIN
    INSERT INTO journal
        VALUES (NULL, (SELECT last FROM heads WHERE log = new.log), new.log, new.version, new.at, new.lane, new.body);
    INSERT INTO heads VALUES (new.log, new.version, last_insert_rowid(), last_insert_rowid())
        ON CONFLICT (log) DO UPDATE SET version = excluded.version, last = excluded.last;
END;
