import pytest

from dicetable.model.errors import RefusedError
from dicetable.model.view import Balance, Plan
from dicetable.scoring.cash_out import cash_out, preview_cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.new_game import last_plan, start_game
from dicetable.scoring.undo import undo
from support.nights import check_balance, chips, lcr, payments, type_move, types


def out(keeper):
    return [keeper.view.seats[seat].name for seat in sorted(keeper.view.game.board.out)]


def balance(archive, name):
    return next(one.balance for one in archive.tally().players if one.name == name)


def test_the_preview_says_what_leaving_does_to_the_game(keeper):
    start_game(keeper, lcr(stake=10, currency="GBP"))
    type_move(keeper, "CCC")
    preview = preview_cash_out(keeper, "Bob")
    assert (preview.chips_to_pot, preview.forfeit, preview.winners) == (3, 30, ("Cy",))
    assert preview.consequences == (
        "Bob leaves this game of LCR.",
        "The pot takes their 3 chips.",
        "They lose the £0.30 they put in.",
        "That ends the game: Cy will win.",
    )
    assert cash_out(keeper, "Bob") == preview
    between_games = preview_cash_out(keeper, "Ann")
    assert (between_games.leaves_game, between_games.consequences) == (False, ())


def test_a_leaver_is_off_every_set_up_list_until_the_next_night(keeper):
    start_game(keeper, lcr("Ann Bob Cy Di"))
    type_move(keeper, "cash out Bob")
    assert keeper.view.plan.players == last_plan(keeper, "lcr").players == ("Ann", "Cy", "Di")
    type_move(keeper, "end")
    assert keeper.view.plan.players == ("Ann", "Bob", "Cy", "Di")


def test_undoing_a_cash_out_says_whom_to_pay_back(keeper):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "cash out Ann")
    change = undo(keeper)
    assert payments(change.payments) == [("Cy", "Ann", 30)]
    assert change.text == "Undone: Ann cashing out. Cy hands Ann 0.30 back."


def test_undoing_a_cash_out_puts_a_share_of_carried_cash_back_in_the_pot(keeper):
    start_game(keeper, lcr(stake=25, coins=True, rules=("two-pot",)))
    taken = types(keeper, "CCC", "CCC", "cash out Ann").payments
    assert payments(taken) == [("The pot", "Ann", 25)]
    change = undo(keeper)
    assert payments(change.payments) == [("Ann", "The pot", 25)]
    assert change.notes == ("Ann puts 0.25 back in the pot.",)


def test_a_correction_that_reopens_a_hand_leaves_a_leaver_out_and_settled(keeper, restart, archive):
    start_game(keeper, lcr("Ann Bob Cy Di", stake=10))
    misread = types(keeper, "CCC", "CCC", "CCC")
    type_move(keeper, "cash out Ann")
    change = correct(keeper, misread.id, ("C", "C", "dot"))
    assert change.notes == ("Ann stays out.", "The game is not over after all.")
    keeper = restart()
    assert (out(keeper), balance(archive, "Ann")) == (["Ann"], 0)
    types(keeper, "L . .", "C", "C")
    assert (keeper.view.published()["winners"], balance(archive, "Ann")) == (["Di"], 0)


def test_a_leaver_stays_out_when_their_leaving_was_struck_off(keeper):
    start_game(keeper, lcr("Ann Bob Cy Di"))
    misread = types(keeper, "CCC", "CCC", "CC.")
    type_move(keeper, "cash out Ann")
    correct(keeper, misread.id, ("C",) * 3)
    correct(keeper, misread.id, ("C", "dot", "dot"))
    assert out(keeper) == ["Ann"]
    undo(keeper)
    assert keeper.view.published()["winners"] == ["Di"]


def test_somebody_knocked_out_who_cashed_out_is_not_brought_back(keeper):
    rules = ("elimination", "showdown")
    start_game(keeper, Plan("poker", ("Ann", "Bob", "Cy", "Di"), rules=rules, first="Ann"))
    misread = types(keeper, "A A A A K", "A A A K Q", "A A K Q J", "9 9 J Q K")
    type_move(keeper, "cash out Di")
    correct(keeper, misread.id, ("9", "9", "9", "Q", "K"))
    assert out(keeper) == ["Cy", "Di"]


def test_a_leavers_misread_chip_comes_out_of_the_pot(keeper):
    start_game(keeper, lcr("Ann Bob Cy Di"))
    misread = type_move(keeper, "...")
    types(keeper, "...", "...", "...", "...", "cash out Ann")
    correct(keeper, misread.id, ("L", "dot", "dot"))
    assert (chips(keeper), out(keeper)) == ((0, 4, 3, 3, 2), ["Ann"])


def test_a_correction_says_when_a_leaver_owes_after_all(keeper, archive):
    rules = ("rounds=1", "showdown")
    start_game(keeper, Plan("poker", ("Ann", "Bob"), None, rules, "Ann", 100, currency="GBP"))
    misread = type_move(keeper, "9 9 J Q A")
    types(keeper, "K K J Q A", "cash out Bob")
    change = correct(keeper, misread.id, ("9", "9", "9", "Q", "A"))
    assert change.balances == (Balance("Bob", -200),)
    assert change.notes == ("Ann wins, not Bob.", "Bob has cashed out, but now owes £2.00.")
    assert payments(archive.tally().payments) == [("Bob", "Ann", 200)]


def test_a_leaver_deals_with_the_banker_alone(keeper, archive):
    start_game(keeper, lcr("Ann Bob Cy Di", stake=10))
    types(keeper, "CCC", "CCC", "CCC", "banker Cy")
    assert payments(cash_out(keeper, "Di").payments) == [("Cy", "Di", 90)]
    type_move(keeper, "again")
    assert payments(cash_out(keeper, "Ann").payments) == [("Ann", "Cy", 60)]
    assert balance(archive, "Ann") == 0
    check_balance(archive.tally())


def test_a_banker_who_cashes_out_is_the_banker_no_more(keeper, restart, archive):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "banker Ann", "cash out Ann")
    assert (keeper.view.banker, payments(archive.tally().payments)) == (None, [("Bob", "Cy", 30)])
    with pytest.raises(RefusedError, match="cashed out"):
        type_move(keeper, "banker Ann")
    type_move(keeper, "end")
    assert (restart().view.banker, archive.tally().banker) == (None, None)
