const place = ({ row, col }) => `række ${row + 1}, kolonne ${col + 1}`;

export default {
  name: "Dansk",
  game: "Spil",
  board: "Lamper",
  level: "Niveau",
  easy: "Let",
  medium: "Mellem",
  hard: "Svær",
  newPuzzle: "Ny opgave",
  daily: "Dagens",
  moves: "Træk",
  minimum: "Minimum",
  undo: "Fortryd",
  redo: "Gentag",
  restart: "Forfra",
  hint: "Tip",
  share: "Del",
  link: "Link til denne opgave",
  shared: "Delt opgave",
  date: (day) => new Date(day).toLocaleDateString("da", { dateStyle: "medium", timeZone: "UTC" }),

  lamp: (cell, lit, hinted) => `${place(cell)}: ${lit ? "tændt" : "slukket"}${hinted ? ", tip" : ""}`,
  standing: (count, lit) => `${count} træk, ${lit} tændt.`,
  aim: "Sluk alle lamperne.",
  hinted: ({ cell, remaining }) => `Du mangler ${remaining} træk: Tryk på ${place(cell)}.`,
  wonAtMinimum: (count) => `Slukket på ${count} træk – det er minimum!`,
  won: (count, minimum) => `Slukket på ${count} træk! Minimum er ${minimum}.`,
  hintUsed: "Du brugte et tip, så spillet tæller ikke med.",
  earlierResultStands: "Dit resultat fra før tippet står ved magt.",
  opened: (name, { rows, cols, minimum }) => `${name}: ${rows} gange ${cols}, minimum ${minimum}.`,

  serverDown: "Serveren svarer ikke. Lad siden stå åben, så bliver den ved med at prøve.",
  rateLimited: "Der er startet mange spil fra dit netværk. Dit kommer inden for et minut.",
  expired: "Dit spil er udløbet. Her er et nyt.",
  otherTab: "Der er spillet videre i en anden fane. Her er spillet, som det står nu.",
  tooManyMoves: "Et spil kan ikke have flere træk. Fortryd, eller begynd forfra.",
  badLink: (text) => `Linkets opgave, »${text}«, kan ikke spilles.`,
  failed: "Noget gik galt. Prøv en ny opgave.",
  copied: "Linket er kopieret.",
  notOutYet: "Den opgave er ikke udkommet endnu.",
  copyThis: "Kopiér linket for at dele opgaven.",

  resultsTitle: "Dine resultater",
  solvedColumn: "Løst uden tip",
  atMinimumColumn: "På minimum",
  streak: (days) => `Stime i dagens opgave: ${days} ${days === 1 ? "dag" : "dage"} i træk`,
  resultsNote:
    "Hvert spil og hver af dagens opgaver tæller én gang, med dit bedste resultat. Løser du " +
    "opgaven efter et tip, tæller det hverken her eller i din stime. Resultaterne bliver i denne browser.",

  rulesTitle: "Sådan spiller du",
  rules:
    "Et tryk tænder eller slukker en lampe og dens naboer over, under, til venstre og til højre. " +
    "Sluk hele brættet med så få træk som muligt.",
  algebra:
    "Rækkefølgen er ligegyldig, og to tryk på samme lampe ophæver hinanden. " +
    "I den korteste løsning trykker du derfor aldrig to gange på samme lampe.",
  solvable: "Kun hvert fjerde mønster på 5×5 kan overhovedet løses. Det kan alle opgaverne her.",
  keys: "På et tastatur flytter du med piletasterne og trykker med Enter eller mellemrum.",

  chaseTitle: "Jag lyset",
  chaseDown: "Arbejd dig ned fra toppen. Er en lampe tændt, trykker du på lampen lige under den.",
  chaseLookUp: "På 5×5 slår du den nederste række op i tabellen og trykker i den øverste række som vist.",
  chaseAgain: "Jag lyset ned én gang til. Det virker altid, men sjældent med færrest træk.",
  bottomRow: "Tændt i nederste række",
  topRow: "Tryk i øverste række",
  columns: (numbers) => `kolonne ${numbers.join(", ")}`,

  tipsTitle: "Fire gode råd",
  tipEdge: "Begynd med enlige lamper ved kanten. Kun få tryk kan nå dem, så der er mindre at prøve.",
  tipPlus: "Når fem tændte lamper danner et plus, så tryk på den midterste.",
  tipUndo: "Fortryd hellere en fejl end at rette den. Så får du trækket tilbage.",
  tipHints: "Lær af tippene. Gæt først, og se så, hvor den røde ring lander.",

  about:
    "Sluk lyset er et selvstændigt spil uden forbindelse til Lights Out (Tiger, 1995) " +
    "og Merlin (Parker Brothers, 1978).",
  api: "API til udviklere",
};
