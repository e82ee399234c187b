"""Every word that the reader knows. Any other keeps its clause from being read."""

from enum import IntEnum, auto


class Sense(IntEnum):
    UNKNOWN = auto()
    NUMBER = auto()
    MARK = auto()  # Punctuation.
    LINE = auto()
    ITEM = auto()  # The "a)" of a list.

    SUIT = auto()
    TWO_SUITS = auto()
    CARDS = auto()
    OWN_SUIT = auto()
    SUPPORT = auto()
    HCP = auto()
    POINTS = auto()
    SUPPORT_POINTS = auto()
    OTHER_UNIT = auto()  # What a figure may count, other than points and cards.
    NOTRUMP = auto()

    ABOUT = auto()
    EXACTLY = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    OVER = auto()
    UNDER = auto()
    OR_MORE = auto()
    OR_LESS = auto()
    MINIMUM = auto()
    MAXIMUM = auto()

    BALANCED = auto()
    SEMI_BALANCED = auto()
    UNBALANCED = auto()
    SHORT = auto()
    SHAPELY = auto()  # Speaks of shape, and promises none.
    NATURAL = auto()
    ANY = auto()

    FORCING = auto()
    GAME_FORCING = auto()
    PASSABLE = auto()
    WEAK = auto()
    INVITING = auto()
    STRONG = auto()
    VALUES = auto()  # Speaks of strength, and promises none.

    FILLER = auto()
    QUALITY = auto()
    STOPPER = auto()
    ARTIFICIAL = auto()
    TRANSFER = auto()
    BEFORE_CALL = auto()  # After it, 3♥ is a call.
    AFTER_CALL = auto()  # Before it, 3♥ is a call.

    AND = auto()
    WITH = auto()
    OR = auto()
    EITHER = auto()
    SEVERAL = auto()  # The call has several meanings.
    NOT = auto()
    USUALLY = auto()
    MAYBE = auto()
    DIFFERENT = auto()  # Than the figure that was given, of whatever kind.
    IF = auto()
    CIRCUMSTANCE = auto()  # A seat or a vulnerability.
    ELSE = auto()
    ASKS = auto()
    ELSEWHERE = auto()  # What follows is about another hand, or another call.

    # What several tokens come to.
    RANGE = auto()
    LENGTH = auto()
    SHAPE = auto()
    CALL = auto()
    COUNT = auto()  # Of some other unit.


