from tests.processes.games.races import race_spares_and_rows


def test_a_spare_and_a_row_that_race_have_one_order(server):
    race_spares_and_rows(server)
