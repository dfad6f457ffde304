"""What the window adds to every order, whoever gives it. A script gets none of this."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Habits:
    """The session asks these as it carries out an order, since the answers are the window's and not the game's."""

    # Whether a creature that comes into view takes the lowest number of its kind that the players have not seen.
    numbers_as_met: Callable[[], bool] = lambda: False
    # Whether the crowd of the token with this id takes its turns one by one, and not as one.
    goes_singly: Callable[[int], bool] = lambda _token: True