# A _ joins the words of a phrase, which a space or a hyphen parts in the text.
_CIRCUMSTANCES = {
    "vulnerable": "vul vuln vulnerable unfavourable unfavorable at_red",
    "not_vulnerable": """nv nonvul nonvulnerable non_vul non_vuln non_vulnerable not_vul
        not_vulnerable favourable favorable at_green at_white""",
    "vulnerability": "vulnerability",
    "seat": "seat seats position",
    "1st": "1st in_first first_seat in_first_or_second in_first_and_second",
    "2nd": "2nd in_second second_seat",
    "3rd": "3rd third",
    "4th": "4th in_fourth fourth_seat third_or_fourth third_and_fourth",
    "balancing": "balancing pass_out_seat passout_seat protective_seat",
    "passed": "passed ph passed_hand",
    "unpassed": "unpassed uph unpassed_hand",
}
_WORDS = {
    Sense.CARDS: "card cards crd crds cd cds carder",
    Sense.OWN_SUIT: """suit bid_suit suit_bid the_bid_suit the_suit_bid the_suit that_suit
        the_bid_minor the_bid_major own_suit new_suit""",
    Sense.SUPPORT: "support supp supt trump trumps fit raise raises",
    Sense.HCP: "hcp hcps hp pc high_card_points high_card_pts hcp_points",
    Sense.POINTS: "points point pts pt p hl tp total_points total_pts playing_points",
    Sense.SUPPORT_POINTS: """sp hld hldf support_points support_pts dummy_points dp
        distributional_points distribution_points distributional with_distribution
        counting_distribution including_distribution incl_distribution incl_._distribution
        +_distribution +_length""",
    Sense.OTHER_UNIT: """loser losers ltc nltc trick tricks playing_tricks quick_tricks control
        controls ctrl ctrls ace aces king kings queen queens keycard keycards key_card key_cards kc
        honour honours honor honors top_honour top_honours top_honor top_honors cover_cards
        useful_features features outside suiter suited suits level step steps winners sure_tricks
        defensive_tricks expected_tricks qt""",
    Sense.NOTRUMP: "nt notrump notrumps no_trump no_trumps sa",
    Sense.ABOUT: "~ ≈ about approx approximately around roughly ca circa",
    Sense.EXACTLY: "exactly exact precisely",
    Sense.AT_LEAST: """≥ >_= at_least atleast minimum_of no_less_than no_fewer_than not_less_than
        upwards_of""",
    Sense.AT_MOST: "≤ <_= at_most up_to upto limited_to maximum_of no_more_than not_more_than",
    Sense.OVER: "> more_than",
    Sense.UNDER: "< less_than fewer_than under below",
    Sense.OR_MORE: """or_more or_better or_longer or_stronger or_higher and_up and_above or_above
        upwards and_upwards""",
    Sense.OR_LESS: "or_less or_fewer or_shorter or_worse or_weaker",
    Sense.MINIMUM: "min minimum",
    Sense.MAXIMUM: "max maximum",
    Sense.BALANCED: "balanced bal balanced_distribution",
    Sense.SEMI_BALANCED: "semi_balanced semibalanced semi_bal semibal (_semi_)_balanced",
    Sense.UNBALANCED: "unbalanced unbal unb",
    Sense.SHORT: """short shortness shortage singleton stiff void singleton_or_void
        void_or_singleton singleton_/_void void_/_singleton""",
    Sense.SHAPELY: """shape shapely pattern distribution flat flattish doubleton long length
        one_suiter onesuiter single_suiter single_suited one_suited two_suiter twosuiter two_suited
        three_suiter three_suited offshape off_shape misfit tolerance side side_suit second_suit
        2nd_suit preference main_suit other another both reverse longer any_shape any_distribution
        either_way two_lowest_suits two_lowest_unbid_suits two_lowest_unbid lowest_two_unbid_suits
        two_lower_suits two_lower_unbid_suits other_two_suits two_other_suits two_unbid_suits
        unbid_suits other_suits unbid_suit higher_suit lower_suit red_suit black_suit 2_suiter
        2_suited 1_suiter 1_suited 3_suiter 3_suited single_suit balancedish ruffing_value canape
        canapé next_suit fairly_balanced reasonably_balanced roughly_balanced balanced_ish""",
    Sense.NATURAL: "natural nat",
    Sense.ANY: "any",
    Sense.FORCING: """forcing f f1 f1r rf one_round_forcing one_round_force round_forcing
        forcing_one_round forcing_for_one_round forcing_1_round forcing_for_1_round 1_round_forcing
        1_round_force forcing_for_a_round""",
    Sense.GAME_FORCING: "gf fg game_forcing game_force gameforcing gameforce forcing_to_game",
    Sense.PASSABLE: """nf non_forcing nonforcing not_forcing semi_forcing semiforcing to_play
        sign_off signoff escape s_/_o ♠_/_o t_/_p p_/_c pass_or_correct pass_/_correct passable
        non_game_forcing not_game_forcing not_gf not_fg mild_gf mildly_forcing may_be_passed
        can_be_passed drop_dead shutout shut_out""",
    Sense.WEAK: """weak wk pre preempt preemptive pre_emptive pre_empt blocking obstructive
        semi_preemptive bust double_negative second_negative barrage weakish wjs wjo preempts""",
    Sense.INVITING: """inv invite invites invit invitation invitational inviting game_invitational
        limit game_try g_/_t invitational_values trial_bid lim help_suit long_suit_trial""",
    Sense.STRONG: """strong str slam slammish slamtry slam_try slam_interest s_/_t ♠_/_t st
        slam_invite any_strength unlimited game_going sjs slam_seeking slam_hunting slam_going
        looking_for_slam slam_ambitions powerful""",
    Sense.VALUES: """too_weak too_strong too_good values value strength extras extra constructive
        const competitive comp intermediate limited positive encouraging mixed opening_hand
        opening_values game light lighter weaker stronger quantitative quant extra's opening_bid
        opening_strength opening_points full_opener medium moderate sub_minimum game_values
        looking_for_game game_interest wide_range competing obstruction sacrifice mini""",
    Sense.FILLER: """a an the hand hands shows showing show promises promising guarantees has have
        holding is be always jump simple single new mild mildly very plus only just some interest
        choice_of_games choice_of_game control_bid triple direct delayed normal strongly try
        cooperative pull cog penalty pen fast_arrival standard system_on systems_on all_suits
        nothing_else at_least_one it shift our we_play indicates indicating containing contains
        having promise guaranteeing normal_opening genuine real ordinary plain basic classic
        old_fashioned modern really lead_directing lead_directional looking_for_a_fit sets_trumps
        nothing_outside in_the_range strictly penalties for_penalties for_penalty business acol sayc
        hand_of hold holds contain throughout in_all_seats in_any_seat in_all_positions
        in_any_position at_any_vulnerability at_all_vulnerabilities nothing_to_say nothing_better
        nothing_better_to_say up_the_line purely""",
    Sense.QUALITY: """good bad decent solid sol s_sol semi_solid semisolid great excellent poor nice
        sound quality undisciplined good_suit strong_suit weak_suit (_good_) reasonable respectable
        fair chunky robust ragged terrible running self_sufficient self_supporting playable
        rebiddable biddable headed_by concentrated scattered useful working offensive defensive
        disciplined""",
    Sense.STOPPER: """stopper stoppers stop stops stopped guard feature stopper_in_their_suit
        stop_in_their_suit guard_in_their_suit their_suit_stopped stopper_in_the_enemy_suit
        stopper_in_the_opponents_suit stopper_in_opener's_suit guarded""",
    Sense.ARTIFICIAL: """art artif artificial conventional stayman stay smolen michaels
        leaping_michaels landy drury bergen jacoby splinter spl cue cuebid cue_bid checkback cb
        negative neg takeout take_out t_/_o responsive double dbl unusual unt gambling waiting
        inverted fit_jump fit_showing fourth_suit 4th_suit nebulous catchall frag fragment lebensohl
        precision flannery ekren wilkosz muiderberg cappelletti ghestem namyats gazzilli nmf
        superaccept super_accept staymanic opt optional_double raptor astro aspro asptro brozel
        hamilton woolsey meckwell lionel truscott jordan dormer stenberg swiss baron kokish roman
        mexican benji benjamin lucas tartan polish walsh kaplan inversion xyz wolff rubensohl
        ingberman sos rescue runout cue_raise unassuming ucb snapdragon rosenkranz maximal sputnik
        odwrotka magister crowhurst sandwich comic mathe reverse_drury new_minor fsf 4sf
        mini_splinter impossible_negative prepared artificially for_takeout for_take_out dustbin""",
    Sense.TRANSFER: """transfer transfers trf xfer texas puppet pup relay relays retransfer tfr xfr
        trsf""",
    Sense.BEFORE_CALL: "to in for of than via through worth use like as play bid bids rebids → -_>",
    Sense.AFTER_CALL: "opening openings rebid overcall response contract",
    Sense.AND: "and &",
    Sense.WITH: "with w_/ but",
    # An alternative in another language must not pass for one more remark.
    Sense.OR: """or and_/_or alternatively | bzw ou oder eller lub albo o oppure tai nebo vagy veya
        или""",
    Sense.EITHER: "either",
    Sense.SEVERAL: """multi multi_coloured multi_colored two_way 2_way three_way 3_way one_of any_of
        various several options types meanings variants""",
    Sense.NOT: "no not denies deny denying without w_/_o nor neither never not_too",
    Sense.USUALLY: """usually usualy usu usual typically typical normally generally often mostly
        probably likely ideally preferably tends tend frequently in_principle ostensibly presumably
        nearly almost near should expect expected mainly commonly implies suggests""",
    Sense.MAYBE: """? may maybe might can could possibly possible poss perhaps sometimes rarely rare
        seldom occasionally occasional occas occ exceptionally exception exceptions include includes
        including incl also even though although however necessarily not_always not_promised
        not_guaranteed no_guarantee optional optionally allowed ok okay tactical tactically psyche
        upgrade upgrades upgraded downgrade downgrades downgraded shaded equivalent or_so ish this
        too here as_well doubles_as anything flexible in_theory loosely judgement judgment
        wide_ranging vary varies required needed necessary need not_used give_or_take count counts
        qualify garbage trap penalty_pass will_do sometime at_a_pinch at_times on_occasion""",
    Sense.DIFFERENT: "less fewer more shorter lower higher wider",
    Sense.IF: """if unless when whenever except provided assuming depending depends after over vs
        versus against opposite facing imps matchpoints formerly previously was""",
    Sense.ELSE: "else otherwise",
    Sense.ASKS: "ask asks asking ogust inquiry enquiry looking seeking wants needs requests",
    Sense.ELSEWHERE: """opener responder partner partners pard pd advancer overcaller opponent
        opponents opps they he she then later now next_round responses answers answer replies reply
        continuations continuation e_._g eg example such_as see as_after same_as instead you your
        combined together partnership suit_has rkc rkcb rkb blackwood gerber""",
}
_SUITS = {
    "S": "♠ spade spades",
    "H": "♥ heart hearts",
    "D": "♦ diamond diamonds",
    "C": "♣ club clubs",
    "major": "major maj other_major",
    "minor": "minor other_minor",
}
_TWO_SUITS = {
    "SH": "majors both_majors major_suits",
    "DC": "minors both_minors minor_suits",
    "HD": "reds red_suits",
    "SC": "blacks black_suits",
}
_NUMBERS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty"""

_NAMED = {Sense.SUIT: _SUITS, Sense.TWO_SUITS: _TWO_SUITS, Sense.CIRCUMSTANCE: _CIRCUMSTANCES}

Entry = tuple[Sense, str]  # And the text that stands for all its spellings.

PHRASES: dict[tuple[str, ...], Entry] = {
    **{
        tuple(phrase.split("_")): (sense, phrase)
        for sense, phrases in _WORDS.items()
        for phrase in phrases.split()
    },
    **{
        tuple(phrase.split("_")): (sense, name)
        for sense, names in _NAMED.items()
        for name, phrases in names.items()
        for phrase in phrases.split()
    },
    **{(word,): (Sense.NUMBER, str(n)) for n, word in enumerate(_NUMBERS.split(), 2)},
}
# Here a capital matters.
AS_WRITTEN: dict[str, Entry] = {
    **{name: (Sense.SUIT, name) for name in ("S", "H", "D", "C", "M", "m", "oM", "om")},
    "OM": (Sense.SUIT, "oM"),
    "V": (Sense.CIRCUMSTANCE, "vulnerable"),
    "PT": (Sense.OTHER_UNIT, "playing_tricks"),
    "cM": (Sense.SUIT, "major"),
    "cm": (Sense.SUIT, "minor"),
    "MM": (Sense.TWO_SUITS, "SH"),
    "Ms": (Sense.TWO_SUITS, "SH"),
    "mm": (Sense.TWO_SUITS, "DC"),
    "ms": (Sense.TWO_SUITS, "DC"),
}
# These are known only straight after a figure. "5c" is left out: it may be five cards.
AFTER_A_FIGURE: dict[str, Entry] = {
    **{letter: (Sense.SUIT, letter.upper()) for letter in "shdXYZ"},
    "N": (Sense.NOTRUMP, "nt"),
    "#": (Sense.OWN_SUIT, "#"),
}
