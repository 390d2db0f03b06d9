"""The games themselves: pure and immutable, with no I/O, clock or Discord.

Deal number 1 of Elevens has one pair that adds up to 11. Taking it gives a new game, in which
the two emptied cells have been refilled from the talon:

>>> from bot.rules import deals, game, typed, variants
>>> dealt = game.Game.replay(variants.ELEVENS, deals.shuffled(1))
>>> print(*dealt.position.exposed)
J♦ 2♦ 9♥ J♣ 5♦ 7♥ 7♣ 5♥ K♦
>>> later = dealt.after(typed.read_move(dealt.position, "2d 9h"))
>>> print(*later.position.exposed)
J♦ K♣ 9♠ J♣ 5♦ 7♥ 7♣ 5♥ K♦
"""
