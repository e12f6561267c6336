"""The numbers that tracking and reasoning go by. Lengths are in a usual index's heights."""

SURE = 0.9
"""The chance from which a rank or a suit is taken as read."""


class Tracking:
    DIFFERENT = 13  # Grey levels between frames that are a change, and not a webcam's noise.
    REST_SECONDS = 0.18  # A card that is flashed or carried is never still for so long.
    BLANK_SECONDS = 0.6  # A patch with no index waits longer, since a hand may be hiding that.
    FLICKER_SECONDS = 1.0  # A thing that is lost for less than this never left.
    COVERED_SECONDS = 8.0  # A patch that shows again within this time was only covered.
    LOOKS = 4  # How often a doubtful corner is read while nothing moves.
    FOCUS_SECONDS = 8.0  # A corner is read again as its age doubles, while a lens may be focusing.
    STALE_SECONDS = 2.5  # While anything moves, each corner is read again this often.
    UNTOUCHED = 0.25  # A corner that nobody has touched seems to shift and turn by less.
    SAME_PLACE = 0.4  # Two readings of one corner lie within this.
    NUDGED = 1.0  # A corner that moves by less than this still belongs to the same thing.
    ON_A_CARD = 3.6  # From a card's middle to its corners.
    CARD = 9.0  # The longest diagonal of any card.
    SHARPER = 1.25  # A corner that gets this much sharper or softer has changed its focus.
    FLUKE = 0.02  # The chance that one corner is misread, however sure the reader is.
    SECOND_CORNER = 0.7  # A second corner's weight as a witness: it shares the print and light.
    WAVERING = 0.06  # The chance from which the reader takes a second answer seriously.
    LEGIBLE = 0.25  # The reader's chance from which a corner is worth following.
    WHITE = 0.83  # Paper is this share as bright as the cards that were read. Skin is darker.
    FACES = 0.02, 0.15, 0.7  # The chance that a blank patch is a card, by its thirds of white.
    BLANK_AREA = 4.0, 45.0  # The least and most of a card that shows. An overlap leaves a strip.
    ARM = 4.5  # Movement this far from a card's middle was the arm that brought it.
    ARM_SECONDS = 0.45  # How long before a card rests that arm is looked for.
    LEAN_SHARE = 0.35  # When this much of the picture moves, somebody is leaning over the table.
    LEAN_SECONDS = 6.0  # The longest between leaning over and sitting back.
    DIAGONAL = 4.6  # From one index of a card to the other. This sets the unit for any deck.
    DIAGONAL_ANGLE = 0.68  # Radians from a card's side to the line between its two indices.
    DIAGONAL_NOISE = 0.045  # The spread of the logarithm of that line's length, at one place.
    SIZE_NOISE = 0.085  # The same for an index's height, which a queen's tail adds to.
    HELD = 0.33, 0.15  # The mean and spread by which that is greater for a card in a hand.
    HELD_SECONDS = 10.0  # No hand keeps still for so long.
    SHOWN_SECONDS = 0.3  # How long a card must be held up to a camera that faces the players.
    LEAST_SHOWN = 1 / 20  # The least share of that picture's height for an index that is held up.
    AFAR = 0.55  # A card this much smaller than those held up lately is in somebody's hand.
    REPORT_SECONDS = 0.19  # Between reports, which are also the clock that reasoning goes by.
    REPORTS_FOR = 8.0  # Seconds for which reports go on after the last change.


