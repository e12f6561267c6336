"""The camera's questions. Each answer is one of its stories, or a card that none of them has."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from crib_board.camera.reasoning.verdict import Account, Choice, Doubt
from crib_board.camera.tuning import SURE
from crib_board.events import KeyPressed
from crib_board.game.awaiting import DealerDue, HandDue
from crib_board.game.inputs import Call, Claim, Dealer, Input
from crib_board.game.mends.counts import claims_in_doubt, counts_due
from crib_board.game.mends.retelling import Entry, Role
from crib_board.game.position import Position
from crib_board.game.prompts.phrases import recorded
from crib_board.game.prompts.prompt import Answer, Prompt
from crib_board.keys import RANK_KEYS, Key
from crib_board.panel.state import Action, Panel
from crib_board.panel.widgets import Question
from crib_board.rules import Card, Kind
from crib_board.rules.cards import labels

WHICH_CARD = recorded("Which card was that?")
WHICH_FIRST = recorded("Which came first?")
WHOSE = recorded("Whose card was that?")
MISDEAL = recorded("Was that a misdeal?")
WHO_DEALT = recorded("Who was the dealer?")
TAKEN_BACK = recorded("Was a card taken back?")
WHICH_CRIB = recorded("What was in the crib?")
FLUSH_OR_NOBS = recorded("Any flush or nobs?")


@dataclass(frozen=True, slots=True)
class CameraQuestion(Question):
    """It stays until it is answered, or until the cards come to settle it."""

    doubt: Doubt | None = None
    topic: tuple[str, int] = ("", 0)
    """Its words, and how many cards come before the one that it is about."""
    wants_a_card: bool = False
    """Whether the table has said that it was none of the cards offered."""

    def on_key(self, panel: Panel, press: KeyPressed) -> Panel | None:
        if press.key is Key.UNDO:
            return self.press(panel, Key.GO)
        if press.key and press.key.rank:  # Any other card would leave this one in doubt.
            return self.press(panel, press.key) or panel.nudging("Pick from the list")
        return self.press(panel, press.key) if press.key else panel


def closed(panel: Panel) -> Panel:
    return panel.back() if isinstance(panel.mode, CameraQuestion) else panel


def _opened(panel: Panel, question: CameraQuestion) -> Panel:
    """The same question with fresher answers is not announced again."""
    old = panel.mode
    if isinstance(old, CameraQuestion) and old.topic == question.topic:
        return panel.swap(replace(question, build=old.build))
    return replace(panel.home(), note="", message=None).open(question)


def ask_about_cards(panel: Panel, doubt: Doubt, wants_a_card: bool = False) -> Panel:
    old = panel.mode
    if isinstance(old, CameraQuestion) and old.doubt:
        if old.doubt is doubt and not wants_a_card:
            return panel
        wants_a_card = wants_a_card or (old.wants_a_card and old.doubt.earlier == doubt.earlier)
    prompt = _about_cards(panel, doubt, wants_a_card)
    on_card = partial(_key_in, doubt) if prompt.takes else None
    question = CameraQuestion(
        partial(_prompt),
        on_card=on_card,
        doubt=doubt,
        topic=(prompt.title, len(doubt.earlier)),
        wants_a_card=wants_a_card,
    )
    return _opened(panel, question)


def ask_about_suits(panel: Panel) -> Panel:
    return _opened(panel, CameraQuestion(partial(about_suits), topic=(FLUSH_OR_NOBS, 0)))


def _prompt(panel: Panel) -> Prompt:
    question = next(mode for mode in panel.modes if isinstance(mode, CameraQuestion))
    assert question.doubt
    return _about_cards(panel, question.doubt, question.wants_a_card)


def _about_cards(panel: Panel, doubt: Doubt, wants_a_card: bool) -> Prompt:
    assert panel.follower
    position, given = panel.game.position, panel.follower.given
    choices = [] if wants_a_card else doubt.choices()

    def answer(choice: Choice, key: Key, label: str = "") -> Answer:
        action = partial(_choose, doubt, choice.account, choice.card)
        return Answer(label or _label(choice, choices, position), action, (key,))

    redealt = [choice for choice in choices if choice.account.story.is_dealt_again]
    played_on = [choice for choice in choices if not choice.account.story.is_dealt_again]
    if redealt and played_on and given:
        yes = answer(redealt[0], Key.ACE, "Yes: deal again")
        no = Answer("No: play on", partial(_play_on, doubt, played_on[0]), (Key.TWO,))
        return Prompt(MISDEAL, [yes, no, _nothing(doubt)])
    if len({choice.card.rank for choice in choices}) < len(choices):
        # A card's own key would not tell these apart, so they are numbered.
        listed = [*map(answer, choices[:4], RANK_KEYS)]
        another = partial(ask_about_cards, doubt=doubt, wants_a_card=True)
        more = Answer("Another card", another, (RANK_KEYS[len(listed)],))
        whose = WHO_DEALT if choices[0].role is Role.STARTER else WHOSE
        is_one_card = len({choice.card for choice in choices}) == 1
        return Prompt(whose if is_one_card else WHICH_FIRST, [*listed, more, _nothing(doubt)])
    listed = [answer(choice, RANK_KEYS[choice.card.rank - 1]) for choice in choices[:3]]
    title, short = _words_for(doubt, given, len(listed) > 1)
    long = "Key it, or move it for another look." if title in (WHICH_CARD, WHICH_CRIB) else ""
    rows = [(short,)] if short else []
    return Prompt(title, [*listed, _nothing(doubt)], long, short, rows=rows, takes="card")


def _label(choice: Choice, choices: list[Choice], position: Position) -> str:
    name = choice.card.label
    if choice.role is Role.STARTER:
        is_dealer_sure = all(other.seat == choice.seat for other in choices)
        return name if is_dealer_sure else f"{position.name(choice.seat)} dealt, cut {name}"
    if choice.role is Role.SHOWN and any(other.role is Role.PLAY for other in choices):
        name = f"unplayed {name}"
    return position.whose(choice.seat, name) if choice.seat else f"{name} in the crib"


def _words_for(doubt: Doubt, given: list[Entry], has_several: bool) -> tuple[str, str]:
    """A question that a card answers, and what the OLED says for it."""
    entry, pegged = doubt.options[0].entry, given[len(doubt.earlier) :]
    is_crib = all(slot.entry.role is Role.CRIB for slot in doubt.options)
    if has_several and all(slot.entry.card for slot in doubt.options) and not is_crib:
        is_swap = pegged and doubt.may_lack(pegged[0])
        return (TAKEN_BACK, "Which one stays?") if is_swap else (WHICH_FIRST, "")
    if entry.role is Role.STARTER:
        return WHICH_CARD, "The starter?"
    before = [old.card for old in doubt.earlier if old.card and old.deal == entry.deal]
    if entry.role is not Role.CRIB:
        return WHICH_CARD, f"What came after {before[-1].label}?"
    crib = [old.card for old in doubt.earlier if old.card and old[:2] == entry[:2]]
    return WHICH_CRIB, f"Crib {labels(crib)} and?" if crib else "The crib?"


def _nothing(doubt: Doubt) -> Answer:
    if doubt.is_of_a_past_deal:
        what = "crib" if doubt.options[0].entry.role is Role.CRIB else "deal"
        return Answer(f"Skip that {what}", partial(give_up, doubt), (Key.GO,))
    label = "Not the crib" if doubt.options[0].entry.role is Role.CRIB else "Not played"
    label = "None was missed" if doubt.after_a_missed_card else label
    return Answer(label, partial(_dismiss, doubt), (Key.GO,))


def _answered(panel: Panel, inputs: Iterable[Input]) -> Panel:
    panel = panel.home()
    for given in inputs:
        panel = panel.give(given)
    return replace(panel, camera_moves=panel.camera_moves._replace(changed_at=panel.now))


def _choose(doubt: Doubt, account: Account, card: Card, panel: Panel) -> Panel:
    assert panel.follower
    follower = panel.follower
    slot = account.slots[len(doubt.earlier)]
    seen = Card(card.rank, card.suit or slot.reading.suit(SURE))
    is_twice = any(entry.card == seen for entry in doubt.earlier)
    entries = [*doubt.earlier, slot.entry._replace(card=card if is_twice else seen)]
    panel = _answered(panel, follower.inputs_to(entries, account.story, must_finish=True))
    told = follower.told(panel.game, account, len(entries))
    return replace(panel, follower=told.learning(slot, card))


def _play_on(doubt: Doubt, choice: Choice, panel: Panel) -> Panel:
    panel = _choose(doubt, choice.account, choice.card, panel)
    assert panel.follower
    return replace(panel, follower=panel.follower.playing_on())


def _key_in(doubt: Doubt, panel: Panel, card: Card) -> Panel:
    assert panel.follower
    return _choose(doubt, panel.follower.account_with(doubt, card), card, panel)


def _dismiss(doubt: Doubt, panel: Panel) -> Panel:
    assert panel.follower
    return replace(panel.home(), follower=panel.follower.dismissing(doubt))


def is_pegged_by_hand(doubt: Doubt, panel: Panel) -> bool:
    """Whether it is only about a crib that the table has dealt with itself."""
    due = panel.game.awaited
    return doubt.is_of_a_past_deal and isinstance(due, HandDue) and due.is_doubted


def give_up(doubt: Doubt, panel: Panel) -> Panel:
    """Leave the rest of the doubtful deal unscored, and follow the next."""
    assert panel.follower
    follower = panel.follower
    sure = len(follower.given) <= len(doubt.earlier)
    panel = _answered(panel, counts_due(panel.game) if sure else ())
    due, deal = panel.game.awaited, panel.game.position.deal
    if isinstance(due, DealerDue):
        panel = panel.give(Dealer(doubt.accounts[0].entries[0].seat))
    if not panel.game.position.winner:
        is_crib = isinstance(due, HandDue) and due.is_crib and not deal.crib
        panel = panel.give(Call.SKIP_CRIB if is_crib else Call.NEXT_DEAL)
    return replace(panel, follower=follower.told(panel.game), note="Last deal unfinished")


def about_suits(panel: Panel) -> Prompt:
    position = panel.game.position
    show = position.deal.shows[-1]
    made = (Call.FLUSH,) * show.claims.flushes + (Call.NOBS,) * show.claims.nobs
    is_flush = show.breakdown.points_for(Kind.FLUSH)
    names = {Call.FLUSH: "The starter too" if is_flush else "All one suit", Call.NOBS: "His nobs"}

    def claiming(*calls: Call) -> Action:
        def claim(panel: Panel) -> Panel:
            assert panel.follower
            follower = panel.follower
            panel = _answered(panel, [Claim(len(position.deal.shows), calls)] if calls else [])
            moves = panel.camera_moves._replace(is_count_unchecked=bool(calls))
            return replace(panel, follower=follower.told(panel.game), camera_moves=moves)

        return claim

    calls = claims_in_doubt(panel.game)
    answers = [Answer(names[call], claiming(*made, call), (Key[call.name],)) for call in calls]
    short = f"{position.whose(show.seat, 'crib' if show.is_crib else 'hand')} has?"
    return Prompt(FLUSH_OR_NOBS, [*answers, Answer("No more", claiming(), (Key.GO,))], short=short)
