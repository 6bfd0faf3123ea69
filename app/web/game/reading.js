// The cards below the game: unfinished games, results, the rules and the chase table.

import { $, fill, html } from "../common/dom.js";
import { say } from "../common/language.js";
import { picture, rulePictures, ruleText } from "../common/pictures.js";
import { goalValue, statesOf } from "../common/rules.js";
import { summary } from "../common/summary.js";
import { ChaseHelp } from "./chasing.js";
import { pressesAfter } from "./foresight.js";
import { nameOf } from "./messages.js";
import * as shelf from "./shelf.js";

export class Reading {
  #calendar;
  #chaseHelp = new ChaseHelp($("#chasing"));

  constructor(calendar) {
    this.#calendar = calendar;
  }

  draw(session) {
    const others = shelf
      .entries()
      .filter((entry) => shelf.isUnfinished(entry) && entry.game.id !== session?.id);
    $("#unfinished").hidden = others.length === 0;
    fill($("#unfinished ul"), others.map(unfinishedGame));
    fill($("#summary"), summary(this.#calendar));
    this.#chaseHelp.draw(session?.game.level);
    if (session) fill($("#rules"), rulesOf(session));
  }
}

function unfinishedGame(entry) {
  const { game, queue } = entry;
  const words = [
    html("strong", {}, nameOf(entry)),
    " ",
    say("moveCount", pressesAfter(game, queue).length),
  ];
  const board = picture(game, (row, col) => game.board[row][col]);
  return html("li", {}, html("button", { "data-game": game.id }, board, html("span", {}, words)));
}

function rulesOf({ game, toggles }) {
  const { rules } = game;
  const aim = say("aim", goalValue(rules), statesOf(rules));
  return [
    rulePictures(game, toggles),
    html("p", {}, `${ruleText(rules)} ${aim} ${say("fewestMoves")}`),
    html("p", {}, say("algebra", statesOf(rules))),
  ];
}