class Cost:
    """How unlikely each happening is, as minus the natural logarithm of its odds."""

    MARGIN = 4.0  # A story that trails the best by less than this must agree to a peg.
    WORTH_ASKING = 2.0  # A story that alone says that a card came must trail by less, to be asked.
    UNOPPOSED = 3.0  # A story that denies a card which the table saw pegged trails by this more.
    FAR_BEHIND = 5.5  # A story that trails by more is dropped, if a better has the same prospects.
    HOPELESS = 11.5  # Any story that trails by more is dropped.

    # A thing that is no card of the deal.
    STRAY = 9.0  # A plain card lies on the table and is not played.
    STRAY_AMONG_PLAYED = 4.5  # Added to that, if it is left lying on the played cards.
    STRAY_DOUBT = 1.4  # Below that, the weight of the reader's doubt that it is a card at all.
    BURIED = 7.5  # A card is taken back in the same movement that lays the next.
    SWAPPED = 5.0  # A card is taken back just before the next is laid.
    TAKEN_BACK = 2.5  # A card is taken back well before the next is laid.
    FANNED = 2.0  # A card shows in a fan, as somebody's hand does.
    FLASHED = 1.0  # A card shows for a moment.

    # A new card of the deal.
    VANISHED = 3.0  # A played card goes out of sight by itself, before the next.
    HALF_HIDDEN = 1.5  # A card that has just been played shows only one doubtful corner.
    PLAYED_IN_A_FAN = 3.0  # For each other new card that comes beside a played one, at once.
    WRONG_PLACE = 7.0  # A card is laid among another player's.
    WRONG_HOME = 4.0  # A deal opens where another player's cards lay in the last.
    WRONG_ZONE = 9.0  # A card is laid in another player's zone.
    WRONG_ARM = 6.0  # A card comes to a common pile from another player's side.
    FAR_FROM_OWN = 4.5  # A card is laid far from its player's others.
    BY_THE_STARTER = 4.5  # A card is laid nearer to the starter than to its player's others.
    OUT_OF_ROW = 3.5  # A card that was laid out of sight doubles back along its player's row.
    UNDER_AN_EARLIER = 3.5  # Of two that were laid out of sight, the later is partly covered.
    COMMON_PILE = 0.7  # For each card, the players share one pile.
    FIRST_ON_A_PILE = 2.7  # A player's first card is laid on another's.
    WRONG_SEAT_ONE = 12.0  # Seat 1 is not the lowest in the picture, which by definition it is.
    GO = 0.7  # A card fits the count, but the player before could not play.
    BLIND_GO = 1.2  # When nothing shows whose card it is, this is added to the odds against a go.
    UNKEYED_GO = 5.0  # A go is not keyed, though the camera faces the players and cannot see it.
    RENEGE = 4.5  # A player said go while holding a card that fitted.
    AFTER_A_SWEEP = 7.0  # The play goes on after every card has gone, the starter too.
    CARD_GONE = 4.0  # A count goes on after its one card has gone, or a hand after those shown.
    PILE_GONE = 5.5  # A count goes on after all its cards have gone.
    SLOW_LEAD = 6.0  # The lead comes long after an illegible starter, which may be clutter.
    KEYED_UNSEEN = 2.0  # Another card shows before the one that was just keyed.
    CRIB_APART = 4.0  # A crib card lies away from the others, or without the starter.
    CRIB_AT_ONCE = 4.0  # The crib shows in the same movement as the last card of the play.
    CRIB_IN_A_HAND = 1.5  # For each card of the play that is laid out with a crib card.
    CRIB_COMPLETE = -3.0  # A card completes the crib.

    # A card that was never seen.
    MISSED = 9.0  # A card is laid unseen while the camera watches.
    MISSED_IN_A_GAP = 6.0  # A card that was laid out of the camera's sight does not show after.
    MISSED_AND_HIDDEN = 2.0  # Such a card may since have been covered or turned down.
    HIDDEN_TOO = 0.5  # So may another.

    # A card of the deal that shows again.
    UNMOVED = -4.0  # A card shows just where it was, or just after its key.
    NUDGED = -2.0  # A card shows close to where it was.
    SHOWN_AGAIN = -1.5  # A card of the play shows somewhere else, in the show.
    MOVED_IN_PLAY = 3.0  # A card shows somewhere else, during the play.
    IN_TWO_PLACES = 4.0  # A card shows somewhere else while it still seems to lie where it did.
    AMONG_NEW_CARDS = 1.5  # For each new card beside which an unread one of the play shows again.
    WITH_ANOTHER_HAND = 4.0  # A card is laid out to be counted among another player's.
    BACK_AFTER_A_SWEEP = 5.0  # A deal's card shows after the table was cleared.

    # A new deal.
    OLD_CARD_OUT = 5.0  # For each of up to two cards of the last deal that still lie there.
    STARTER_AT_HOME = 3.0  # The starter lies where a player's cards did in the last deal.
    FAINT_STARTER = 2.0  # The starter is a faint patch, as the pack and the crib also are.
    OTHER_DEALER = 7.0  # The deal does not pass in turn.
    MISDEAL = 2.0  # The cards are swept up and dealt again.
    MISDEAL_A_CARD = 0.7  # For each card that was played before that misdeal.
    NO_CRIB = 6.0  # The next deal begins with the crib unseen.
    UNFINISHED = 9.5  # The next deal begins with the end of the play unseen.


