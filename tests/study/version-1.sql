-- A store of format version 1. Every later release must open it: never edit this file.
PRAGMA user_version = 1;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE frames (id TEXT PRIMARY KEY, label TEXT NOT NULL, description TEXT NOT NULL);
CREATE TABLE posts (id TEXT PRIMARY KEY, title TEXT NOT NULL, post TEXT NOT NULL);
CREATE TABLE topics (qid TEXT PRIMARY KEY, discussion TEXT NOT NULL, frame TEXT NOT NULL);
CREATE TABLE items (id TEXT PRIMARY KEY, qid TEXT NOT NULL, docno TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE carried (
    criterion TEXT, qid TEXT, docno TEXT, grade INTEGER NOT NULL, source TEXT NOT NULL,
    PRIMARY KEY (criterion, qid, docno)
);
CREATE TABLE judgments (
    number INTEGER PRIMARY KEY, judge TEXT NOT NULL, item TEXT NOT NULL,
    topic INTEGER, frame INTEGER, importance INTEGER, noisy INTEGER NOT NULL, other_frames TEXT NOT NULL,
    made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO settings VALUES ('judges', '["judge1", "judge2"]'), ('shared', '"all"');
INSERT INTO frames VALUES ('economic', 'Economic', 'Money.'), ('morality', 'Morality', 'Right and wrong.');
INSERT INTO posts VALUES ('p', 'Buses should be free', 'Fares keep people at home.');
INSERT INTO topics VALUES ('p||economic', 'p', 'economic');
INSERT INTO items VALUES
    ('1a', 'p||economic', 'a', 'Taxes would rise.'), ('2b', 'p||economic', 'b', 'It is wrong to strand people.'),
    ('3c', 'p||economic', 'c', 'I agree.'), ('4d', 'p||economic', 'd', 'Our town tried it.');
INSERT INTO judgments VALUES
    (1, 'judge1', '1a', 0, 2, 0, 0, '', '2026-01-01 10:00:00'),
    (2, 'judge2', '1a', 3, 2, 1, 0, '', '2026-01-01 10:01:00'),
    (3, 'judge3', '1a', 1, 3, 2, 0, '', '2026-01-01 10:02:00'),
    (4, 'judge1', '1a', 3, 3, 0, 0, '', '2026-01-01 10:03:00'),
    (5, 'judge1', '2b', 3, 0, 3, 0, 'morality', '2026-01-01 10:04:00'),
    (6, 'judge2', '2b', 2, 1, 3, 0, 'morality other', '2026-01-01 10:05:00'),
    (7, 'judge2', '3c', NULL, NULL, NULL, 1, '', '2026-01-01 10:06:00');
