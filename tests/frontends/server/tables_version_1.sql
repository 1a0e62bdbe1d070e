-- A database of version 1, with one table in play. Every later release must open it. Do not edit.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    match_number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (table_id, match_number, position)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('0123456789abcdef',1,0,3,'bid 8');
INSERT INTO "moves" VALUES('0123456789abcdef',1,1,0,'pass');
INSERT INTO "moves" VALUES('0123456789abcdef',1,2,1,'pass');
INSERT INTO "moves" VALUES('0123456789abcdef',1,3,2,'pass');
INSERT INTO "moves" VALUES('0123456789abcdef',1,4,3,'trump H');
CREATE TABLE rules (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    choice TEXT NOT NULL,
    summaries TEXT NOT NULL
);
INSERT INTO "rules" VALUES('0123456789abcdef','{"names": ["one_deal.rules"], "options": {"target": 41}, "texts": {"one_deal.rules": "ruleset one_deal extends tarneeb\n  en title \"One deal\"\n  en summary \"The first deal that is scored wins the match.\"\n\nreplace define winners: seats = only(best(t in teams where score[t] > 0 by score[t]))\n"}}','{"en": {"title": "One deal", "summary": "", "teams": [0, 1, 0, 1], "heading": "How this differs from standard Tarneeb", "differences": ["The first deal that is scored wins the match.", "Points to win: 41."], "kind": "friends.rules"}, "ar": {"title": "One deal", "summary": "", "teams": [0, 1, 0, 1], "heading": "\u0627\u0644\u0641\u0631\u0642 \u0628\u064a\u0646 \u0647\u0630\u0647 \u0627\u0644\u0642\u0648\u0627\u0639\u062f \u0648\u0642\u0648\u0627\u0639\u062f \u0627\u0644\u0637\u0631\u0646\u064a\u0628 \u0627\u0644\u0623\u0633\u0627\u0633\u064a\u0629", "differences": ["\u0639\u0646\u062f\u0645\u0627 \u064a\u0643\u0648\u0646 \u0641\u064a \u0631\u0635\u064a\u062f \u0641\u0631\u064a\u0642 \u0623\u0643\u062b\u0631 \u0645\u0646 \u0635\u0641\u0631 \u0646\u0642\u0627\u0637\u060c \u064a\u0641\u0648\u0632 \u0630\u0644\u0643 \u0627\u0644\u0641\u0631\u064a\u0642 \u0628\u0627\u0644\u0645\u0628\u0627\u0631\u0627\u0629. \u0648\u0625\u0646 \u062a\u062d\u0642\u0651\u0642 \u0630\u0644\u0643 \u0644\u0623\u0643\u062b\u0631 \u0645\u0646 \u0637\u0631\u0641 \u0641\u0627\u0632 \u0645\u0646\u0647\u0645 \u0627\u0644\u0641\u0631\u064a\u0642 \u0627\u0644\u0630\u064a \u0644\u0647 \u0623\u0639\u0644\u0649 \u0631\u0635\u064a\u062f. \u0648\u0639\u0646\u062f \u0627\u0644\u062a\u0639\u0627\u062f\u0644 \u064a\u0633\u062a\u0645\u0631\u0651 \u0627\u0644\u0644\u0639\u0628.", "\u0646\u0642\u0627\u0637 \u0627\u0644\u0641\u0648\u0632: 41."], "kind": "friends.rules"}, "fa": {"title": "One deal", "summary": "", "teams": [0, 1, 0, 1], "heading": "\u062a\u0641\u0627\u0648\u062a \u0627\u06cc\u0646 \u0642\u0648\u0627\u0639\u062f \u0628\u0627 \u0637\u0631\u0646\u06cc\u0628 \u0645\u0639\u0645\u0648\u0644\u06cc", "differences": ["\u0627\u06af\u0631 \u06cc\u06a9 \u062a\u06cc\u0645 \u0628\u06cc\u0634\u062a\u0631 \u0627\u0632 \u0635\u0641\u0631 \u0627\u0645\u062a\u06cc\u0627\u0632 \u062f\u0627\u0634\u062a\u0647 \u0628\u0627\u0634\u062f\u060c \u0622\u0646 \u062a\u06cc\u0645 \u0628\u0627\u0632\u06cc \u0631\u0627 \u0645\u06cc\u200c\u0628\u0631\u062f. \u0627\u06af\u0631 \u0686\u0646\u062f \u0637\u0631\u0641 \u0628\u0647 \u0627\u06cc\u0646 \u0628\u0631\u0633\u0646\u062f\u060c \u0627\u0632 \u0645\u06cc\u0627\u0646 \u0622\u0646\u200c\u0647\u0627 \u062a\u06cc\u0645\u06cc \u06a9\u0647 \u0628\u06cc\u0634\u062a\u0631\u06cc\u0646 \u0627\u0645\u062a\u06cc\u0627\u0632 \u0631\u0627 \u062f\u0627\u0631\u062f \u0645\u06cc\u200c\u0628\u0631\u062f. \u062f\u0631 \u062a\u0633\u0627\u0648\u06cc \u0628\u0627\u0632\u06cc \u0627\u062f\u0627\u0645\u0647 \u0645\u06cc\u200c\u06cc\u0627\u0628\u062f.", "\u0627\u0645\u062a\u06cc\u0627\u0632 \u0646\u0647\u0627\u06cc\u06cc: \u06f4\u06f1."], "kind": "friends.rules"}}');
CREATE TABLE tables (id TEXT PRIMARY KEY, last_used REAL NOT NULL, state TEXT NOT NULL);
INSERT INTO "tables" VALUES('0123456789abcdef',1.79819059556456017487e+09,'{"host":"642baa4197d03f45fbb2ad2d63f65b4cc48ecbb45066a9dc6a1d895630e26732","matches":[{"bot":"basic","ending":null,"names":["Player 0","Player 1","Player 2","Player 3"],"number":1,"shuffle":{"dealer":null,"deals":[],"key":"9bbef1cd50a4e5516cfe854ba13e53b3d3e85c9f21d04302fd25a598d01cc62f"}}],"seats":[{"has_stand_in":false,"name":"Player 0","person":"642baa4197d03f45fbb2ad2d63f65b4cc48ecbb45066a9dc6a1d895630e26732","wants_rematch":false},{"has_stand_in":false,"name":"Player 1","person":"60c012b2876d2db1c5f88469c2c686a6cb0550a681584f5633513ab8069dd863","wants_rematch":false},{"has_stand_in":false,"name":"Player 2","person":"659e5274a121ce29c94f5363edd3af02ecea84a46616186abac9c31589146242","wants_rematch":false},{"has_stand_in":false,"name":"Player 3","person":"d7e27261aadac9a7bdc5dad0cd48e6570a0e1c4500de3afeeede6b11595a6371","wants_rematch":false}],"title":"Thursday"}');
COMMIT;
