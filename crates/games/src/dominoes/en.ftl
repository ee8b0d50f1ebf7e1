### Dominoes.
### $name is a player's name, such as Éléonore
### $tile is a tile, such as 4:6
### $tiles is a list of tiles, such as 4:6
### $pips is the value of one half, up to 6
### $count is a count of tiles, up to 28
### $own is the winner's pips, up to 99
### $other is the other player's, up to 168
### $won is the score that has won a match, up to 667
### $lost is the other player's, up to 499
### $points is a count of pips or points, up to 667
### $target is the score that wins a match, up to 500
### $totals is both names and scores, such as Zoé

## Its name, its questions and their answers. Up to 15 letters.

dominoes-title = Dominoes
dominoes-mode = Which game?
dominoes-mode-block = Block, for two
dominoes-mode-draw = Draw, for two
dominoes-mode-solo = Solo
dominoes-level = Level
dominoes-level-easy = Easy
dominoes-level-medium = Medium
dominoes-level-hard = Hard
dominoes-target = How long?
dominoes-target-0 = One hand
dominoes-target-100 = Match to 100

## A whole line of the LCD. Up to 16 letters.

# Beside the two open ends. Up to 11 letters.
dominoes-which-end = Which end?
dominoes-keys-ends = 4:left   6:right
# After any other key. Up to 11 letters.
dominoes-pick-an-end = Key 4 or 6
dominoes-keys-draw = No fit    5:draw
dominoes-keys-pass = No fit    5:pass
dominoes-hint = Try { $tile } on { $pips }
dominoes-try = Try { $tile }
dominoes-open = Open with { $tile }
# Above the tiles that were left in a hand.
dominoes-kept = { $name } had:
# The winner's score, beside the offer of a rematch. Up to 7 letters.
dominoes-summary = { $points } pts
dominoes-own-count = To lay: { $count }
dominoes-other-count = Other hand: { $count }
dominoes-stock-count = To draw: { $count }

## Under a player's name: the last move, or how the game ended. Up to 16 letters.

dominoes-laid = laid { $tile }
dominoes-drew = drew a tile
dominoes-passed = passed
dominoes-all-laid = All tiles laid
dominoes-blocked = Blocked: { $own }-{ $other }
dominoes-match-won = { $won } to { $lost }
# Up to 13 letters.
dominoes-tiles-left = Unlaid: { $count }

## Shown on the LCD a page at a time. A page holds a line of 16 letters and one of 13, so keep
## each sentence, and each line that you write, that short.

dominoes-rule-lay-all = Lay all your tiles to win.
dominoes-rule-open-end = Each must match the open end.
dominoes-rule-double = A double may be put inside.
dominoes-rule-winnable = Every deal can be won.
dominoes-rule-lead = The highest double opens. If none, the biggest tile.
dominoes-rule-either-end = Match a tile to either end.
dominoes-rule-pass = If none fits, you pass.
dominoes-rule-draw = If none fits, you draw.
dominoes-rule-goal = First with no tiles wins.
dominoes-rule-blocked = All stuck: fewer dots win.
dominoes-rule-points = You score the rival's dots. Your own dots come off.
dominoes-rule-target = First to { $target } wins.
dominoes-rule-strict = No tile is turned round. Name it as it must lie.
dominoes-help =
    4,6: pick a tile
    5: lay it
    + marks a tile that fits.
    B: see the chain
dominoes-solo-lights-help =
    Below: your pick
    Top: open end
dominoes-lights-help =
    Below: last tile
    Top: the ends

## In a terminal.

dominoes-how = Give a tile, such as 4:6.
dominoes-chain = Chain: { $tiles }
dominoes-empty = (empty)
dominoes-hand = Your hand: { $tiles }
dominoes-holds = Tiles held by { $name }: { $count }
# Above a hand, on the page in a browser.
dominoes-chart = { $count ->
    [one] { $name }: { $count } tile
   *[other] { $name }: { $count } tiles
}
dominoes-stock = Left to draw: { $count }
dominoes-left-with = { $name } was left with { $tiles } (pips: { $points }).
dominoes-hand-won = { $name } wins the hand, and scores { $points }.
dominoes-hand-tied = The hand is tied.
dominoes-totals = Match to { $target }: { $totals }
dominoes-which = Which end?
dominoes-left = left
dominoes-right = right

## Why a move is refused, on the LCD. Up to 11 letters.

dominoes-bad-pips = 0 to 6 pips
dominoes-duplicate = Laid
dominoes-not-in-hand = Not yours
dominoes-not-double = No double
dominoes-no-match = No match
dominoes-must-lead = Not highest
dominoes-can-play = A tile fits
dominoes-must-draw = Draw first
dominoes-no-stock = No stock

## The same in whole sentences, for a terminal.

dominoes-bad-pips-why = Each half has 0 to 6 pips.
dominoes-duplicate-why = That tile is already in the chain.
dominoes-not-in-hand-why = That tile is not in your hand.
dominoes-not-double-why = Only a double can be inserted.
dominoes-no-match-why = That tile does not match there.
dominoes-must-lead-why = Open with your highest double, or else your heaviest tile.
dominoes-can-play-why = You have a tile that fits.
dominoes-must-draw-why = Draw before you pass.
dominoes-no-stock-why = There is no tile to draw.

## On the page in a browser.

dominoes-score = { $won } of { $target } points
dominoes-draw = Draw a tile
dominoes-pass = Pass
dominoes-lay-on = Lay { $tile } on the { $pips }
