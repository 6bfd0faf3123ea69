BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE games (
	id TEXT NOT NULL, 
	revision BIGINT NOT NULL, 
	changed_at BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('cb72f7762514f82b1c269e8bdb058476',4,1798198856,'{"format":1,"created_at":"2026-12-25T11:40:53Z","level":"easy","daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["110","011","010"],"minimum":4,"board":["000","000","000"],"presses":[[0,0],[2,0],[2,1],[2,2]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",3,[2,2]]}');
INSERT INTO "games" VALUES('a26717121fb96f124767f695f552005f',6,1798198859,'{"format":1,"created_at":"2026-12-25T11:40:57Z","level":"easy","daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["101","100","111"],"minimum":4,"board":["000","000","000"],"presses":[[0,0],[0,0],[0,1],[0,2],[1,2],[2,0]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",5,[2,0]]}');
INSERT INTO "games" VALUES('191b7e91e8f6318d973c3b6394635bec',4,1798198862,'{"format":1,"created_at":"2026-12-25T11:41:00Z","level":"easy","daily":"2026-12-23","pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["110","001","011"],"minimum":4,"board":["000","000","000"],"presses":[[0,0],[0,2],[1,1],[1,2]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",3,[1,2]]}');
INSERT INTO "games" VALUES('2dcd7e5f685db4fe4a422db21130ebeb',5,1798198875,'{"format":1,"created_at":"2026-12-25T11:41:11Z","level":"easy","daily":"2026-12-24","pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["011","011","001"],"minimum":5,"board":["000","000","000"],"presses":[[1,1],[1,2],[2,0],[2,1],[2,2]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",4,[2,2]]}');
INSERT INTO "games" VALUES('ddcb78afb241f952be2aacdad4856c81',1,1798198877,'{"format":1,"created_at":"2026-12-25T11:41:16Z","level":"hard","daily":"2026-12-24","pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["0101111","1001010","1010100","0101111","1000010","0101000","0010011"],"minimum":14,"board":["0101111","1001010","1011100","0110011","1001010","0101000","0010011"],"presses":[[3,3]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,[3,3]]}');
INSERT INTO "games" VALUES('7a7a2203acadb859b8d3c7a4dbfbab2b',3,1798198893,'{"format":1,"created_at":"2026-12-25T11:41:31Z","level":"hard","daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["0100010","0110011","1010100","1010101","0001110","1111111","0101110"],"minimum":17,"board":["1100010","0000011","1110100","1010101","0001110","1111111","0101110"],"presses":[[0,0],[1,1]],"undone":[],"hint":[[0,1],17],"hints_used":1,"last_action":["hint",2,null]}');
INSERT INTO "games" VALUES('5584c3d71d81991b7af5e220c56fe5c3',1,1798198895,'{"format":1,"created_at":"2026-12-25T11:41:34Z","level":"medium","daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["01000","00100","11001","11001","00011"],"minimum":8,"board":["10000","10100","11001","11001","00011"],"presses":[[0,0]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,[0,0]]}');
INSERT INTO "games" VALUES('7e8481ff6cab4e9e7918c033d3b35ffb',1,1798198896,'{"format":1,"created_at":"2026-12-25T11:41:35Z","level":"medium","daily":"2026-12-25","pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["01110","01010","10010","10001","11000"],"minimum":11,"board":["01110","01110","11100","10101","11000"],"presses":[[2,2]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,[2,2]]}');
INSERT INTO "games" VALUES('2541a95f4e732e2d68df70ff88ec7abd',1,1798198897,'{"format":1,"created_at":"2026-12-25T11:41:36Z","level":null,"daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["11001","10110","00011","10001","11110"],"minimum":6,"board":["00001","00110","00011","10001","11110"],"presses":[[0,0]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,[0,0]]}');
CREATE INDEX ix_games_changed_at ON games (changed_at);
COMMIT;
