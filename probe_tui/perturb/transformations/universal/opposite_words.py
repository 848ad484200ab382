"""Words with one clear opposite, for `antonyms`, which needs only that the sentence still reads well.

meaning/opinion_words.py has many of them too, often with another opposite, and knows praise from blame.
"""

from probe_tui.lexicon.tables import both_ways, pairs

_PRAISE = pairs(
    """good/bad great/terrible excellent/awful wonderful/dreadful fantastic/horrible amazing/awful
    awesome/awful terrific/terrible superb/dreadful brilliant/dreadful marvelous/dreadful fabulous/horrible
    outstanding/abysmal perfect/awful nice/nasty lovely/horrible pleasant/unpleasant beautiful/ugly
    gorgeous/hideous attractive/unattractive delicious/disgusting tasty/tasteless friendly/unfriendly
    polite/rude helpful/unhelpful useful/useless reliable/unreliable comfortable/uncomfortable happy/unhappy
    satisfied/dissatisfied pleased/displeased impressed/unimpressed satisfying/unsatisfying
    interesting/boring exciting/dull entertaining/tedious enjoyable/tiresome fascinating/tedious
    engaging/dull engrossing/tedious gripping/dull compelling/uninteresting riveting/boring funny/unfunny
    hilarious/unfunny charming/charmless delightful/dreary impressive/unimpressive memorable/forgettable
    convincing/unconvincing effective/ineffective intelligent/stupid clever/stupid smart/dumb witty/witless
    imaginative/unimaginative appealing/unappealing likable/unlikable worthwhile/worthless
    successful/unsuccessful remarkable/unremarkable best/worst beautifully/badly wonderfully/terribly"""
)
_BLAME = pairs(
    """bad/good terrible/great awful/excellent horrible/wonderful dreadful/wonderful lousy/great
    abysmal/outstanding atrocious/superb mediocre/excellent disappointing/satisfying disappointed/delighted
    ugly/beautiful disgusting/delicious rude/polite unfriendly/friendly unhelpful/helpful useless/useful
    unreliable/reliable uncomfortable/comfortable unpleasant/pleasant unhappy/happy boring/interesting
    dull/exciting tedious/entertaining tiresome/enjoyable dreary/delightful bland/flavorful unfunny/funny
    forgettable/memorable unconvincing/convincing stupid/clever dumb/smart annoying/delightful
    irritating/charming pointless/worthwhile worthless/valuable uninspired/inspired lifeless/lively
    unsatisfying/satisfying unimaginative/imaginative incoherent/coherent worst/best poorly/well"""
)
_PLAIN = both_ways(
    """big/small large/small long/short high/low hot/cold warm/cool wet/dry wide/narrow thick/thin old/young
    early/late strong/weak loud/quiet cheap/expensive easy/difficult simple/complex deep/shallow
    bigger/smaller higher/lower longer/shorter biggest/smallest highest/lowest longest/shortest
    older/younger oldest/youngest stronger/weaker faster/slower major/minor modern/ancient
    northern/southern eastern/western indoor/outdoor urban/rural temporary/permanent possible/impossible
    likely/unlikely usual/unusual internal/external maximum/minimum quickly/slowly"""
)
PLAIN = _PLAIN | pairs("huge/tiny tall/short quick/slow")
"""They describe without judging."""
OPPOSITES = _PRAISE | _BLAME | PLAIN
