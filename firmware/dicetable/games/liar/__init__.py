"""Liar Dice: bid on everybody's hidden dice, or call the bidder a liar."""
