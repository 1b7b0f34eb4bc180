"""Perfect whist schedules: everyone partners everyone once, and opposes them twice.

One round gives all the others. People stand in a circle, and each later round is the first with the circle
turned. Of 4n people, the last stands in the centre. Of 4n + 1, one has no seat, and so sits out.
"""

from core.draw.individual.seats import Seats

# By the number of people, as `whist_search.py` finds them. The largest takes it half a minute.
FIRST_ROUNDS: dict[int, str] = {
    4: "0 3 1 2",
    5: "1 4 2 3",
    8: "0 4 1 6  2 3 5 7",
    9: "1 2 5 7  3 6 4 8",
    12: "0 1 5 9  2 10 3 8  4 6 7 11",
    13: "1 10 2 7  3 4 6 8  5 11 9 12",
    16: "0 6 9 14  2 13 4 12  1 3 5 8  7 15 10 11",
    17: "1 9 6 13  2 15 4 16  7 10 8 14  3 5 11 12",
    20: "0 10 1 4  3 15 17 18  6 14 7 12  5 9 16 19  2 8 11 13",
    21: "1 8 4 20  6 16 7 19  9 15 11 14  2 3 13 17  5 18 10 12",
    24: "0 11 5 22  3 8 15 17  1 14 4 18  2 9 7 10  6 21 19 23  12 13 16 20",
    25: "1 5 14 19  3 15 8 11  2 17 4 23  6 7 9 16  10 18 13 24  12 21 20 22",
    28: "0 6 2 11  4 16 13 26  3 25 10 17  14 15 18 21  1 20 12 22  5 27 19 23  7 9 8 24",
    29: "1 11 8 25  3 27 9 23  2 15 10 14  4 24 21 22  17 28 18 26  5 7 13 20  6 12 16 19",
    32: "0 12 4 30  11 28 20 21  15 19 16 31  6 14 24 26  5 8 10 17  1 22 7 25  3 23 9 18  2 27 13 29",
    33: "1 19 23 26  4 31 16 24  2 21 8 25  14 27 29 30  3 12 17 28  6 18 7 9  5 10 11 15  13 20 22 32",
}


def whist_schedule(people: int) -> list[Seats]:
    """Every round, for people numbered from 0."""
    first = list(map(int, FIRST_ROUNDS[people].split()))
    return [[turned(person, turn, people) for person in first] for turn in range(circle_of(people))]


def is_whole_schedule(people: int, rounds: int) -> bool:
    """Or several, one after another."""
    return people in FIRST_ROUNDS and rounds % circle_of(people) == 0


def circle_of(people: int) -> int:
    return people if people % 2 else people - 1


def turned(person: int, turn: int, people: int) -> int:
    """Who takes this person's seat, so many rounds on."""
    circle = circle_of(people)
    if person == circle:
        return person
    if people == 9:
        # No circle of nine will do. They stand three by three, and rows and columns turn separately.
        return (person // 3 + turn // 3) % 3 * 3 + (person + turn) % 3
    return (person + turn) % circle