class Reasoning:
    STORIES = 16  # The most stories that are kept.
    CLOSE_STORIES = 48  # The most that are kept, when so many are about as likely.
    WORK = 12  # How many stories are carried on by one thing, before the keys get a turn.
    THINGS = 150  # The most things that are remembered.
    UNMOVED = 0.15  # A card that shows again within this was not touched.
    NUDGED = 2.0  # A card that shows again within this was not picked up.
    OVERLAPPING = 4.0  # Cards whose middles are within this lie on one another.
    BESIDE = 9.0  # Cards whose middles are within this lie together.
    ONE_PILE = 3.0  # Players whose cards centre within this share a pile.
    TWO_ROWS = 6.0  # Players whose cards centre this far apart have a place each.
    PLACE_WEIGHT = 4.5  # How fast the cost of a place grows with the logarithm of its distance.
    PLACE_NOISE = 3.0  # Distances between cards that are shorter than this say little.
    ZONE_LEEWAY = 1.6  # A card must be this much nearer to one zone's middle to be surely in it.
    LEVEL = 0.4  # The slope below which two players' cards lie about level.
    ALIKE = 3.0  # The cost below which two readings may well be of one card.
    CLEARLY_READ = 0.94  # A question about a card with this chance was not about its print.
    VOUCHED = 7.0  # The odds of a rank grow so much, once the table has confirmed a guess at it.
    PLAUSIBLE = 0.3  # The chance from which the reader's best rank is worth trying.
    TOGETHER_SECONDS = 0.25  # Things that arrive within this came in one movement.
    TURN_SECONDS = 0.45  # Nobody plays so soon after another, so such cards are in no known order.
    HAND_SECONDS = 0.8  # The hand that lays a card may hide others for this long.
    TURNING_SECONDS = 2.5  # Cards that go within this of each other were cleared together.
    TAKE_BACK_SECONDS = 10.0  # A card that lies for longer than this is not taken back.
    GAP_SECONDS = 2.0  # Time enough for two cards to be laid unseen.
    LONG_GAP_SECONDS = 8.0  # Time enough for two each.
    KEYED_SECONDS = 10.0  # The longest from a key to the sight of its card.
    LEAD_SECONDS = 20.0  # The longest that anybody thinks about a lead.
    GATHER_SECONDS = 10.0  # How long the last deal's cards may show to a facing camera.
    STARTER_SECONDS = 1.0  # How long a lone card must lie, to be the starter.
    HEELS_SECONDS = 1.55  # The same for a jack, which would peg, or a card of the last deal.
    ASK_SECONDS = 2.0  # Time for a hand to be drawn back, before the table is asked.
    SLOW_ASK_SECONDS = 5.0  # The same about a crib or a blank patch, or with no points at stake.


def cost_of(*terms: tuple[float, object]) -> float:
    """The sum of those costs that are paired with something true."""
    return sum(cost for cost, applies in terms if applies)
