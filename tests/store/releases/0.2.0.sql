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
INSERT INTO "accounts" VALUES('bridge','dee',4);
INSERT INTO "accounts" VALUES('bridge','eve',5);
INSERT INTO "accounts" VALUES('bridge','fay',6);
CREATE TABLE achievements (
	player_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_achievements PRIMARY KEY (player_id, name), 
	CONSTRAINT fk_achievements_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "achievements" VALUES(4,'first_win');
INSERT INTO "achievements" VALUES(4,'six');
INSERT INTO "achievements" VALUES(4,'under_par');
INSERT INTO "achievements" VALUES(4,'teacher');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE corrections (
	thing TEXT NOT NULL, 
	trait TEXT NOT NULL, 
	fact TEXT, 
	CONSTRAINT pk_corrections PRIMARY KEY (thing, trait)
);
CREATE TABLE flags (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	thing TEXT, 
	trait TEXT, 
	reading TEXT NOT NULL, 
	claim TEXT NOT NULL, 
	CONSTRAINT fk_flags_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "flags" VALUES(1,4,'giraffe','alive','Is it alive?','VARIES');
CREATE TABLE forgiven (
	puzzle INTEGER NOT NULL, 
	CONSTRAINT pk_forgiven PRIMARY KEY (puzzle)
);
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
INSERT INTO "games" VALUES(4,4,8,5,0,6,'{"mode":"daily","difficulty":"normal","think":{"limit":20,"prompt":null,"steps":[],"extensions":0,"ending":"left","thing":null,"realm":null,"named":null},"secret":{"secret":"giraffe","realm":"nature","limit":20,"lie_at":2,"moves":[{"act":"question","query":{"clauses":[{"test":"trait","subject":"alive","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null,"given":"","otherwise":false}],"reading":"Is it alive?","either":false},"answer":1,"narrowed":0.63,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"trait","subject":"flies","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null,"given":"","otherwise":false}],"reading":"Can it fly?","either":false},"answer":1,"narrowed":2.63,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"bigger","subject":"horse","relation":"","value":0.0,"letters":"","negated":false,"if_sizeless":null,"given":"","otherwise":false}],"reading":"Is it bigger than a horse?","either":false},"answer":1,"narrowed":3.94,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"guess","query":null,"answer":null,"narrowed":0,"thing":"giraffe","heat":null,"corrected":false,"upheld":false}],"unsure":[],"gave_up":false},"puzzle":8,"result":{"think_score":null,"secret_score":472,"stumped":false,"genie_turns":null,"par":16,"verdict":"won"}}','right','bridge','den',NULL,'2027-01-01 11:00:00.000000','2027-01-01 11:00:00.000000');
INSERT INTO "games" VALUES(5,4,NULL,20,0,27,'{"mode":"think","difficulty":"easy","think":{"limit":16,"prompt":null,"steps":[{"prompt":{"subject":"has_head","is_guess":false,"confidence":0.003,"hunch":"phone"},"response":"no"},{"prompt":{"subject":"for_sale","is_guess":false,"confidence":0.004,"hunch":"phone"},"response":"no"},{"prompt":{"subject":"named","is_guess":false,"confidence":0.008,"hunch":"fire"},"response":"no"},{"prompt":{"subject":"natural","is_guess":false,"confidence":0.012,"hunch":"fire"},"response":"no"},{"prompt":{"subject":"touchable","is_guess":false,"confidence":0.012,"hunch":"hospital"},"response":"no"},{"prompt":{"subject":"activity","is_guess":false,"confidence":0.019,"hunch":"basketball"},"response":"no"},{"prompt":{"subject":"entertainment","is_guess":false,"confidence":0.017,"hunch":"ghost"},"response":"no"},{"prompt":{"subject":"bigger_coin","is_guess":false,"confidence":0.022,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"visible","is_guess":false,"confidence":0.034,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"time","is_guess":false,"confidence":0.066,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"man_made","is_guess":false,"confidence":0.082,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"idea_absence","is_guess":false,"confidence":0.192,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"idea","is_guess":false,"confidence":0.034,"hunch":"idea"},"response":"no"},{"prompt":{"subject":"sound","is_guess":false,"confidence":0.028,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"unhealthy","is_guess":false,"confidence":0.039,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"science","is_guess":false,"confidence":0.046,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"nothing","is_guess":true,"confidence":0.076,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"love","is_guess":true,"confidence":0.024,"hunch":"love"},"response":"no"},{"prompt":{"subject":"courage","is_guess":true,"confidence":0.019,"hunch":"courage"},"response":"no"}],"extensions":0,"ending":"told","thing":"toaster","realm":null,"named":null},"secret":null,"puzzle":null,"result":{"think_score":null,"secret_score":null,"stumped":false,"genie_turns":null,"par":null,"verdict":null}}',NULL,'bridge','den',NULL,'2027-01-01 11:00:00.000000','2027-01-01 11:00:00.000000');
INSERT INTO "games" VALUES(6,4,NULL,21,0,49,'{"mode":"think","difficulty":"easy","think":{"limit":16,"prompt":null,"steps":[{"prompt":{"subject":"has_head","is_guess":false,"confidence":0.003,"hunch":"phone"},"response":"no"},{"prompt":{"subject":"for_sale","is_guess":false,"confidence":0.004,"hunch":"phone"},"response":"no"},{"prompt":{"subject":"named","is_guess":false,"confidence":0.008,"hunch":"fire"},"response":"no"},{"prompt":{"subject":"natural","is_guess":false,"confidence":0.012,"hunch":"fire"},"response":"no"},{"prompt":{"subject":"touchable","is_guess":false,"confidence":0.012,"hunch":"hospital"},"response":"no"},{"prompt":{"subject":"activity","is_guess":false,"confidence":0.019,"hunch":"basketball"},"response":"no"},{"prompt":{"subject":"entertainment","is_guess":false,"confidence":0.017,"hunch":"ghost"},"response":"no"},{"prompt":{"subject":"bigger_coin","is_guess":false,"confidence":0.022,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"visible","is_guess":false,"confidence":0.034,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"time","is_guess":false,"confidence":0.066,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"man_made","is_guess":false,"confidence":0.082,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"idea_absence","is_guess":false,"confidence":0.192,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"idea","is_guess":false,"confidence":0.034,"hunch":"idea"},"response":"no"},{"prompt":{"subject":"sound","is_guess":false,"confidence":0.028,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"unhealthy","is_guess":false,"confidence":0.039,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"science","is_guess":false,"confidence":0.046,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"nothing","is_guess":true,"confidence":0.076,"hunch":"nothing"},"response":"no"},{"prompt":{"subject":"love","is_guess":true,"confidence":0.024,"hunch":"love"},"response":"no"},{"prompt":{"subject":"courage","is_guess":true,"confidence":0.019,"hunch":"courage"},"response":"no"}],"extensions":0,"ending":"told","thing":null,"realm":null,"named":null},"secret":null,"puzzle":null,"result":{"think_score":null,"secret_score":null,"stumped":false,"genie_turns":null,"par":null,"verdict":null}}',NULL,'bridge','den',NULL,'2027-01-01 11:00:00.000000','2027-01-01 11:00:00.000000');
INSERT INTO "games" VALUES(7,6,NULL,1,1,2,'{"mode":"think","difficulty":"normal","think":{"limit":20,"prompt":{"subject":"grain","is_guess":false,"confidence":0.034,"hunch":"chocolate"},"steps":[{"prompt":{"subject":"man_made","is_guess":false,"confidence":0.023,"hunch":"chocolate"},"response":"yes"}],"extensions":0,"ending":null,"thing":null,"realm":"food","named":null},"secret":null,"puzzle":null,"result":null}',NULL,NULL,NULL,NULL,'2027-01-01 11:00:00.000000','2027-01-01 11:00:00.000000');
CREATE TABLE groups (
	platform TEXT NOT NULL, 
	group_id TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	hour INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	posted INTEGER NOT NULL, 
	cards BOOLEAN NOT NULL, 
	paused BOOLEAN NOT NULL, 
	topic TEXT, 
	next_post_at DATETIME, 
	CONSTRAINT pk_groups PRIMARY KEY (platform, group_id)
);
INSERT INTO "groups" VALUES('bridge','den','Europe/Berlin',18,8,0,1,0,NULL,'2027-01-01 17:00:00.000000');
CREATE TABLE lesson_groups (
	platform TEXT NOT NULL, 
	group_id TEXT NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	approved BOOLEAN, 
	CONSTRAINT pk_lesson_groups PRIMARY KEY (platform, group_id, lesson_id), 
	CONSTRAINT fk_lesson_groups_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE CASCADE
);
INSERT INTO "lesson_groups" VALUES('bridge','den',1,1);
CREATE TABLE lessons (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	like_thing TEXT NOT NULL, 
	answers TEXT NOT NULL, 
	approved BOOLEAN, 
	CONSTRAINT uq_lessons_player_id_folded UNIQUE (player_id, folded), 
	CONSTRAINT fk_lessons_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "lessons" VALUES(1,4,'Wobbles','wobbles','nothing','[["has_head",-1.0],["for_sale",-1.0],["named",-1.0],["natural",-1.0],["touchable",-1.0],["activity",-1.0],["entertainment",-1.0],["bigger_coin",-1.0],["visible",-1.0],["time",-1.0],["man_made",-1.0],["idea_absence",-1.0],["idea",-1.0],["sound",-1.0],["unhealthy",-1.0],["science",-1.0]]',NULL);
CREATE TABLE link_codes (
	player_id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_link_codes PRIMARY KEY (player_id), 
	CONSTRAINT uq_link_codes_code UNIQUE (code), 
	CONSTRAINT fk_link_codes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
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
INSERT INTO "members" VALUES('bridge','den',4);
INSERT INTO "members" VALUES('bridge','den',5);
CREATE TABLE moved_groups (
	platform TEXT NOT NULL, 
	old_id TEXT NOT NULL, 
	new_id TEXT NOT NULL, 
	CONSTRAINT pk_moved_groups PRIMARY KEY (platform, old_id)
);
CREATE TABLE parties (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	platform TEXT NOT NULL, 
	group_id TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	state TEXT NOT NULL, 
	host_id INTEGER, 
	revision INTEGER NOT NULL, 
	last TEXT, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT uq_parties_platform_group_id_topic UNIQUE (platform, group_id, topic), 
	CONSTRAINT fk_parties_host_id FOREIGN KEY(host_id) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "parties" VALUES(1,'bridge','den','','{"mode":"secret","difficulty":"normal","think":null,"secret":{"secret":"gwyneth_paltrow","realm":"people","limit":20,"lie_at":6,"moves":[{"act":"question","query":{"clauses":[{"test":"number","subject":"year","relation":"<","value":1976.0,"letters":"","negated":false,"if_sizeless":null,"given":"","otherwise":false}],"reading":"Is it over 50 years old, dating from before 1976?","either":false},"answer":1,"narrowed":0.5,"thing":null,"heat":null,"corrected":false,"upheld":false},{"act":"question","query":{"clauses":[{"test":"trait","subject":"bigger_car","relation":"","value":0,"letters":"","negated":false,"if_sizeless":null,"given":"","otherwise":false},{"test":"bigger","subject":"red_angry_birds","relation":"","value":0,"letters":"","negated":false,"if_sizeless":null,"given":"","otherwise":false}],"reading":"Is it bigger than a car, or is it bigger than Red (Angry Birds)?","either":true},"answer":1,"narrowed":0.05,"thing":null,"heat":null,"corrected":false,"upheld":false}],"unsure":[],"gave_up":false},"puzzle":null,"result":null}',5,2,'yes','2027-01-01 11:00:00.000000','2027-01-01 11:00:00.000000');
CREATE TABLE party_guests (
	party_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	recency INTEGER NOT NULL, 
	CONSTRAINT pk_party_guests PRIMARY KEY (party_id, player_id), 
	CONSTRAINT fk_party_guests_party_id FOREIGN KEY(party_id) REFERENCES parties (id) ON DELETE CASCADE, 
	CONSTRAINT fk_party_guests_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "party_guests" VALUES(1,5,0);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	created_at DATETIME NOT NULL
, nickname TEXT, realm TEXT, reminder TEXT, difficulty TEXT DEFAULT 'normal' NOT NULL, world BOOLEAN DEFAULT 0 NOT NULL, flavour BOOLEAN DEFAULT 1 NOT NULL, reminded INTEGER DEFAULT '0' NOT NULL, party_solves INTEGER DEFAULT '0' NOT NULL);
INSERT INTO "players" VALUES(1,'ann','2027-01-01 09:00:00.000000',NULL,NULL,NULL,'normal',0,1,0,0);
INSERT INTO "players" VALUES(2,'bob','2027-01-01 09:00:00.000000',NULL,NULL,NULL,'normal',0,1,0,0);
INSERT INTO "players" VALUES(3,'cy','2027-01-01 09:00:00.000000',NULL,NULL,NULL,'normal',0,1,0,0);
INSERT INTO "players" VALUES(4,'Dee','2027-01-01 11:00:00.000000','Dee',NULL,NULL,'hard',0,1,0,0);
INSERT INTO "players" VALUES(5,'eve','2027-01-01 11:00:00.000000',NULL,NULL,NULL,'normal',0,1,0,0);
INSERT INTO "players" VALUES(6,'fay','2027-01-01 11:00:00.000000',NULL,'food',NULL,'normal',0,1,0,0);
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
CREATE TABLE receipts (
	event TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, 
	CONSTRAINT pk_receipts PRIMARY KEY (event)
)
 WITHOUT ROWID

;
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
	finished_at DATETIME NOT NULL, day INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (game_id), 
	CONSTRAINT uq_results_player_id_puzzle UNIQUE (player_id, puzzle), 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(3,3,'daily','normal',1,1,0,0,8,2,NULL,15,NULL,500,'giraffe','won',19,'2027-01-01 09:00:00.000000',8);
INSERT INTO "results" VALUES(4,4,'daily','normal',1,1,0,0,8,4,NULL,16,NULL,472,'giraffe','won',17,'2027-01-01 11:00:00.000000',8);
INSERT INTO "results" VALUES(5,4,'think','easy',0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'2027-01-01 11:00:00.000000',8);
INSERT INTO "results" VALUES(6,4,'think','easy',0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'2027-01-01 11:00:00.000000',8);
CREATE TABLE spent_dailies (
	account TEXT NOT NULL, 
	puzzle INTEGER NOT NULL, 
	CONSTRAINT pk_spent_dailies PRIMARY KEY (account, puzzle)
);
CREATE TABLE standings (
	board TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	sort_key BIGINT NOT NULL, 
	points INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	solved INTEGER NOT NULL, 
	played INTEGER NOT NULL, 
	lies_caught INTEGER NOT NULL, 
	last_day INTEGER, 
	CONSTRAINT pk_standings PRIMARY KEY (board, player_id), 
	CONSTRAINT fk_standings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES('group:daily:all:',3,-19000000,19,2,1,1,0,NULL);
INSERT INTO "standings" VALUES('group:daily:all:',4,-17000000,17,4,1,1,0,NULL);
INSERT INTO "standings" VALUES('group:daily:month:38',3,-1000019000000,19,2,1,1,0,38);
INSERT INTO "standings" VALUES('group:daily:month:38',4,-1000017000000,17,4,1,1,0,38);
INSERT INTO "standings" VALUES('group:daily:today:8',3,-19000000,19,2,1,1,0,8);
INSERT INTO "standings" VALUES('group:daily:today:8',4,-17000000,17,4,1,1,0,8);
INSERT INTO "standings" VALUES('group:daily:week:10',3,-1000019000000,19,2,1,1,0,10);
INSERT INTO "standings" VALUES('group:daily:week:10',4,-1000017000000,17,4,1,1,0,10);
INSERT INTO "standings" VALUES('group:secret:all:',3,-500000000,500,0,0,1,0,NULL);
INSERT INTO "standings" VALUES('group:secret:all:',4,-472000000,472,0,0,1,0,NULL);
INSERT INTO "standings" VALUES('group:secret:month:38',3,-500000000,500,0,0,1,0,38);
INSERT INTO "standings" VALUES('group:secret:month:38',4,-472000000,472,0,0,1,0,38);
INSERT INTO "standings" VALUES('group:secret:today:8',3,-500000000,500,0,0,1,0,8);
INSERT INTO "standings" VALUES('group:secret:today:8',4,-472000000,472,0,0,1,0,8);
INSERT INTO "standings" VALUES('group:secret:week:10',3,-500000000,500,0,0,1,0,10);
INSERT INTO "standings" VALUES('group:secret:week:10',4,-472000000,472,0,0,1,0,10);
INSERT INTO "standings" VALUES('streaks:8',3,-1000000,1,0,0,0,0,8);
INSERT INTO "standings" VALUES('streaks:8',4,-1000000,1,0,0,0,0,8);
INSERT INTO "standings" VALUES('streaks:9',3,-1000000,1,0,0,0,0,9);
INSERT INTO "standings" VALUES('streaks:9',4,-1000000,1,0,0,0,0,9);
INSERT INTO "standings" VALUES('world:daily:all:',4,-17000000,17,4,1,1,0,NULL);
INSERT INTO "standings" VALUES('world:daily:month:38',4,-1000017000000,17,4,1,1,0,38);
INSERT INTO "standings" VALUES('world:daily:today:8',4,-17000000,17,4,1,1,0,8);
INSERT INTO "standings" VALUES('world:daily:week:10',4,-1000017000000,17,4,1,1,0,10);
INSERT INTO "standings" VALUES('world:secret:all:',4,-472000000,472,0,0,1,0,NULL);
INSERT INTO "standings" VALUES('world:secret:month:38',4,-472000000,472,0,0,1,0,38);
INSERT INTO "standings" VALUES('world:secret:today:8',4,-472000000,472,0,0,1,0,8);
INSERT INTO "standings" VALUES('world:secret:week:10',4,-472000000,472,0,0,1,0,10);
CREATE TABLE testimonies (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	thing TEXT NOT NULL, 
	answers TEXT NOT NULL, 
	CONSTRAINT uq_testimonies_player_id_thing UNIQUE (player_id, thing), 
	CONSTRAINT fk_testimonies_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "testimonies" VALUES(1,4,'toaster','[["has_head",-1.0],["for_sale",-1.0],["named",-1.0],["natural",-1.0],["touchable",-1.0],["activity",-1.0],["entertainment",-1.0],["bigger_coin",-1.0],["visible",-1.0],["time",-1.0],["man_made",-1.0],["idea_absence",-1.0],["idea",-1.0],["sound",-1.0],["unhealthy",-1.0],["science",-1.0]]');
CREATE INDEX ix_accounts_player_id ON accounts (player_id);
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_games_player_id_recency ON games (player_id, recency);
CREATE INDEX ix_results_puzzle ON results (puzzle);
CREATE INDEX ix_players_reminder_reminded ON players (reminder, reminded);
CREATE INDEX ix_results_player_id_day ON results (player_id, day);
CREATE INDEX ix_standings_board_sort_key_player_id ON standings (board, sort_key, player_id);
CREATE INDEX ix_standings_player_id ON standings (player_id);
CREATE INDEX ix_groups_platform_next_post_at ON groups (platform, next_post_at);
CREATE INDEX ix_parties_host_id ON parties (host_id);
CREATE INDEX ix_party_guests_player_id ON party_guests (player_id);
CREATE INDEX ix_lessons_approved ON lessons (approved);
CREATE INDEX ix_lesson_groups_lesson_id ON lesson_groups (lesson_id);
CREATE INDEX ix_flags_player_id ON flags (player_id);
CREATE INDEX ix_receipts_handled_at ON receipts (handled_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',6);
INSERT INTO "sqlite_sequence" VALUES('games',7);
INSERT INTO "sqlite_sequence" VALUES('flags',1);
INSERT INTO "sqlite_sequence" VALUES('testimonies',1);
INSERT INTO "sqlite_sequence" VALUES('lessons',1);
INSERT INTO "sqlite_sequence" VALUES('parties',1);
COMMIT;
