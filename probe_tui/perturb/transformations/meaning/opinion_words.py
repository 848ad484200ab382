"""Words of praise and blame, each with an opposite that fits the same sentences.

Labels rest on the side that each word is on. None rests on universal/opposite_words.py, a looser table.
"""

from probe_tui.lexicon.tables import pairs

_PRAISE = pairs("""
    good/bad great/terrible excellent/poor wonderful/awful amazing/awful awesome/awful fantastic/dreadful
    superb/dreadful terrific/terrible outstanding/poor brilliant/dreadful fabulous/awful marvelous/dreadful
    perfect/terrible nice/awful lovely/unpleasant beautiful/ugly gorgeous/ugly stunning/ugly
    attractive/unattractive elegant/clumsy impressive/disappointing pleasant/unpleasant delightful/dreary
    enjoyable/tedious interesting/dull fascinating/boring engaging/dull entertaining/boring exciting/dull
    gripping/dull compelling/dull riveting/boring engrossing/tedious absorbing/tedious intriguing/dull
    funny/unfunny hilarious/unfunny witty/witless charming/charmless clever/stupid smart/stupid
    intelligent/stupid memorable/forgettable satisfying/disappointing convincing/unconvincing
    believable/implausible imaginative/unimaginative inventive/unimaginative effective/ineffective
    delicious/disgusting tasty/bland flavorful/bland friendly/unfriendly polite/rude courteous/rude
    attentive/inattentive helpful/unhelpful useful/useless reliable/unreliable comfortable/uncomfortable
    convenient/inconvenient intuitive/confusing responsive/unresponsive sturdy/flimsy durable/flimsy
    efficient/inefficient affordable/overpriced flawless/faulty exceptional/poor magnificent/dreadful
    remarkable/unremarkable refreshing/stale thrilling/dull amusing/tiresome likable/unlikable
    appealing/unappealing admirable/contemptible masterful/inept worthwhile/worthless captivating/dull
    enchanting/dreary rewarding/unrewarding thoughtful/thoughtless insightful/shallow superior/inferior
    user-friendly/confusing phenomenal/dreadful splendid/dreadful
""")
_BLAME = pairs("""
    bad/good terrible/great awful/wonderful horrible/wonderful dreadful/excellent poor/good lousy/good
    crappy/good atrocious/excellent abysmal/excellent mediocre/excellent lame/impressive ugly/beautiful
    disappointing/satisfying unpleasant/pleasant annoying/pleasant irritating/pleasant frustrating/satisfying
    dull/interesting boring/interesting tedious/exciting tiresome/enjoyable uninteresting/interesting
    dreary/enjoyable bland/exciting unfunny/funny stupid/clever dumb/smart forgettable/memorable
    predictable/surprising unconvincing/convincing implausible/believable uninspired/inspired
    pointless/worthwhile worthless/valuable unwatchable/watchable incoherent/coherent clumsy/graceful
    lifeless/lively shallow/profound unoriginal/original unsatisfying/satisfying
    disgusting/delightful tasteless/tasty stale/fresh rude/polite unfriendly/friendly unhelpful/helpful
    useless/useful unreliable/reliable uncomfortable/comfortable inconvenient/convenient confusing/clear
    unresponsive/responsive flimsy/sturdy overpriced/affordable faulty/flawless defective/flawless
    insipid/exciting banal/original trite/original inept/skilful amateurish/professional witless/witty
    unimaginative/imaginative unappealing/appealing uninvolving/involving unremarkable/remarkable
    unbearable/enjoyable insufferable/enjoyable monotonous/exciting humorless/funny charmless/charming
    sloppy/polished clunky/elegant sluggish/snappy buggy/stable dirty/clean filthy/spotless
""")
# These judge a product or a service, but may only describe a film or a person.
_PRODUCT_PRAISE = pairs("""
    fast/slow quick/slow speedy/slow snappy/sluggish easy/difficult simple/complicated quiet/noisy
    silent/noisy light/heavy lightweight/heavy smooth/rough sleek/clunky crisp/blurry sharp/blurry
    clear/unclear bright/dim solid/flimsy stable/unstable powerful/weak reasonable/unreasonable
    incredible/terrible decent/poor fresh/stale clean/dirty best/worst happy/unhappy pleased/displeased
    satisfied/dissatisfied impressed/unimpressed
""")
_PRODUCT_BLAME = pairs("""
    slow/fast difficult/easy hard/easy complicated/simple noisy/quiet heavy/light blurry/sharp dim/bright
    weak/strong unstable/stable expensive/affordable worst/best unhappy/happy disappointed/pleased
""")
_ADVERB_PRAISE = pairs("well/badly perfectly/badly flawlessly/badly smoothly/poorly beautifully/badly")
_ADVERB_BLAME = pairs("badly/well poorly/well terribly/wonderfully")
_LIKING = pairs("love/hate loved/hated like/dislike liked/disliked enjoy/dislike enjoyed/disliked")
_DISLIKING = pairs("hate/love hated/loved dislike/like disliked/liked")

JUDGEMENTS = _PRAISE | _BLAME
ADJECTIVES = JUDGEMENTS | _PRODUCT_PRAISE | _PRODUCT_BLAME
ADVERBS = _ADVERB_PRAISE | _ADVERB_BLAME | {"great": "badly", "fine": "badly"}
VERBS = _LIKING | _DISLIKING
PRAISE = frozenset((*_PRAISE, *_PRODUCT_PRAISE, *_ADVERB_PRAISE, *_LIKING, "fine"))

DEGREE = (
    "very|really|so|quite|pretty|extremely|incredibly|truly|simply|just|absolutely|utterly|totally|super"
    "|rather|fairly|surprisingly|exceptionally|thoroughly|completely|deeply|highly|terribly"
    "|wonderfully|remarkably|genuinely|downright|painfully|somewhat|mildly"
)
COPULA = r"is|are|was|were|['’]s|['’]re|seems?|seemed|feels?|felt|looks?|looked"
