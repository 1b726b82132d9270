"""Poker Dice: up to three throws of five dice, and the best hand takes the round."""
