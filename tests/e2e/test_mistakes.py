"""The rule that picks a round's mistakes."""

from support.mistakes import Judged, Mistake, mistakes

BETTER = 99


def picked(chances_of_x, side, lost, played_best=()):
    """Move n is played in cell n, and the last one ends the round."""
    judged = [Judged(100 - chance if ply % 2 else chance, ply if ply in played_best else BETTER)
              for ply, chance in enumerate(chances_of_x)]
    return mistakes(range(len(judged)), judged, side, lost)


def plies(found):
    return [mistake.ply for mistake in found]


def test_each_side_gets_its_own_serious_drops():
    chances = [50, 45, 80, 40, 40]
    assert picked(chances, 0, False) == [Mistake(2, BETTER)]
    assert picked(chances, 1, False) == [Mistake(1, BETTER)]


def test_only_the_three_largest_are_named():
    assert plies(picked([90, 70, 90, 40, 90, 50, 90, 60, 90], 0, False)) == [2, 4, 6]


def test_the_turn_of_a_lost_round_displaces_a_larger_drop():
    chances = [90, 60, 90, 55, 90, 50, 50, 36, 36, 22, 22, 14, 14, 0]
    assert plies(picked(chances, 0, True)) == [2, 4, 12]


def test_a_slow_loss_still_has_a_move_to_point_to():
    assert plies(picked([26, 20, 20, 14, 14, 9, 9, 4, 4, 0], 0, True)) == [8]


def test_the_suggested_move_is_no_mistake():
    assert picked([80, 20, 20], 0, False, played_best=[0]) == []


def test_a_round_lost_from_the_start_has_no_better_move():
    assert picked([100] * 5, 1, True) == [Mistake(1, None)]


def test_a_side_that_never_moved_made_no_mistake():
    assert picked([50], 1, True) == []


def test_a_small_drop_counts_for_a_loser_who_had_little_left():
    chances = [40, 17, 17, 7, 7, 5]
    assert plies(picked(chances, 0, True)) == [0, 2]
    assert plies(picked(chances, 0, False)) == [0]
