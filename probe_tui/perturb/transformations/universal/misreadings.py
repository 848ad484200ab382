"""How people misspell words, and how scanners misread letters."""

import re

from probe_tui.lexicon.tables import pairs

MISSPELLINGS = pairs(
    """
    about/abuot absence/absense achieve/acheive across/accross actually/actualy address/adress again/agian
    against/aganist almost/allmost already/allready although/altho always/allways amateur/amature
    another/anouther answer/anser apparent/apparant argument/arguement audience/audiance awesome/awsome
    awful/awfull basically/basicly beautiful/beutiful because/becuase before/befor beginning/begining
    believe/beleive between/beetween bizarre/bizzare building/bilding business/buisness
    category/catagory character/charachter characters/charachters children/childern clothes/cloathes
    coming/comming completely/completly computer/computor definitely/definately delicious/delicous
    describe/discribe desperate/desparate different/diffrent disappoint/dissapoint
    disappointed/dissapointed disappointing/dissapointing during/durring embarrassing/embarassing
    enough/enuff environment/enviroment especially/especialy every/evry everything/everthing
    excellent/excelent exciting/exiciting experience/experiance familiar/familier family/famliy
    favorite/faverite finally/finaly foreign/foriegn forward/foward friend/freind friends/freinds
    government/goverment grateful/greatful guarantee/garantee happened/happend heard/heared
    immediately/immediatly interest/intrest interesting/intresting knowledge/knowlege language/langauge
    library/libary little/littel minutes/minuts money/monney necessary/neccessary
    occasion/ocassion occurred/occured often/offen people/peaple perhaps/prehaps person/persen piece/peice
    probably/probly quality/qualaty really/realy receive/recieve recommend/reccomend restaurant/restaraunt
    rhythm/rythm ridiculous/rediculous scene/sceen school/scool separate/seperate service/servise
    should/shoud similar/similiar something/somthing special/speacial strength/strenght success/sucess
    surprise/suprise surprising/suprising their/thier thought/thougt through/throgh together/togather
    tomorrow/tommorow truly/truely until/untill usually/usualy weird/wierd which/wich woman/womman
    would/woud writing/writting
    """
)
SPELLING_HABITS = [
    (re.compile(habit), new)
    for habit, new in pairs(
        r"""
        (?<=..)([cflmnprst])\1(?=...)/\1 (?<=.)ie(?=[cflnv])/ei cei/cie (?<=...)ence$/ance (?<=...)ance$/ence
        (?<=....)ent$/ant (?<=....)ant$/ent (?<=...)able$/ible (?<=...)ible$/able (?<=...)ful$/full
        (?<=...)lly$/ly (?<=...)ely$/ly (?<=..[^i])ous$/us (?<=...)tion(?=s?$)/sion (?<=...)sion(?=s?$)/tion
        (?<=....)ary$/ery (?<=...[ct])or(?=s?$)/er (?<=..[bpt])le$/el ph(?=..)/f (?<=..[^aeiou])ies$/ys
        (?<=.[^aeiou])ea(?=[kmt].)/ee (?<=...)ity$/aty (?<=...)ive$/iv (?<=....)ic$/ick (?<=...)ture$/cher
        """
    ).items()
]
SCANNED = pairs(
    """o/0 O/0 l/1 I/l i/l S/5 s/5 B/8 Z/2 g/9 b/6 G/6 e/c m/rn rn/m d/cl w/vv h/b u/ii D/O
    о/0 О/0 з/3 З/3 б/6 ч/4 и/н н/и ш/щ ы/ьі"""
)
