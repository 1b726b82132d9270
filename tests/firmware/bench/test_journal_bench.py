from dicetable.bench.journal import measure


def test_the_benchmark_stores_the_nights_it_claims_and_times_each_target():
    figures = list(measure(quick=True))
    assert figures[0].name == "journal of 20 nights, 1,200 moves"
    assert [figure.limit for figure in figures if figure.limit] == [1.5, 1.5, 1.5, 1000]
