"""Which words can give way to a synonym."""

from probe_tui.lexicon.tables import word_set

# They live in set phrases, or their everyday senses have different synonyms.
UNTRADEABLE = word_set(
    """absolutely altogether answer automobile baby bad beast beasts began begin begins behavior big
    bigger biggest bracing broad career chief classic college comical cost creature creatures damp deal
    different doubt doubts effort efforts eternally eventually fairly finally forever freshly friend
    generally genuinely good hard however humor humour idea imposing information instantly kind last
    likely little lot lots moderately moist money newly old outcome person place places poor possibly
    pretty price principal problem problems purely question questions really reasonably relish relished
    relishing result results revenge seemingly sort speak spectator spectators start
    started starting starts supplied supplies supply supplying talk telephone thought triumph truly
    utilize utilized utilizes utilizing vast victory viewer viewers virtually wholly wide wit young"""
)
# Lemmas that mean one thing nearly everywhere, so that no model need read the sentence.
STEADY = word_set(
    """abruptly absorbing absurd accomplishment achievement adolescent adorn airplane allow almost
    amazingly ambience anyhow anyway assess astonishingly atmosphere author awful banal believable
    bicycle bike blond blonde booklet boring cab cadaver certainly chaos child client comparatively
    completely considerably corpse costly couch credible cursory customer decorate deliberately delicious
    disadvantage disgusting disregard drawback dreadful ebullient engrossing enjoyable enormous
    enormously entirely erroneously error especially evaluate evidently exactly exceedingly excessively
    expensive extremely exuberant fantastic film frankly frequently frighten frightened gag garbage
    gifted goofy gray grey gripping grisly gruesome hackneyed honestly huge hugely ignore imaginative
    immediately immense incredible incredibly intentionally inventive joke kid largely likable likeable
    ludicrously marvelous marvelously masterful masterly maybe melody mistake mistakenly mostly movie
    nearly nevertheless nonetheless normally obviously occasionally odor offbeat often overly pamphlet
    pandemonium particularly pathetic perfunctory perhaps permit photo photograph physician pitiful plane
    pleasurable precisely predicament preposterous pricey purportedly quandary quickly quirky rapidly
    rarely regrettably relatively relentless revolting ridiculous ridiculously riveting rubbish scare
    scared seldom shop sofa someplace sometimes somewhere store substantially suddenly superbly
    supposedly surely talented tasty taxi tedious teenager terrific tiresome totally trash tremendously
    trite tune unbelievable unbelievably unfortunately unimaginative uninspired unintended unintentional
    unrelenting usually utterly wacky wonderful wonderfully writer zany"""
)
