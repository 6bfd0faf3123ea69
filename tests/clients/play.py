"""Plays a game and reads an error through a client generated from openapi/openapi.json."""

import sys

if __name__ == "__main__":
    from generated import Client
    from generated.api.daily import get_daily
    from generated.api.games import hint, new_game, press
    from generated.api.solver import solve
    from generated.models import Level, NewGame, Press, Problem, SolveRequest

    with Client(sys.argv[1]) as client:
        assert get_daily.sync(client=client, level=Level.EASY).rows == 3
        game = new_game.sync(client=client, body=NewGame(board=["110", "101", "011"]))
        assert game.board == [[1, 1, 0], [1, 0, 1], [0, 1, 1]]
        for cell in solve.sync(client=client, body=SolveRequest(board=game.board)).presses:
            body = Press(row=cell.row, col=cell.col, revision=game.revision)
            game = press.sync(game.id, client=client, body=body)
        error = hint.sync(game.id, client=client)
        assert isinstance(error, Problem)
        print("won" if game.at_minimum else "lost", error.code)
