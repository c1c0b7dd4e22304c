from games.engine import FairDice, commitment_to

SECRET = bytes(range(32))


def test_the_published_vectors():
    dice = FairDice(SECRET, ["aa" * 16, "", "bb" * 16])
    assert commitment_to(SECRET).startswith("630d")
    assert dice.mix.startswith("e407912880fb95a3")
    assert dice.first_seat() == 2
    assert dice.roll(0, 0, 0, 6) == (6, 4, 4, 6, 6, 2)
    assert dice.roll(0, 0, 1, 6) == (5, 5, 4, 2, 1, 6)
    assert dice.roll(2, 13, 0, 6) == (3, 2, 1, 2, 4, 1)
