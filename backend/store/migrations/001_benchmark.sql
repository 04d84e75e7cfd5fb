-- Times are Unix milliseconds. A value is compact JSON, and '' is no value.
-- A name_key is the name in lower case: names are unique whatever their case.
-- The ids of what can be deleted are never used again, since filters and screens hold them.

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO facts VALUES ('identity', hex(randomblob(16)));

CREATE TABLE imports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    name      TEXT NOT NULL,
    started   INTEGER NOT NULL,
    published INTEGER,
    undone    INTEGER,
    items     INTEGER NOT NULL DEFAULT 0,
    labels    INTEGER NOT NULL DEFAULT 0,
    scores    INTEGER NOT NULL DEFAULT 0,
    -- What undoing it needs. It is empty where there is nothing to undo.
    journal   TEXT NOT NULL DEFAULT ''
) STRICT;

-- An import writes texts piece by piece. Nothing sees them until it adds their
-- rows to items, all at once. Keeping items narrow also keeps counting quick.
CREATE TABLE item_texts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    import_id  INTEGER,
    metadata   TEXT NOT NULL,
    output     TEXT,
    reference  TEXT,
    inputs     TEXT NOT NULL,
    history    TEXT NOT NULL,
    tool_calls TEXT NOT NULL
) STRICT;

CREATE TABLE items (
    id          INTEGER PRIMARY KEY REFERENCES item_texts,
    source_id   TEXT NOT NULL,
    case_key    TEXT NOT NULL,
    split       TEXT NOT NULL,
    has_output  INTEGER NOT NULL,
    target      TEXT NOT NULL,
    synthetic   INTEGER NOT NULL,
    -- Empty unless it is live traffic.
    step        TEXT NOT NULL,
    -- The case that its inputs and history would give it, whichever it has.
    asked       TEXT NOT NULL,
    fingerprint BLOB NOT NULL
) STRICT;

-- How many items have each input, metadata entry, optional part and target.
CREATE TABLE fields (
    id    INTEGER PRIMARY KEY,
    part  TEXT NOT NULL,
    name  TEXT NOT NULL,
    items INTEGER NOT NULL,
    UNIQUE (part, name)
) STRICT;

