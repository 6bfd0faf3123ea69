CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.games (
    id text NOT NULL,
    revision bigint NOT NULL,
    changed_at bigint NOT NULL,
    state text NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.games VALUES ('8621098d3ca1b75a61fd449306b19462', 0, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":"easy","daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["111","111","101"],"minimum":3,"board":["111","111","101"],"presses":[],"undone":[],"hint":null,"hints_used":0,"last_action":null}');
INSERT INTO public.games VALUES ('805e368f894bbb165191ba36a2f7607a', 6, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":"medium","daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["00010","00110","10100","00111","11000"],"minimum":9,"board":["11010","10110","10100","00111","11000"],"presses":[[0,0]],"undone":[[4,4],[1,2]],"hint":[[0,1],8],"hints_used":1,"last_action":["hint",5,null]}');
INSERT INTO public.games VALUES ('e6cb16bab6c7a315c275db72c26b75b9', 3, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":"hard","daily":"2026-12-25","pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["0111011","1100000","1010011","0101111","1001001","0100010","1010000"],"minimum":19,"board":["0111011","1100000","1010011","0101111","1001001","0100000","1010111"],"presses":[[6,5]],"undone":[],"hint":null,"hints_used":1,"last_action":["press",2,[6,5]]}');
INSERT INTO public.games VALUES ('480c3cecffaf1336af93dd81684805bb', 1, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":null,"daily":null,"pattern":"plus","wrap":false,"toggles":null,"goal":null,"start":["010","111","010"],"minimum":1,"board":["000","000","000"],"presses":[[1,1]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,[1,1]]}');
INSERT INTO public.games VALUES ('53b1aacc9e927d880c125a2a07439a1e', 1, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":null,"daily":null,"pattern":"merlin","wrap":false,"toggles":null,"goal":["111","101","111"],"start":["011","100","000"],"minimum":4,"board":["011","100","000"],"presses":[],"undone":[],"hint":[[0,2],4],"hints_used":1,"last_action":["hint",0,null]}');
INSERT INTO public.games VALUES ('7883ed97f6e5caa2a3c4d60155461368', 2, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":null,"daily":null,"pattern":"knight","wrap":true,"toggles":null,"goal":null,"start":["010101","010101","010101","010101"],"minimum":8,"board":["010101","010101","010101","010101"],"presses":[],"undone":[[3,5]],"hint":null,"hints_used":0,"last_action":["undo",1,null]}');
INSERT INTO public.games VALUES ('bd137ae18654d09a2af2583702444f93', 1, 1798180262, '{"format":1,"created_at":"2026-12-25T06:31:02Z","level":null,"daily":null,"pattern":null,"wrap":false,"toggles":[[0,1,3],[1,2,3,4],[1,2,4,5],[0,3,6,7],[0,3,4,6],[1,2,5,8],[4,6,7],[5,6,7,8],[5,7,8]],"goal":null,"start":["001","001","000"],"minimum":4,"board":["010","111","000"],"presses":[[0,1]],"undone":[],"hint":null,"hints_used":0,"last_action":["press",0,[0,1]]}');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
CREATE INDEX ix_games_changed_at ON public.games USING btree (changed_at);
