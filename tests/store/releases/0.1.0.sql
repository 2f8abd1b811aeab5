BEGIN TRANSACTION;
CREATE TABLE accounts (
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY (platform, user_id), 
	CONSTRAINT fk_accounts_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES('bridge','ann',1);
INSERT INTO "accounts" VALUES('bridge','bob',2);
INSERT INTO "accounts" VALUES('bridge','cy',3);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	puzzle INTEGER, 
	revision INTEGER NOT NULL, 
	running BOOLEAN NOT NULL, 
	recency INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	last TEXT, 
	home_platform TEXT, 
	home_group TEXT, 
	home_topic TEXT, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT uq_games_player_id_puzzle UNIQUE (player_id, puzzle), 
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES(1,1,8,3,1,4,'{"mode":"daily","difficulty":"normal","think":{"limit":20,"prompt":{"subject":"human","is_guess":false,"confidence":0.019,"hunch":"donald_trump"},"steps":[{"prompt":{"subject":"legs","is_guess":false,"confidence":0.004,"hunch":"banana"},"response":"yes"},{"prompt":{"subject":"named","is_guess":false,"confidence":0.009,"hunch":"elephant"},"response":"probably"},{"prompt":{"subject":"fictional","is_guess":false,"confidence":0.012,"hunch":"iron_man"},"response":"no"}],"extensions":0,"ending":null,"thing":null},"secret":{"secret":"giraffe","realm":"nature","limit":20,"lie_at":2,"moves":[],"unsure":[],"gave_up":false},"puzzle":8,"result":null}',NULL,'bridge','club',NULL,'2027-01-01 09:00:00.000000','2027-01-01 09:00:00.000000');
INSERT INTO "games" VALUES(2,2,8,8,1,9,'{"mode":"daily","difficulty":"normal","think":{"limit":20,"prompt":null,"steps":[],"extensions":0,"ending":"left","thing":null},"secret":{"secret":"giraffe","realm":"nature","limit":20,"lie_at":2,"moves":[{"act":"question","query":{"clauses":[{"test":"trait","subject":"alive","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null}],"reading":"Is it alive?","either":false},"answer":1,"narrowed":0.6,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"trait","subject":"flies","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null}],"reading":"Can it fly?","either":false},"answer":1,"narrowed":2.67,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"bigger","subject":"horse","relation":"","value":0.0,"letters":"","negated":true,"if_sizeless":false}],"reading":"Is it smaller than a horse?","either":false},"answer":0,"narrowed":3.58,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"trait","subject":"colour.yellow","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null},{"test":"trait","subject":"colour.blue","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null}],"reading":"Is it yellow, or is it blue?","either":true},"answer":1,"narrowed":2.36,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"spelling","subject":"starts","relation":"","value":0.0,"letters":"g","negated":false,"if_sizeless":null}],"reading":"Does its name start with G?","either":false},"answer":1,"narrowed":4.15,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"hint","query":{"clauses":[{"test":"trait","subject":"hooves","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null}],"reading":"Does it have hooves?","either":false},"answer":1,"narrowed":2.08,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"guess","query":null,"answer":null,"narrowed":0,"thing":"toaster","heat":"cold","corrected":false,"upheld":false}],"unsure":[],"gave_up":false},"puzzle":8,"result":null}','wrong','bridge','club',NULL,'2027-01-01 09:00:00.000000','2027-01-01 09:00:00.000000');
INSERT INTO "games" VALUES(3,3,8,3,0,4,'{"mode":"daily","difficulty":"normal","think":{"limit":20,"prompt":null,"steps":[],"extensions":0,"ending":"left","thing":null},"secret":{"secret":"giraffe","realm":"nature","limit":20,"lie_at":2,"moves":[{"act":"question","query":{"clauses":[{"test":"trait","subject":"alive","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null}],"reading":"Is it alive?","either":false},"answer":1,"narrowed":0.6,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"guess","query":null,"answer":null,"narrowed":0,"thing":"giraffe","heat":null,"corrected":false,"upheld":false}],"unsure":[],"gave_up":false},"puzzle":8,"result":{"think_score":null,"secret_score":500,"stumped":false,"genie_turns":null,"par":15,"verdict":"won"}}','right','bridge','club',NULL,'2027-01-01 09:00:00.000000','2027-01-01 09:00:00.000000');
CREATE TABLE members (
	platform TEXT NOT NULL, 
	group_id TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (platform, group_id, player_id), 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('bridge','club',1);
INSERT INTO "members" VALUES('bridge','club',2);
INSERT INTO "members" VALUES('bridge','club',3);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	created_at DATETIME NOT NULL
);
INSERT INTO "players" VALUES(1,'ann','2027-01-01 09:00:00.000000');
INSERT INTO "players" VALUES(2,'bob','2027-01-01 09:00:00.000000');
INSERT INTO "players" VALUES(3,'cy','2027-01-01 09:00:00.000000');
CREATE TABLE private_keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_private_keys PRIMARY KEY (name)
);
INSERT INTO "private_keys" VALUES('links','not a real key');
CREATE TABLE puzzles (
	number INTEGER NOT NULL, 
	secret TEXT NOT NULL, 
	lie_at INTEGER, 
	CONSTRAINT pk_puzzles PRIMARY KEY (number)
);
INSERT INTO "puzzles" VALUES(8,'giraffe',2);
CREATE TABLE results (
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	mode TEXT NOT NULL, 
	difficulty TEXT NOT NULL, 
	ranked BOOLEAN NOT NULL, 
	solved BOOLEAN NOT NULL, 
	lie_caught BOOLEAN NOT NULL, 
	stumped BOOLEAN NOT NULL, 
	puzzle INTEGER, 
	turns INTEGER, 
	genie_turns INTEGER, 
	par INTEGER, 
	think_score INTEGER, 
	secret_score INTEGER, 
	secret TEXT, 
	verdict TEXT, 
	points INTEGER NOT NULL, 
	finished_at DATETIME NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (game_id), 
	CONSTRAINT uq_results_player_id_puzzle UNIQUE (player_id, puzzle), 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(3,3,'daily','normal',1,1,0,0,8,2,NULL,15,NULL,500,'giraffe','won',19,'2027-01-01 09:00:00.000000');
CREATE INDEX ix_accounts_player_id ON accounts (player_id);
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_games_player_id_recency ON games (player_id, recency);
CREATE INDEX ix_results_puzzle ON results (puzzle);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',3);
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