CREATE TABLE datasets (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE dataset_items (
    dataset_id INTEGER NOT NULL REFERENCES datasets,
    item_id    INTEGER NOT NULL REFERENCES items,
    PRIMARY KEY (dataset_id, item_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE criteria (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL UNIQUE,
    position     INTEGER NOT NULL,
    version      INTEGER NOT NULL,
    archived     INTEGER NOT NULL,
    measure      INTEGER NOT NULL,
    -- Set where it is only the question that sorts items into a slice. No list has those.
    of_slice     INTEGER NOT NULL,
    -- The slice that it applies to, or 0.
    slice_id     INTEGER NOT NULL,
    test_seen    INTEGER NOT NULL,
    meaning_from INTEGER NOT NULL,
    labels_from  INTEGER NOT NULL,
    threshold    REAL NOT NULL
) STRICT;

CREATE TABLE criterion_versions (
    criterion_id INTEGER NOT NULL REFERENCES criteria,
    number       INTEGER NOT NULL,
    rubric       TEXT NOT NULL,
    created      INTEGER NOT NULL,
    PRIMARY KEY (criterion_id, number)
) STRICT;

CREATE TABLE labels (
    id                INTEGER PRIMARY KEY,
    item_id           INTEGER NOT NULL REFERENCES items,
    criterion_id      INTEGER NOT NULL REFERENCES criteria,
    criterion_version INTEGER NOT NULL,
    annotator         TEXT NOT NULL,
    annotator_key     TEXT NOT NULL,
    value             TEXT NOT NULL,
    blind             INTEGER NOT NULL,
    pick              TEXT NOT NULL,
    time              INTEGER NOT NULL,
    import_id         INTEGER REFERENCES imports,
    note              TEXT NOT NULL,
    decision          INTEGER NOT NULL,
    batch             TEXT NOT NULL,
    batch_id          INTEGER REFERENCES batches
) STRICT;
CREATE INDEX labels_by_item ON labels (item_id, criterion_id, time);

CREATE TRIGGER labels_are_only_appended BEFORE UPDATE ON labels
BEGIN
    SELECT raise(ABORT, 'labels are never overwritten');
END;

-- Follows from labels, and is written in the same transaction as they are.
CREATE TABLE ground_truth (
    criterion_id INTEGER NOT NULL REFERENCES criteria,
    item_id      INTEGER NOT NULL REFERENCES items,
    value        TEXT NOT NULL,
    blind        TEXT NOT NULL,
    unsettled    INTEGER NOT NULL,
    random       INTEGER NOT NULL,
    version      INTEGER NOT NULL,
    PRIMARY KEY (criterion_id, item_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE batches (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,
    name_key  TEXT NOT NULL UNIQUE,
    criteria  TEXT NOT NULL,
    golden    INTEGER NOT NULL,
    pick      TEXT NOT NULL,
    created   INTEGER NOT NULL,
    committed INTEGER,
    archived  INTEGER NOT NULL DEFAULT false
) STRICT;

CREATE TABLE batch_members (
    id        INTEGER PRIMARY KEY,
    batch_id  INTEGER NOT NULL REFERENCES batches,
    annotator TEXT NOT NULL
) STRICT;

-- Each workbook that was written for a member, with what it showed: the answers
-- up to last_answer, and those versions of the criteria.
CREATE TABLE sheets (
    id          INTEGER PRIMARY KEY,
    member_id   INTEGER NOT NULL REFERENCES batch_members,
    key         TEXT NOT NULL UNIQUE,
    last_answer INTEGER NOT NULL,
    versions    TEXT NOT NULL,
    unclear     TEXT NOT NULL,
    files       TEXT NOT NULL
) STRICT;

-- A member works through their items in the order of these ids.
CREATE TABLE assignments (
    id        INTEGER PRIMARY KEY,
    member_id INTEGER NOT NULL REFERENCES batch_members,
    item_id   INTEGER NOT NULL REFERENCES items,
    answered  INTEGER NOT NULL DEFAULT false,
    skipped   INTEGER NOT NULL DEFAULT false,
    unclear   INTEGER NOT NULL DEFAULT false,
    UNIQUE (member_id, item_id)
) STRICT;

-- Only appended. A commit copies the latest to labels, and undoing it deletes
-- the copies. Criterion 0 is the golden response.
CREATE TABLE batch_answers (
    id                INTEGER PRIMARY KEY,
    batch_id          INTEGER NOT NULL REFERENCES batches,
    item_id           INTEGER NOT NULL REFERENCES items,
    criterion_id      INTEGER NOT NULL,
    criterion_version INTEGER NOT NULL,
    annotator         TEXT NOT NULL,
    decision          INTEGER NOT NULL,
    sheet_id          INTEGER REFERENCES sheets,
    time              INTEGER NOT NULL,
    value             TEXT NOT NULL,
    note              TEXT NOT NULL
) STRICT;
CREATE INDEX batch_answers_by_item ON batch_answers (batch_id, item_id);

-- The references that a commit replaced, for undoing it.
CREATE TABLE batch_references (
    batch_id INTEGER NOT NULL REFERENCES batches,
    item_id  INTEGER NOT NULL REFERENCES items,
    earlier  TEXT,
    golden   TEXT NOT NULL,
    PRIMARY KEY (item_id, batch_id)
) STRICT;

CREATE TABLE evaluators (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    criterion_id INTEGER NOT NULL REFERENCES criteria,
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL,
    kind         TEXT NOT NULL,
    sent         INTEGER NOT NULL,
    archived     INTEGER NOT NULL,
    in_use       INTEGER REFERENCES evaluator_versions,
    draft        TEXT NOT NULL DEFAULT '',
    UNIQUE (criterion_id, name_key)
) STRICT;

CREATE TABLE evaluator_versions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    evaluator_id INTEGER NOT NULL REFERENCES evaluators,
    number       INTEGER NOT NULL,
    tuned        INTEGER NOT NULL,
    created      INTEGER NOT NULL,
    design       TEXT NOT NULL,
    name         TEXT NOT NULL DEFAULT '',
    validated    TEXT NOT NULL DEFAULT '',
    UNIQUE (evaluator_id, number)
) STRICT;

CREATE TABLE scores (
    version_id    INTEGER NOT NULL REFERENCES evaluator_versions,
    item_id       INTEGER NOT NULL REFERENCES items,
    value         TEXT NOT NULL,
    abstained     INTEGER NOT NULL,
    stale         INTEGER NOT NULL,
    raw           REAL,
    time          INTEGER NOT NULL,
    model_digest  TEXT NOT NULL,
    probabilities TEXT NOT NULL,
    error         TEXT NOT NULL,
    rationale     TEXT NOT NULL,
    PRIMARY KEY (version_id, item_id),
    -- A failure is never a score, and neither is it an abstention.
    CHECK ((value <> '') + (error <> '') + abstained = 1)
) STRICT, WITHOUT ROWID;

-- The versions whose scores a fit takes as signals.
CREATE TABLE version_sources (
    source_id  INTEGER NOT NULL REFERENCES evaluator_versions,
    version_id INTEGER NOT NULL REFERENCES evaluator_versions,
    PRIMARY KEY (source_id, version_id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER a_new_score_outdates_its_readers AFTER INSERT ON scores
WHEN EXISTS (SELECT 1 FROM version_sources WHERE source_id = new.version_id)
BEGIN
    UPDATE scores SET stale = true WHERE item_id = new.item_id
        AND version_id IN (SELECT version_id FROM version_sources WHERE source_id = new.version_id);
END;

CREATE TRIGGER a_stale_score_outdates_its_readers AFTER UPDATE OF stale ON scores WHEN new.stale
BEGIN
    UPDATE scores SET stale = true WHERE item_id = new.item_id
        AND version_id IN (SELECT version_id FROM version_sources WHERE source_id = new.version_id);
END;

-- An item is in a slice if it passes the filter and, where there is a version, has its yes.
CREATE TABLE slices (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    archived   INTEGER NOT NULL,
    filter     TEXT NOT NULL,
    version_id INTEGER REFERENCES evaluator_versions
) STRICT;

-- The product's prompts and agents, with the ids of what is attached to each.
CREATE TABLE targets (
    id         INTEGER PRIMARY KEY,
    target     TEXT NOT NULL,
    target_key TEXT NOT NULL UNIQUE,
    criteria   TEXT NOT NULL,
    evaluators TEXT NOT NULL,
    draft      TEXT NOT NULL
) STRICT;

CREATE TABLE prompt_versions (
    id        INTEGER PRIMARY KEY,
    target_id INTEGER NOT NULL REFERENCES targets,
    number    INTEGER NOT NULL,
    template  TEXT NOT NULL,
    created   INTEGER NOT NULL,
    UNIQUE (target_id, number)
) STRICT;

-- A test run's outputs are its dataset, whose name it goes by.
CREATE TABLE runs (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id        INTEGER NOT NULL UNIQUE REFERENCES datasets,
    cases_from        INTEGER REFERENCES datasets,
    source            TEXT NOT NULL,
    target            TEXT NOT NULL,
    prompt_version_id INTEGER REFERENCES prompt_versions,
    evaluators        TEXT NOT NULL,
    created           INTEGER NOT NULL,
    archived          INTEGER NOT NULL
) STRICT;

-- The items whose inputs a run is to answer. One with no output has failed, or is still to come.
CREATE TABLE run_cases (
    run_id    INTEGER NOT NULL REFERENCES runs,
    item_id   INTEGER NOT NULL REFERENCES items,
    -- The ids of all the dataset's items that ask the same.
    alike     TEXT NOT NULL,
    output_id INTEGER REFERENCES items,
    error     TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (run_id, item_id)
) STRICT, WITHOUT ROWID;

-- The digest that each model had when it was last seen.
CREATE TABLE models (
    name   TEXT PRIMARY KEY,
    digest TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- What a job found, or code that is being written, as JSON: the latest of each kind about a criterion, evaluator or version.
CREATE TABLE findings (
    kind    TEXT NOT NULL,
    subject INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (kind, subject)
) STRICT;

-- Replies that were read with success, by a hash of model digest and request.
CREATE TABLE model_calls (
    id    INTEGER PRIMARY KEY,
    key   BLOB NOT NULL UNIQUE,
    reply TEXT NOT NULL
) STRICT;

CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY,
    kind     TEXT NOT NULL,
    title    TEXT NOT NULL,
    subject  TEXT NOT NULL,
    params   TEXT NOT NULL,
    state    TEXT NOT NULL,
    owner    TEXT NOT NULL,
    progress TEXT NOT NULL,
    message  TEXT NOT NULL,
    created  INTEGER NOT NULL,
    ended    INTEGER
) STRICT;

-- The items of live traffic. One for a whole session has no record id.
CREATE TABLE steps (
    item_id   INTEGER PRIMARY KEY REFERENCES items,
    record_id TEXT UNIQUE,
    -- A hash of what it says.
    said      INTEGER NOT NULL,
    session   TEXT NOT NULL,
    trace     TEXT,
    parent    TEXT NOT NULL,
    time      INTEGER NOT NULL,
    received  INTEGER NOT NULL,
    lot       REAL NOT NULL,
    failed    INTEGER NOT NULL,
    -- Set on a whole session that has gone on since, and has another item.
    outgrown  INTEGER NOT NULL DEFAULT false,
    latency   REAL,
    tokens    REAL
) STRICT;
CREATE INDEX steps_by_session ON steps (session);
CREATE INDEX steps_by_time ON steps (time);
CREATE INDEX steps_outgrown ON steps (item_id) WHERE outgrown;
CREATE INDEX steps_by_trace ON steps (trace) WHERE trace IS NOT NULL;

-- Client scores that came before their record, or their session.
CREATE TABLE early_scores (
    id         INTEGER PRIMARY KEY,
    of_session INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    scores     TEXT NOT NULL,
    received   INTEGER NOT NULL
) STRICT;
CREATE INDEX early_scores_by_subject ON early_scores (subject);

-- A null rate is the default one. Steps up to drawn_to have had their chance.
CREATE TABLE samplings (
    evaluator_id INTEGER PRIMARY KEY REFERENCES evaluators,
    rate         REAL,
    filter       TEXT NOT NULL DEFAULT '',
    drawn_to     INTEGER NOT NULL,
    dropped      INTEGER NOT NULL DEFAULT 0,
    problem      TEXT NOT NULL DEFAULT ''
) STRICT;

-- The steps that an evaluator is to score. Those with no version yet are its backlog.
CREATE TABLE samples (
    evaluator_id INTEGER NOT NULL REFERENCES evaluators,
    item_id      INTEGER NOT NULL REFERENCES items,
    lot          REAL NOT NULL,
    -- Unset where an automation asked for it, which keeps it out of figures. An item can be there both ways.
    drawn        INTEGER NOT NULL,
    -- Every lot below this was drawn at the time, and stayed in the backlog.
    rate         REAL NOT NULL,
    tries        INTEGER NOT NULL DEFAULT 0,
    version_id   INTEGER REFERENCES evaluator_versions,
    PRIMARY KEY (evaluator_id, item_id, drawn)
) STRICT, WITHOUT ROWID;
CREATE INDEX backlog ON samples (evaluator_id, lot) WHERE version_id IS NULL;

CREATE TABLE automations (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    paused   INTEGER NOT NULL,
    rule     TEXT NOT NULL,
    state    TEXT NOT NULL
) STRICT;

-- What each automation has acted on. Item 0 is the whole session.
CREATE TABLE automation_matches (
    session       TEXT NOT NULL,
    item_id       INTEGER NOT NULL,
    automation_id INTEGER NOT NULL REFERENCES automations ON DELETE CASCADE,
    PRIMARY KEY (session, item_id, automation_id)
) STRICT, WITHOUT ROWID;

-- The steps that automations have yet to look at, since they came or got a score or a label.
CREATE TABLE step_news (item_id INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER a_step_is_news AFTER INSERT ON steps WHEN EXISTS (SELECT 1 FROM automations)
BEGIN
    INSERT OR IGNORE INTO step_news VALUES (new.item_id);
END;

CREATE TRIGGER a_score_is_news AFTER INSERT ON scores WHEN EXISTS (SELECT 1 FROM automations)
BEGIN
    INSERT OR IGNORE INTO step_news SELECT item_id FROM steps WHERE item_id = new.item_id;
END;

CREATE TRIGGER a_label_is_news AFTER INSERT ON ground_truth WHEN EXISTS (SELECT 1 FROM automations)
BEGIN
    INSERT OR IGNORE INTO step_news SELECT item_id FROM steps WHERE item_id = new.item_id;
END;

-- What automations have said. One with a due time is yet to reach its webhook.
CREATE TABLE notices (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    automation_id INTEGER NOT NULL REFERENCES automations ON DELETE CASCADE,
    time          INTEGER NOT NULL,
    message       TEXT NOT NULL,
    webhook       TEXT NOT NULL,
    due           INTEGER,
    tries         INTEGER NOT NULL,
    problem       TEXT NOT NULL
) STRICT;

-- How often each large table has changed, for one version, criterion or evaluator where it has those.
-- What a process remembers holds while these counts do. Whoever inserts rows adds to them.
CREATE TABLE changes (
    name    TEXT NOT NULL,
    subject INTEGER NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (name, subject)
) STRICT, WITHOUT ROWID;

CREATE VIEW changed AS SELECT name, subject FROM changes;
CREATE TRIGGER a_change_is_counted INSTEAD OF INSERT ON changed
BEGIN
    INSERT INTO changes VALUES (new.name, new.subject, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER item_updated AFTER UPDATE ON items BEGIN INSERT INTO changed VALUES ('items', 0); END;
CREATE TRIGGER item_deleted AFTER DELETE ON items BEGIN INSERT INTO changed VALUES ('items', 0); END;
CREATE TRIGGER text_updated AFTER UPDATE ON item_texts BEGIN INSERT INTO changed VALUES ('items', 0); END;
CREATE TRIGGER member_deleted AFTER DELETE ON dataset_items BEGIN INSERT INTO changed VALUES ('dataset_items', 0); END;
CREATE TRIGGER truth_updated AFTER UPDATE ON ground_truth BEGIN INSERT INTO changed VALUES ('ground_truth', old.criterion_id); END;
CREATE TRIGGER truth_deleted AFTER DELETE ON ground_truth BEGIN INSERT INTO changed VALUES ('ground_truth', old.criterion_id); END;
CREATE TRIGGER score_updated AFTER UPDATE ON scores BEGIN INSERT INTO changed VALUES ('scores', old.version_id); END;
CREATE TRIGGER score_deleted AFTER DELETE ON scores BEGIN INSERT INTO changed VALUES ('scores', old.version_id); END;
CREATE TRIGGER sample_inserted AFTER INSERT ON samples BEGIN INSERT INTO changed VALUES ('samples', new.evaluator_id); END;
CREATE TRIGGER sample_updated AFTER UPDATE OF rate ON samples BEGIN INSERT INTO changed VALUES ('samples', old.evaluator_id); END;
CREATE TRIGGER sample_deleted AFTER DELETE ON samples BEGIN INSERT INTO changed VALUES ('samples', old.evaluator_id); END;
