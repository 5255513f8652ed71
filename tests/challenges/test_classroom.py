from tests.challenges.classroom import hold_lesson


def test_sixty_pupils_behind_one_address_are_not_refused(own_server):
    hold_lesson(own_server(MASTERMIND_RATE_LIMITS="on"))
