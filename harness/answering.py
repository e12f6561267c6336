"""Games by players who slip at the keys, never look for a mend, and only answer what is asked."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from crib_board.game.position import Phase
from crib_board.panel.widgets import Question
from harness.games import RANKS, TrueGame
from harness.players import expect
from harness.slips import GAMES, Pad

SLIPS = ("card not keyed", "starter not keyed", "card keyed twice", "wrong card", "missed go")
SLIPS_A_DEAL = 0.7
JUST_KEYED = "The one just keyed"


@dataclass
class Tally:
    """For each kind of slip: the presses of each mend, and how many went some other way."""

    presses: dict = field(default_factory=lambda: defaultdict(list))
    unrevealed: Counter = field(default_factory=Counter)
    harmless: Counter = field(default_factory=Counter)
    failed: list = field(default_factory=list)


def standing(game):
    """What the players can check against the real cards and their own reckoning."""
    position, deal = game.position, game.position.deal
    hands = [sorted(map(str, deal.hand(seat + 1))) for seat in range(position.rules.players)]
    cards = deal.starter, hands, sorted(map(str, deal.crib)), deal.pile
    return position.scores, deal.number, cards, len(deal.shows)


def deals_of(true, gos):
    """The words of each deal, with the board as it stands before them if they are keyed rightly."""
    board, deals = Pad(true.headers), []
    for word in true.keyed(gos=gos):
        if word in RANKS and board.panel.game.position.deal.phase in (Phase.STARTER, Phase.DONE):
            deals.append((board.panel, []))
        deals[-1][1].append(word)
        board.press(word)
        expect(not isinstance(board.panel.mode, Question), f"game {true.seed}: {board.text}")
    return deals


def places_for(slip, words):
    cards = [at for at, word in enumerate(words) if word in RANKS]
    if slip == "missed go":
        return [at for at, word in enumerate(words) if word == "go"]
    return {"starter not keyed": cards[:1], "card not keyed": cards[1:]}.get(slip, cards)


def play_deal(start, words, slip, at, chance, tally, seed):
    """Key a deal with one slip, and answer the first question that it leads to."""
    pad, truth = Pad(), Pad()
    pad.panel = truth.panel = start
    wrong = chance.choice(RANKS.replace(words[at], ""))
    keyed = {"card keyed twice": f"{words[at]} {words[at]}", "wrong card": wrong}.get(slip, "")
    for index, word in enumerate(words):
        if word == "count" and pad.panel.game.position.winner:
            truth.press(" ".join(words[index:]))
            break  # Players who have been told who won count no more hands.
        if index == at:
            at_the_slip = truth.panel.game.position
        truth.press(word)
        for key in (keyed if index == at else word).split():
            pad.press(key)
            if isinstance(pad.panel.mode, Question):
                before = pad.presses
                answer(pad, slip, words[: index + 1], at, at_the_slip, wrong.replace("T", "10"))
                if not pad.panel.mode and standing(pad.panel.game) == standing(truth.panel.game):
                    tally.presses[slip].append(pad.presses - before)
                else:
                    tally.failed.append((seed, slip, at, " ".join(words[: index + 1]), pad.text))
                return
            if pad.refusal and not truth.refusal:
                tally.failed.append((seed, slip, at, " ".join(words[: index + 1]), pad.refusal))
                return
    is_right = pad.scores == truth.scores
    (tally.harmless if is_right else tally.unrevealed)[slip] += 1


def answer(pad, slip, words, at, position, wrong):
    """They know what they did, and pick the first label that says so."""
    card, deal = words[at].replace("T", "10"), position.deal
    if slip == "card keyed twice":
        cards = [word.replace("T", "10") for word in words[1:at] if word in RANKS]
        where = f"after {' '.join(cards[-2:])}" if cards else "at the start"
        pad.pick({f"{card} was keyed twice", f"{card} twice, {where}"}.__contains__)
    elif slip == "missed go":
        pad.pick(lambda label: label.endswith(f"said go at {deal.count}"))
    elif slip == "wrong card":
        if pad.pick("A wrong card".__eq__) and pad.press(card).panel.mode:
            cards = [word.replace("T", "10") for word in words[1:at] if word in RANKS]
            ending = f"{wrong}, after {' '.join(cards[-2:])}" if cards else wrong
            labels = [answer.label for answer in pad.prompt.answers]
            if at == len(words) - 1 and JUST_KEYED in labels:
                pad.pick(JUST_KEYED.__eq__)
                return
            pad.pick(
                lambda label: label.endswith(f": {ending}") and ("Starter" in label) == (at == 0)
            )
    elif pad.prompt.takes == "card" or pad.pick("A card was not keyed".__eq__):
        pad.press(card)
        if pad.panel.mode:
            earlier = [word.replace("T", "10") for word in words[1:at] if word in (*RANKS, "go")]
            pad.pick(lambda label: is_the_place(label, earlier if at else None))


def is_the_place(label, earlier):
    if not earlier:
        return label == ("It was the starter" if earlier is None else "It was the lead")
    return label == f"After {' '.join(earlier[-4:])}"


def trial(seeds):
    """Every game is first keyed rightly, which must bring no question."""
    tally = Tally()
    for seed in seeds:
        chance, true = random.Random(seed), TrueGame(seed, **GAMES[seed % len(GAMES)])
        for start, words in deals_of(true, chance.choice(("fewest", "every", "spoken"))):
            slip = chance.choice(SLIPS)
            if chance.random() < SLIPS_A_DEAL and (places := places_for(slip, words)):
                play_deal(start, words, slip, chance.choice(places), chance, tally, seed)
    return tally
