BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE games (
	id TEXT NOT NULL, 
	revision BIGINT NOT NULL, 
	changed_at BIGINT NOT NULL, 
	state TEXT NOT NULL, rules TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('14af8fde69d34d98542b6f74a5ffd3bd',4,1798545653,'{"format":2,"created_at":"2026-12-29T12:00:52Z","level":"easy","daily":"2026-12-23","cols":3,"start":"110001011","minimum":4,"board":"000000000","presses":[0,2,4,5],"undone":[],"hint":null,"hints_used":0,"last_action":["press",3,5]}','{"pattern":"plus","wrap":false,"toggles":null,"goal":null,"states":2,"holes":null}');
INSERT INTO "games" VALUES('6469569f2a5375814d73056c8d58fff1',1,1798545654,'{"format":2,"created_at":"2026-12-29T12:00:54Z","level":"easy","daily":"2026-12-24","cols":3,"start":"011011001","minimum":5,"board":"001100011","presses":[4],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,4]}','{"pattern":"plus","wrap":false,"toggles":null,"goal":null,"states":2,"holes":null}');
INSERT INTO "games" VALUES('873b86a0bf382f6cd1c1b8e8bd833c9e',1,1798545655,'{"format":2,"created_at":"2026-12-29T12:00:54Z","level":null,"daily":null,"cols":4,"start":"0111001000000010","minimum":1,"board":"0000000000000000","presses":[2],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,2]}','{"pattern":"plus","wrap":true,"toggles":null,"goal":null,"states":2,"holes":null}');
INSERT INTO "games" VALUES('cc22f70be50eb3e5aa51dbb325edff2e',3,1798545655,'{"format":2,"created_at":"2026-12-29T12:00:55Z","level":null,"daily":null,"cols":4,"start":"1001011000100001","minimum":2,"board":"0000000000000000","presses":[3,6],"undone":[],"hint":null,"hints_used":1,"last_action":["press",2,6]}','{"pattern":"plus","wrap":true,"toggles":null,"goal":null,"states":2,"holes":null}');
INSERT INTO "games" VALUES('121c07ac7251395e6829d30498423861',1,1798545655,'{"format":2,"created_at":"2026-12-29T12:00:55Z","level":null,"daily":null,"cols":4,"start":"1101010000111000","minimum":3,"board":"0000110000110000","presses":[0],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,0]}','{"pattern":"plus","wrap":true,"toggles":null,"goal":null,"states":2,"holes":null}');
INSERT INTO "games" VALUES('09f0e19a23a6278fa9ad7fd61dab96e5',3,1798545656,'{"format":2,"created_at":"2026-12-29T12:00:55Z","level":"medium","daily":null,"cols":5,"start":"1110011001100000111000110","minimum":7,"board":"1110011001100000111000110","presses":[],"undone":[],"hint":null,"hints_used":0,"last_action":["restart",2,null]}','{"pattern":"plus","wrap":false,"toggles":null,"goal":null,"states":2,"holes":null}');
INSERT INTO "games" VALUES('4c2bf7d295bdda6c5f225e04753e7ee7',0,1798545656,'{"format":2,"created_at":"2026-12-29T12:00:56Z","level":"hard","daily":null,"cols":7,"start":"1001100010010110111000101011111000101110110000011","minimum":21,"board":"1001100010010110111000101011111000101110110000011","presses":[],"undone":[],"hint":null,"hints_used":0,"last_action":null}','{"pattern":"plus","wrap":false,"toggles":null,"goal":null,"states":2,"holes":null}');
CREATE TABLE large_rules (
	game_id TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	PRIMARY KEY (game_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE INDEX ix_games_changed_at ON games (changed_at);
COMMIT;
